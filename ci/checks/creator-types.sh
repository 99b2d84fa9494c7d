#!/usr/bin/env bash
# Type-checks the examples' Creator scripts against the engine's declarations, and lints them as the pages' are.
set -euo pipefail
cd "$(dirname "$0")/../.."
ci/checks/pages.sh --install

tools=tests/external/pages
$tools/node_modules/.bin/tsc --project tests/external/creator-types
$tools/node_modules/.bin/eslint --config $tools/eslint.config.js examples/shaders
