#!/usr/bin/env bash
# Has cocos2d-html5 load and play what export-plist writes, and lints the script that drives it.
set -euo pipefail
ci/install.sh python3-pytest
command -v npm >/dev/null || ci/install.sh nodejs npm
folder=tests/external/cocos-html5
(cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error && node_modules/.bin/eslint .)
/usr/bin/python3 -B -m pytest -q -p no:cacheprovider "$folder/test_exports.py"
