#!/usr/bin/env bash
# Builds a game with the runtime and the plist reader alone, from their sources, and plays a plist.
set -euo pipefail
cmake -G Ninja -S tests/external/node -B build-plist-alone -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 >/dev/null
cmake --build build-plist-alone --parallel "${JOBS:-$(nproc)}"
# Six births in 1.03 seconds are five after one.
count=$(build-plist-alone/game tests/fixtures/engine/node/pictures/rotation.plist)
[[ $count == 5 ]] || { echo "The game shows $count particles, not 5." >&2; exit 1; }
if readelf --dynamic build-plist-alone/game | grep -E 'libfmt|libhwy'; then
  echo "The game links a library whose headers should be enough." >&2
  exit 1
fi
