#!/usr/bin/env bash
# Runs the main job with an installed fxgate, in a temporary folder, on the examples installed with it.
# usage: ci/smoke.sh PREFIX
set -euo pipefail
prefix=$(realpath "${1:?usage: ci/smoke.sh PREFIX}")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"

# expect STATUS TEXT ARGUMENT...
expect() {
  local output status=0
  output=$("$prefix/bin/fxgate" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] && return
  printf '%s\nfxgate %s: expected exit %s and "%s", and got exit %s\n' "$output" "${*:3}" "$1" "$2" "$status" >&2
  exit 1
}

cp -r "$prefix/share/doc/fxgate/examples/effects" Resources
expect 0 '0 errors' validate Resources
expect 0 added replay-hash --update Resources
expect 0 identical replay-hash --check Resources
sed -i '/>particleLifespan</{n;s/>[^<]*</>0.25</}' Resources/legacy/comet.plist
expect 1 comet.plist replay-hash --check Resources
rm Resources/textures/flame.png
expect 1 texture-missing validate Resources
echo "smoke: $prefix/bin/fxgate runs the main job"
