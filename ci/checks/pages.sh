#!/usr/bin/env bash
# Type-checks and lints the JavaScript of the pages and of the npm package, then tests the pages in headless Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."
command -v npm >/dev/null || ci/install.sh npm
[[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || ci/install.sh chromium

tests=tests/external/pages
[[ $tests/node_modules/.package-lock.json -nt $tests/package-lock.json ]] ||
  npm ci --prefix $tests --silent --ignore-scripts --no-audit --no-fund

$tests/node_modules/.bin/tsc --project $tests
$tests/node_modules/.bin/tsc --project $tests/tsconfig.npm.json
$tests/node_modules/.bin/eslint --config $tests/eslint.config.js lib/report/pages/web lib/os/node packaging/npm \
  $tests/*.js tests/benchmarks/*.mjs
node --test --test-reporter=spec $tests/*.test.js
