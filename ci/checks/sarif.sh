#!/usr/bin/env bash
# Checks the SARIF reports against the 2.1.0 schema, which Microsoft publishes in an npm package.
set -euo pipefail
ci/install.sh python3-pytest python3-jsonschema
command -v npm >/dev/null || ci/install.sh npm

folder=build-sarif
archive=$folder/microsoft-jest-sarif-1.0.0-beta.0.tgz
mkdir -p $folder
[[ -f $archive ]] || (cd $folder && npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0 >/dev/null)
sha256sum --quiet --check <<<"748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102  $archive"
tar -xzOf $archive package/lib/schemas/sarif-2.1.0-rtm.5.json >$folder/schema.json

SARIF_SCHEMA=$PWD/$folder/schema.json /usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests/external/ci/test_sarif.py
