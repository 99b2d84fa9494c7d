#!/usr/bin/env bash
# Builds build-conda/fxgate with the compiler and libraries of the active conda environment, and runs the tests.
# Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
: "${CONDA_PREFIX:?activate an environment made from environment.yml}"

# Also for the tests that build programs. Without the last, CMake would fill a gap from the system's libraries.
export CC=$CONDA_PREFIX/bin/gcc CXX=$CONDA_PREFIX/bin/g++ CMAKE_PREFIX_PATH=$CONDA_PREFIX
cmake --preset release -B build-conda --log-level=WARNING -DCMAKE_IGNORE_PREFIX_PATH='/;/usr;/usr/local' "$@" >/dev/null
cmake --build build-conda --parallel "$(nproc)"
ctest --test-dir build-conda --output-on-failure --parallel "$(nproc)"
