#!/usr/bin/env bash
# No test that runs fxgate may pass with a program that prints nothing and exits 0.
set -euo pipefail
ci/install.sh pre-commit curl git jq shellcheck python3-pytest python3-jsonschema python3-pil python3-yaml cmark-gfm
# A schema that takes anything, so that it is never the reason why a test fails.
SARIF_SCHEMA=$(mktemp)
export SARIF_SCHEMA
trap 'rm -f "$SARIF_SCHEMA"' EXIT
echo '{}' >"$SARIF_SCHEMA"

# Each folder has a run of its own, since two have a conftest.py.
for folder in tests/tools tests/external/ci tests/external/cocos-html5; do
  /usr/bin/python3 -B tests/tools/null_tool.py "$folder" --ignore tests/tools/test_embedding.py
done
