#!/usr/bin/env bash
# Installs what is missing, builds, and writes the .deb and the .tar.gz to build/packages/. Arguments go to setup.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
ci/setup.sh "$@"
ci/install.sh dpkg-dev file
cpack --config build/CPackConfig.cmake
