#!/usr/bin/env bash
# Builds build-conda/fxgate with the compiler and libraries of the active conda environment, and runs the tests.
# Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
: "${CONDA_PREFIX:?activate an environment made from environment.yml}"

# Also for the tests that build programs. Without the last, CMake would fill a gap from the system's libraries.
export CC=$CONDA_PREFIX/bin/gcc CXX=$CONDA_PREFIX/bin/g++ CMAKE_PREFIX_PATH=$CONDA_PREFIX
# conda-forge has no CivetWeb. The system's is offered alone, and may need a later C library than the compiler knows.
if [[ ! -e $CONDA_PREFIX/include/civetweb.h ]]; then
  mkdir -p build-conda/civetweb/{include,lib}
  ln -sf /usr/include/civetweb.h build-conda/civetweb/include
  find /usr/lib* -maxdepth 2 -name libcivetweb.so -exec ln -sf {} build-conda/civetweb/lib \;
  export CMAKE_PREFIX_PATH+=:$PWD/build-conda/civetweb LDFLAGS="${LDFLAGS:-} -Wl,--allow-shlib-undefined"
fi
cmake --preset release -B build-conda --log-level=WARNING -DCMAKE_IGNORE_PREFIX_PATH='/;/usr;/usr/local' "$@" >/dev/null
cmake --build build-conda --parallel "$(nproc)"
ctest --test-dir build-conda --output-on-failure --parallel "$(nproc)"
