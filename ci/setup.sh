#!/usr/bin/env bash
# Installs what is missing on Debian or Ubuntu, and builds build/fxgate. With --tests, also the tests.
# With --tests --no-build, only installs.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
  g++ cmake ninja-build ccache pkg-config
  libcivetweb-dev libcli11-dev libfast-float-dev libfmt-dev libhwy-dev libpugixml-dev libtomlplusplus-dev
  libutfcpp-dev libxxhash-dev rapidjson-dev
  libdeflate-dev libjpeg-dev libpng-dev libtiff-dev libwebp-dev zlib1g-dev
  glslang-dev spirv-tools libyaml-cpp-dev
  # Shader pictures are drawn by Mesa, without a GPU or a display.
  libegl-dev libgles-dev libegl1 libegl-mesa0 libgl1-mesa-dri
)
# For the editor's page. A Node from elsewhere brings its own npm.
command -v npm >/dev/null || packages+=(npm)
tests=OFF
if [[ ${1:-} == --tests ]]; then
  tests=ON
  packages+=(gcc git libgtest-dev libgmock-dev librapidcheck-dev python3-jsonschema python3-numpy python3-pil python3-pytest)
  shift
fi

ci/install.sh "${packages[@]}"
[[ ${1:-} != --no-build ]] || exit 0
cmake --preset release --log-level=WARNING -DFXGATE_TESTS=$tests "$@" >/dev/null
cmake --build --preset release --parallel "$(nproc)"
