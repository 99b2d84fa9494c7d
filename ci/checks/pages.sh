#!/usr/bin/env bash
# Type-checks and lints the scripts of the pages, the editor, the npm package and its WebGL example, then tests the
# pages and the editor in headless Chromium.
# usage: ci/checks/pages.sh [--no-browser | --install]    The second only installs the libraries of the checks.
set -euo pipefail
cd "$(dirname "$0")/../.."
command -v npm >/dev/null || ci/install.sh npm

tests=tests/external/pages
editor=lib/editor/web
runtime=packaging/npm/runtime
for folder in $tests $editor $runtime tests/external/creator-types; do
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
    npm ci --prefix "$folder" --silent --ignore-scripts --no-audit --no-fund
done
[[ ${1:-} != --install ]] || exit 0

for project in $tests $tests/tsconfig.{npm,webgl}.json $editor $runtime; do
  $tests/node_modules/.bin/tsc --project "$project"
done
$tests/node_modules/.bin/eslint --config $tests/eslint.config.js lib/report/pages/web lib/editor lib/os/node \
  packaging/npm examples/webgl $tests/*.js tests/external/desks/runtime tests/benchmarks/*.mjs
[[ ${1:-} != --no-browser ]] || exit 0

[[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || ci/install.sh chromium
node --test --test-reporter=spec $tests/*.test.js
