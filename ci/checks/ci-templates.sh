#!/usr/bin/env bash
# Runs the hooks under the real pre-commit, the commands of the pipeline templates in a shell, and the Markdown
# summary through GitHub's own parser.
set -euo pipefail
ci/install.sh pre-commit git python3-pytest python3-yaml cmark-gfm
/usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests/external/ci/test_{pre_commit,pipelines,markdown}.py
