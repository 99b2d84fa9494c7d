#!/usr/bin/env bash
# Checks the GitHub Actions template, the release workflow and its use of action.yml with actionlint: the one on PATH,
# or else conda-forge's.
set -euo pipefail
ci/install.sh shellcheck

PATH=$PATH:$PWD/build-actionlint/bin
if ! command -v actionlint >/dev/null; then
  command -v micromamba >/dev/null || { echo "This check needs actionlint, or micromamba to install it." >&2; exit 1; }
  micromamba create -y -q -p "$PWD/build-actionlint" -c conda-forge actionlint >/dev/null
fi
actionlint ci/templates/github-actions.yml .github/workflows/*.yml
echo "actionlint: clean"
