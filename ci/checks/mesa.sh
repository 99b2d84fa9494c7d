#!/usr/bin/env bash
# The rasteriser against Mesa drawing the same quads.
set -euo pipefail
ci/install.sh libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri python3-numpy python3-pil
LIBGL_ALWAYS_SOFTWARE=1 /usr/bin/python3 -B tests/external/mesa/compare.py "${FXGATE:-build/fxgate}"
