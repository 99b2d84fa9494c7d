#!/usr/bin/env bash
# Builds with ASan and UBSan (address) or with TSan (thread), and runs the tests.
# usage: ci/sanitize.sh address|thread [PROGRAM...]    With programs, only builds those.
set -euo pipefail
cd "$(dirname "$0")/.."
preset=${1:?usage: ci/sanitize.sh address|thread [PROGRAM...]}
shift

[[ $preset != address ]] || ci/install.sh clang libclang-rt-dev llvm procps
ci/setup.sh --tests --no-build
cmake --preset "$preset" --log-level=WARNING >/dev/null
cmake --build "build-$preset" --parallel "${JOBS:-$(nproc)}" --target "${@:-all}"
(($# == 0)) || exit 0

# Reports go to files, since a test may expect the program that it runs to fail.
reports=build-$preset/reports
rm -rf "$reports"
mkdir "$reports"
status=0
ctest --preset "$preset" --parallel "${JOBS:-$(nproc)}" || status=$?
if grep -r '' "$reports"; then
  echo "$preset: the sanitizer has left reports in $reports" >&2
  exit 1
fi
exit $status
