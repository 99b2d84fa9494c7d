#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh --tests "$@"
ctest --preset release --parallel "$(nproc)"
