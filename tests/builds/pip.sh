#!/usr/bin/env bash
# Builds three Python extensions from source with CC=miniclang, and uses each. Needs Python's venv and headers.
#
# MINICLANG names the compiler (default: a release build of this checkout).
set -euo pipefail
cd "$(dirname "$0")/../.."

if [[ -z ${MINICLANG:-} ]]; then
    cargo build --release --target-dir target
    MINICLANG=$PWD/target/release/miniclang
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m venv "$work"
CC=$MINICLANG "$work/bin/pip" install --quiet --no-cache-dir --no-binary markupsafe,regex,psutil markupsafe regex psutil
"$work/bin/python" - <<'PYTHON'
import os

import markupsafe._speedups
import psutil
import regex

assert markupsafe.escape("<é & \U0001f600>") == "&lt;é &amp; \U0001f600&gt;"
assert regex.findall(r"\p{Lu}\p{Ll}+", "Größe and Ωmega") == ["Größe", "Ωmega"]
assert regex.search(r"(?:compiler){e<=2}", "a compyller").fuzzy_counts == (1, 1, 0)
assert set(psutil.Process().cpu_affinity()) == os.sched_getaffinity(0)
assert psutil.Process().nice() == os.nice(0) and "lo" in psutil.net_if_addrs()
print("markupsafe, regex and psutil work")
PYTHON
