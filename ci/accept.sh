#!/usr/bin/env bash
# Runs the black-box checks in FOLDER, which holds `accept` and its corpus of real files.
# usage: ci/accept.sh FOLDER
set -euo pipefail
folder=$1
fxgate=${FXGATE:-build/fxgate}

# Debian's Python has Pillow, which the pictures need.
/usr/bin/python3 "$folder/accept" "$fxgate" engine-exact engine-random engine-corpus other-engines pictures creator-2d \
  creator-3d hash-definition hash-sensitivity twins cases reported projects faults corpus round-trip verdicts
