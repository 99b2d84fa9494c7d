#!/usr/bin/env bash
# Makes both packages from build/, unpacks them outside the checkout, and uses them there.
set -euo pipefail
ci/install.sh dpkg-dev file man-db bash-completion zsh fish python3-pytest
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

cpack --config build/CPackConfig.cmake -B "$folder" >/dev/null
dpkg-deb --extract "$folder"/fxgate_*.deb "$folder/deb"
mkdir "$folder/tar"
tar -xzf "$folder"/fxgate-*.tar.gz -C "$folder/tar" --strip-components 1

for prefix in "$folder/deb/usr" "$folder/tar"; do
  ci/smoke.sh "$prefix"
  diff -r schemas "$prefix/share/fxgate/schemas"
  diff -r docs "$prefix/share/doc/fxgate/docs"
  MANPATH=$prefix/share/man man --warnings fxgate >"$folder/page" 2>"$folder/warnings"
  diff /dev/null "$folder/warnings"
  grep -q -e '--fail-on SEVERITY' "$folder/page"
done

dpkg-deb --field "$folder"/fxgate_*.deb Depends | grep -q 'libc6 (>= .*libpugixml'
FXGATE_PREFIX=$folder/deb/usr /usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests/external/package
