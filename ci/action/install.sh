#!/usr/bin/env bash
# The Action's first step: installs the file PACKAGE outside the workspace, and puts fxgate on the job's PATH.
# Like run.sh, it must work in Git Bash and in macOS's bash 3.2.
set -euo pipefail

stop() {
  echo "::error title=fxgate::$1"
  exit 2
}

# It goes by a plain name in the working folder: tar takes `D:` for a host, and npm takes `a/b` for a repository.
unpack() {
  case $PACKAGE in
    *.tgz) mv package package.tgz &&
      npm install --prefix . --offline --ignore-scripts --no-audit --no-fund --loglevel error ./package.tgz ;;
    *.tar.gz) tar -xzf package --strip-components 1 ;;
    *.zip) unzip -qj package '*/fxgate.exe' ;;
  esac
}

if [[ -z $PACKAGE ]]; then
  program=$(command -v fxgate) || stop "fxgate is not on PATH; name a package file in the input 'package'"
else
  [[ $PACKAGE != *[[:cntrl:]]* ]] || stop "the input 'package' must be one line"
  [[ -f $PACKAGE ]] || stop "$PACKAGE: no such file in the workspace"
  case $PACKAGE in
    *.tgz)
      command -v npm >/dev/null || stop "$PACKAGE needs Node 20 or later; run actions/setup-node first"
      program=node_modules/.bin/fxgate
      ;;
    *.tar.gz)
      [[ $RUNNER_OS == Linux ]] || stop "$PACKAGE is for Linux; the npm package runs on $RUNNER_OS"
      program=bin/fxgate
      ;;
    *.zip)
      [[ $RUNNER_OS == Windows ]] || stop "$PACKAGE is for Windows; the npm package runs on $RUNNER_OS"
      program=fxgate.exe
      ;;
    *) stop "$PACKAGE is not a .tgz, a .tar.gz or a .zip" ;;
  esac

  folder=$(cd "$RUNNER_TEMP" && mktemp -d "$PWD/fxgate.XXXXXX")
  cat <"$PACKAGE" >"$folder/package"
  (cd "$folder" && unpack) || stop "$PACKAGE cannot be unpacked; if it is kept in Git LFS, check out with 'lfs: true'"
  program=$folder/$program
  [[ -f $program ]] || stop "$PACKAGE is not a package of fxgate"
  if command -v cygpath >/dev/null; then cygpath -w "${program%/*}"; else echo "${program%/*}"; fi >>"$GITHUB_PATH"
fi

"$program" --version || stop "fxgate does not start on this runner"
echo "program=$program" >>"$GITHUB_OUTPUT"
