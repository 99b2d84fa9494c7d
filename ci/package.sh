#!/usr/bin/env bash
# Installs what is missing, builds, and writes packages to build/packages/.
# usage: ci/package.sh [ARGUMENT...]                       The .deb and the .tar.gz. Arguments go to setup.sh.
#        ci/package.sh npm|windows|static [ARGUMENT...]    One self-contained package. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

kind=${1:-}
packages=(cmake ninja-build ccache dpkg-dev)
[[ $kind == npm ]] || command -v npm >/dev/null || packages+=(npm)
configure=(cmake)
case $kind in
  npm)
    ci/install.sh "${packages[@]}"
    # conda-forge's emscripten brings its own Clang, Python, Node and npm.
    toolchain=$PWD/build-emscripten
    if [[ ! -x $toolchain/bin/emcmake ]]; then
      command -v micromamba >/dev/null || { echo "The npm package needs micromamba, to install emscripten." >&2; exit 1; }
      micromamba create -y -q -p "$toolchain" -c conda-forge emscripten=4.0.9 >/dev/null
    fi
    PATH=$toolchain/bin:$PATH
    configure=(emcmake cmake)
    ;;
  windows) ci/install.sh "${packages[@]}" g++-mingw-w64-x86-64-posix ;;
  static) ci/install.sh "${packages[@]}" g++ ;;
  *)
    ci/setup.sh "$@"
    ci/install.sh dpkg-dev file
    exec cpack --config build/CPackConfig.cmake
    ;;
esac

packaging/fetch.sh build-sources
"${configure[@]}" --preset "$kind" --log-level=WARNING "${@:2}" >/dev/null
cmake --build "build-$kind" --parallel "$(nproc)"
mkdir -p build/packages
rm -rf "build-$kind/packages"
if [[ $kind == npm ]]; then
  cmake --install build-npm --prefix "$PWD/build-npm/packages" >/dev/null
  emcmake cmake -S packaging/npm/runtime -B build-npm-runtime -G Ninja --log-level=WARNING "${@:2}" >/dev/null
  cmake --build build-npm-runtime --parallel "$(nproc)"
  cmake --install build-npm-runtime --prefix "$PWD/build-npm/packages" >/dev/null
  npm pack --silent --offline --pack-destination build/packages ./build-npm/packages
else
  cpack --config "build-$kind/CPackConfig.cmake" >/dev/null
  cp -v "build-$kind"/packages/fxgate-* build/packages
fi
