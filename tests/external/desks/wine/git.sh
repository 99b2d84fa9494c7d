#!/usr/bin/env bash
# The Linux half of git.c. It leaves the file `ending`: a byte for git's exit status, and then git's log.
folder=$WINEPREFIX/drive_c/$1
# Whatever a test has made of it, `ending` must be written.
PATH=$PATH:/usr/bin

unix() {
  local path=${1/Z:\//\/}
  printf '%s\0' "${path/C:\//$WINEPREFIX/drive_c/}"
}

mapfile -d '' given <"$folder/words"
mapfile -d '' words < <(for word in "${given[@]}"; do unix "$word"; done)
[[ -z ${GIT_INDEX_FILE:-} ]] || read -r -d '' GIT_INDEX_FILE < <(unix "$GIT_INDEX_FILE")
if [[ ${words[-1]} == --show-* ]]; then
  set -o pipefail
  git "${words[@]}" | sed 's|^/|Z:/|'
else
  git "${words[@]}"
fi 2>"$folder/log"
printf -v status '\\x%02x' "$?"
{ printf '%b' "$status" && cat "$folder/log"; } >"$folder/new"
mv "$folder/new" "$folder/ending"
