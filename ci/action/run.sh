#!/usr/bin/env bash
# The Action's second step: adds the problem matcher, and runs PROGRAM in the folder GAME for each line of COMMANDS.
set -euo pipefail

stop() {
  echo "::error title=fxgate::$1"
  exit 2
}

GAME=${GAME:-.}
[[ $GAME != *[[:cntrl:]]* ]] || stop "the input 'working-directory' must be one line"
[[ -d $GAME ]] || stop "$GAME: no such folder in the workspace"

# The runner looks for a finding's file beside the matcher's `fromPath`. It keeps one matcher for each owner, so using
# the Action again replaces this one.
matcher=$RUNNER_TEMP/fxgate-matcher.json
in_json=$(printf '%s\n' "$GAME" | sed 's/[\\"]/\\&/g')
while IFS= read -r line; do
  [[ $line != *'"fromPath"'* ]] || line="\"fromPath\": \"$in_json/fxgate.toml\","
  printf '%s\n' "$line"
done <"$GITHUB_ACTION_PATH/ci/action/matcher.json" >"$matcher"
echo "::add-matcher::$matcher"

CDPATH='' cd -- "$GAME"
worst=0
while IFS= read -r line; do
  line=${line%$'\r'}
  [[ $line == *[![:space:]]* ]] || continue
  # xargs reads quotes as a shell does, but expands nothing.
  split=$(xargs printf '%s\n' <<<"$line") || stop "a quote is not closed in: $line"
  words=()
  while IFS= read -r word; do words+=("$word"); done <<<"$split"

  case " ${words[*]} " in
    *" --diff "*) ;;
    " validate "* | " replay-hash"*" --check "* | " diff-frames "*)
      words=("${words[0]}" --report "markdown=$GITHUB_STEP_SUMMARY" "${words[@]:1}")
      ;;
  esac
  echo "fxgate $line"
  status=0
  "$PROGRAM" "${words[@]}" </dev/null || status=$?
  if ((status > worst)); then worst=$status; fi
done <<<"$COMMANDS"
exit "$worst"
