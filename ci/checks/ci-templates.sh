#!/usr/bin/env bash
# Makes commits under the real pre-commit, husky and lefthook; runs the Action, the pipeline templates and the README's
# ways to install in a shell, and the problem matchers under Node; and has GitHub's own parser read a summary.
set -euo pipefail
ci/install.sh pre-commit curl git jq shellcheck unzip python3-pytest python3-yaml cmark-gfm
command -v npm >/dev/null || ci/install.sh nodejs npm
folder=tests/external/ci
(cd "$folder/husky" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error)
if ! command -v lefthook >/dev/null && [[ ! -x build-lefthook/bin/lefthook ]]; then
  command -v micromamba >/dev/null || { echo "This check needs lefthook, or micromamba to install it." >&2; exit 1; }
  micromamba create -y -q -p "$PWD/build-lefthook" -c conda-forge lefthook >/dev/null
fi
/usr/bin/python3 -B -m pytest -q -p no:cacheprovider "$folder" --ignore "$folder/test_sarif.py"
