#!/usr/bin/env bash
# A short slice of the determinism matrix.
set -euo pipefail
python3 ci/matrix.py --install gcc-arm64 clang-avx2
