#!/usr/bin/env bash
# Runs the black-box checks in FOLDER, which holds `accept` and its corpus of real files.
# usage: ci/accept.sh FOLDER
set -euo pipefail
folder=$1
fxgate=${FXGATE:-build/fxgate}

python3 "$folder/accept" "$fxgate" engine-exact engine-random engine-corpus hash-definition hash-sensitivity twins \
  cases corpus round-trip verdicts
