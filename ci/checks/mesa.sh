#!/usr/bin/env bash
# The rasteriser against Mesa drawing the same quads.
set -euo pipefail
ci/install.sh libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri python3-numpy python3-pil
# softpipe is Mesa's reference rasteriser. llvmpipe rounds each product of a blend to 8 bits, and so drifts.
export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=${GALLIUM_DRIVER:-softpipe}
/usr/bin/python3 -B tests/external/mesa/compare.py "${FXGATE:-build/fxgate}"
