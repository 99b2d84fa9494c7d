#!/usr/bin/env bash
# Our own gate: the examples are sound, and play as their baselines say.
set -euo pipefail
cd "$(dirname "$0")/.."
"${FXGATE:-build/fxgate}" validate examples --fail-on warning
"${FXGATE:-build/fxgate}" replay-hash --check examples
