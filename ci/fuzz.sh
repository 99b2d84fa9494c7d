#!/usr/bin/env bash
# Runs the fuzz targets one after the other, under ASan and UBSan, and stops at the first finding.
# usage: ci/fuzz.sh [SECONDS] [TARGET...]    By default, every target for 300 s of processor time.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-300}
targets=("${@:2}")

ci/sanitize.sh address fuzz fuzz_replay
work=build-address/fuzzing
build-address/tests/fuzz/fuzz_replay $work/corpus
((${#targets[@]})) || mapfile -t targets < <(ls $work/corpus)

# One block may hold the largest texture, and no more.
limits=(-max_len=8192 -timeout=20 -malloc_limit_mb=320 -rss_limit_mb=2048)
mkdir -p $work/tmp
export TMPDIR=$PWD/$work/tmp UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=quarantine_size_mb=16
trap 'jobs -p | xargs -r kill' EXIT

for target in "${targets[@]}"; do
  log=$work/$target.log
  FXGATE_FUZZ=$target build-address/tests/fuzz/fuzz "${limits[@]}" -print_final_stats=1 \
    -artifact_prefix="$work/$target-" "$work/corpus/$target" >"$log" 2>&1 &
  fuzzer=$!
  # libFuzzer's own limit goes by the clock, which says little on a busy machine.
  while spent=$(ps -o cputimes= -p $fuzzer) && ((spent < seconds)); do sleep 1; done
  kill -USR1 $fuzzer 2>/dev/null || true
  if ! wait $fuzzer; then
    tail -n 100 "$log"
    exit 1
  fi
  awk -v target="$target" -v spent="$spent" '$3 == "cov:" { edges = $4 } /number_of_executed_units/ { runs = $2 }
    END { printf "%s: %d s, %d inputs, %d edges\n", target, spent, runs, edges }' "$log"
done
