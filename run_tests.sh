#!/usr/bin/env bash
# Runs every test, or only the suites that are named. A name may go on, as in `programs::abi`.
set -euo pipefail
cd "$(dirname "$0")"

# Each suite, and the commands that it needs beyond Rust and a C toolchain.
declare -A NEEDS=(
    [unit]="" [lexer]="" [preprocessor]="" [parser]="" [sema]="" [ir]="" [opt]="" [x86_64]="" [diagnostics]=""
    [programs]="clang-22 clang-15" [passes]="" [driver]="clang-22 make" [libraries]="clang-22" [crates]=""
    [builds]="make cmake meson ninja autoreconf automake libtoolize ccache distcc"
    [debugger]="gdb llvm-dwarfdump-22"
    [csmith]="clang-22 csmith" [mutants]="clang-22" [explore]="clang-22" [tour]="" [browser]="chromium npm clang-22"
)

# The Debian packages that provide a command, where they are not named after it.
declare -A PACKAGES=(
    [csmith]="csmith libcsmith-dev" [autoreconf]="autoconf" [ninja]="ninja-build" [libtoolize]="libtool" [llvm-dwarfdump-22]="llvm-22"
)

missing_commands() {
    for suite in "$@"; do
        for command in ${NEEDS[${suite%%::*}]}; do
            command -v "$command" >/dev/null || echo "$command"
        done
    done | sort -u
}

packages_of() {
    for command in "$@"; do echo "${PACKAGES[$command]:-$command}"; done | xargs
}

# As root on Debian, installs what the suites lack. A package that this release does not have is passed over.
install_missing() {
    local missing
    mapfile -t missing < <(missing_commands "$@")
    if ((${#missing[@]} > 0 && EUID == 0)) && command -v apt-get >/dev/null; then
        apt-get update -qq || true
        for package in $(packages_of "${missing[@]}"); do
            if apt-cache show "$package" >/dev/null 2>&1; then echo "$package"; fi
        done | DEBIAN_FRONTEND=noninteractive xargs -r apt-get install -y -qq --no-install-recommends >/dev/null || true
    fi
}

# Names what will be skipped. Under CI nothing may be.
report_missing() {
    local missing
    mapfile -t missing < <(missing_commands "$@")
    ((${#missing[@]} > 0)) || return 0
    for suite in "$@"; do
        missing_commands "$suite" | xargs -r echo "Skipped: the tests in '$suite' that need"
    done
    echo "To run them too: sudo apt-get install $(packages_of "${missing[@]}")"
    [[ -z ${CI:-} ]]
}

for suite in "$@"; do
    if [[ ! -v NEEDS[${suite%%::*}] ]]; then
        echo "usage: $0 [SUITE]...   where SUITE is one of: $(printf '%s\n' "${!NEEDS[@]}" | sort | xargs)" >&2
        exit 2
    fi
done

suites=("$@")
(($# > 0)) || suites=("${!NEEDS[@]}")
install_missing "${suites[@]}"

test=(cargo test --locked --profile checked --no-fail-fast)
status=0
if (($# == 0)); then
    "${test[@]}" -- --format terse || status=1
fi
for suite in "$@"; do
    case $suite in
    unit) "${test[@]}" --lib && "${test[@]}" --doc || status=1 ;;
    *) SUITE=$suite "${test[@]}" --test suites || status=1 ;;
    esac
done
report_missing "${suites[@]}" || status=1
exit $status
