#!/usr/bin/env bash
# Type-checks the examples' Creator scripts against the engine's declarations, and lints them as the pages' are.
set -euo pipefail
cd "$(dirname "$0")/../.."
command -v npm >/dev/null || ci/install.sh npm

tools=tests/external/pages
types=tests/external/creator-types
for folder in $tools $types; do
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
    npm ci --prefix "$folder" --silent --ignore-scripts --no-audit --no-fund
done

$tools/node_modules/.bin/tsc --project $types
$tools/node_modules/.bin/eslint --config $tools/eslint.config.js examples/shaders
