#!/usr/bin/env bash
# Builds the C that Rust crates bundle with CC=miniclang, and uses each library.
#
#     tests/crates/check.sh [CRATE]...      all twelve if none is named
#
# MINICLANG names the compiler (default: a release build of this checkout), and PROFILES the cargo profiles.
set -euo pipefail
cd "$(dirname "$0")"
project=$(realpath ../..)

if [[ -z ${MINICLANG:-} ]]; then
    cargo build --release --manifest-path "$project/Cargo.toml" --target-dir "$project/target"
    MINICLANG=$project/target/release/miniclang
fi

export CC=$MINICLANG CARGO_TARGET_DIR=$project/target/crates
# Cargo rebuilds C when its flags change, but not when the compiler does.
CFLAGS="${CFLAGS:-} -DCOMPILER_CHECKSUM=$(cksum <"$MINICLANG" | cut -d' ' -f1)"
export CFLAGS
# These crates would otherwise prefer a library that the system has.
export PCRE2_SYS_STATIC=1 RUSTONIG_SYSTEM_LIBONIG=0

features=()
(($# == 0)) || features=(--no-default-features --features "$*")
for profile in ${PROFILES:-dev release}; do
    cargo run --locked --profile "$profile" "${features[@]}"
done
