#!/usr/bin/env bash
# Checks the GitHub templates, the release workflow and its use of action.yml with actionlint, and the GitLab templates
# against GitLab's schema. The linters are those on PATH, or else conda-forge's.
set -euo pipefail
ci/install.sh shellcheck

PATH=$PATH:$PWD/build-actionlint/bin
if ! type actionlint check-jsonschema >/dev/null 2>&1; then
  command -v micromamba >/dev/null ||
    { echo "This check needs actionlint and check-jsonschema, or micromamba to install them." >&2; exit 1; }
  micromamba create -y -q -p "$PWD/build-actionlint" -c conda-forge actionlint check-jsonschema >/dev/null
fi
actionlint ci/templates/github-*.yml .github/workflows/*.yml
check-jsonschema --quiet --builtin-schema vendor.gitlab-ci ci/templates/gitlab-*.yml
echo "pipelines: clean"
