#!/usr/bin/env bash
# Installs the committed tree in both ways that cargo offers, deletes the sources, and uses each binary.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CARGO_TARGET_DIR=$work/sources/target

git clone --quiet "$project" sources/checkout
cargo install --locked --root from-git --git "file://$work/sources/checkout" miniclang
cargo package --no-verify --manifest-path sources/checkout/Cargo.toml
tar -xf "$CARGO_TARGET_DIR"/package/miniclang-*.crate -C sources
cargo install --locked --root from-package --path sources/miniclang-*
rm -rf sources

printf '#include <stdarg.h>\n#include <stdio.h>\nint main(void) { puts("installed"); }\n' >hello.c
for root in from-git from-package; do
    [[ $(ls "$root/bin") == miniclang ]]
    [[ $("$root/bin/miniclang" --run hello.c) == installed ]]
    "$root/bin/miniclang" -S -emit-llvm hello.c
    grep -q '^define.* @main' hello.ll
    echo "$root works"
done
