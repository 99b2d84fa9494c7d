#!/usr/bin/env bash
# Installs a package from build/packages/ outside the checkout, in a folder with spaces and Chinese in its name, and
# holds it to build/fxgate.
# usage: ci/try-package.sh npm|windows|static               The tests in tests/external/desks.
#        ci/try-package.sh npm|windows|static --all         Those, and all the tests of the command line.
#        ci/try-package.sh npm|windows|static COMMAND...    A command, in which FXGATE names the installed program.
set -euo pipefail
cd "$(dirname "$0")/.."
kind=${1:-}
version=$(build/fxgate --version | cut -d ' ' -f 2)
package=$PWD/build/packages/fxgate-$version
ci/install.sh python3-pytest python3-pytest-xdist python3-jsonschema python3-pil git

scratch=$(mktemp -d)
home="$scratch/我的 工具"
mkdir "$home"
finish() {
  [[ $kind != windows ]] || { wineserver -k && wineserver -w; } || true
  rm -rf "$scratch"
}
trap finish EXIT

case $kind in
  npm)
    command -v npm >/dev/null || ci/install.sh nodejs npm
    npm install --prefix "$home" --offline --no-audit --no-fund --silent "$package.tgz"
    FXGATE=$home/node_modules/.bin/fxgate
    FXGATE_UNPACKED=$home/node_modules/fxgate
    ;;
  static)
    tar -xzf "$package"-linux-*-static.tar.gz -C "$home" --strip-components 1
    FXGATE=$home/bin/fxgate
    FXGATE_UNPACKED=$home
    ;;
  windows)
    # Without the preloader, one start in a few thousand finds an address of Windows taken.
    ci/install.sh wine wine64 wine64-preloader unzip g++-mingw-w64-x86-64-posix
    unzip -q "$package-windows-x86_64.zip" -d "$home"
    FXGATE_UNPACKED=$(echo "$home"/fxgate-*)
    helpers=$scratch/helpers
    mkdir "$helpers"
    for helper in git hold; do
      x86_64-w64-mingw32-gcc-posix -municode -Wall -Wextra -Werror -o "$helpers/$helper.exe" \
        "tests/external/desks/wine/$helper.c"
    done
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
    export WINEPATH=Z:$helpers GIT_BRIDGE=$PWD/tests/external/desks/wine/git.sh LC_ALL=C.UTF-8
    mkdir "$WINEPREFIX"
    wineserver -p
    wineboot --init >/dev/null 2>&1
    # Some tests start it with next to no environment.
    FXGATE=$home/fxgate
    {
      echo '#!/bin/bash'
      echo 'unset TMPDIR # Debian finds its server by it.'
      declare -p WINEPREFIX WINEDEBUG WINEDLLOVERRIDES WINEPATH GIT_BRIDGE LC_ALL
      printf 'exec /usr/lib/wine/wine64 %q "$@"\n' "$FXGATE_UNPACKED/fxgate.exe"
    } >"$FXGATE"
    chmod +x "$FXGATE"
    ;;
  *) sed -n '4,6s/^# //p' "$0" >&2 && exit 2 ;;
esac
export FXGATE FXGATE_UNPACKED FXGATE_DESK=$kind

pytest=(/usr/bin/python3 -B -m pytest -q -p no:cacheprovider --numprocesses "$(nproc)" --basetemp "$scratch/tests")
try_desk() {
  "${pytest[@]}" tests/external/desks
  [[ $kind == npm ]] || return 0
  ci/checks/pages.sh --install
  [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || ci/install.sh chromium
  cmake --build build --target turrets
  FXGATE=$PWD/build/fxgate node --test --test-reporter=spec tests/external/desks/runtime/*.test.js
}
case ${2:-} in
  "") try_desk ;;
  --all)
    try_desk
    "${pytest[@]}" tests/tools
    ;;
  *) "${@:2}" ;;
esac
