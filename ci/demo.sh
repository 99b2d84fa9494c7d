#!/usr/bin/env bash
# Installs what is missing, builds, and runs the gate on examples/.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh "$@"
ci/gate.sh
