#!/usr/bin/env bash
# Runs the formatter's check and the linters.
# usage: ci/lint.sh [FOLDER...]    With folders such as lib/sim, clang-tidy looks only at those.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/install.sh clang-format clang-tidy flake8 mypy shellcheck libbenchmark-dev libsdl2-dev libsdl2-image-dev

tracked() { git ls-files -z --cached --others --exclude-standard "$@"; }

tracked '*.h' '*.cpp' '*.c' | xargs -0 clang-format --dry-run -Werror
tracked '*.py' | xargs -0 flake8
tracked '*.py' ':!tests' | xargs -0 -r mypy --strict --ignore-missing-imports --cache-dir build-lint/mypy
tracked '*.sh' .ci/run | xargs -0 shellcheck
python3 ci/layers.py

# A target's files are checked as one unity file: most of clang-tidy's time goes into the headers that they share.
cmake --preset lint >/dev/null
python3 ci/tidy_units.py build-lint "$@" |
  xargs -r -d '\n' -n 1 -P "${JOBS:-$(nproc)}" \
    clang-tidy -p build-lint --quiet --config-file .clang-tidy --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-fno-caret-diagnostics
echo "lint: clean"
