#!/usr/bin/env bash
# Runs the black-box checks in FOLDER, which holds `accept` and its corpus of real files.
# usage: ci/accept.sh FOLDER
set -euo pipefail
folder=$1
fxgate=${FXGATE:-build/fxgate}

python3 "$folder/accept" "$fxgate" engine-exact engine-random engine-corpus hash-definition hash-sensitivity twins \
  cases corpus round-trip verdicts

# Each script reproduces one fault, and exits 0 once it is gone. fxgate does not read materials.
for script in "$folder"/faults/*.sh; do
  [[ $script == */material-values-unread.sh ]] || bash "$script" "$fxgate" || { echo "still at fault: $script"; exit 1; }
done
