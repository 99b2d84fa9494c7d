# Copy to .github/workflows/effects.yml, and set GAME to the folder of the game; or run fxgate init.
# It takes fxgate from the static Linux package at FXGATE_PACKAGE, or else builds the submodule at FXGATE_SOURCE.
# A pull request that changes an effect gets a comment, and fails until it has the label LABEL.
name: Effects

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: effects-${{ github.ref }}

env:
  GAME: "."
  FXGATE_PACKAGE: tools/fxgate.tar.gz
  FXGATE_SOURCE: tools/fxgate
  LABEL: effects-accepted

jobs:
  fxgate:
    runs-on: ubuntu-24.04
    permissions:
      # To host the animations. With `read`, the comment goes without them.
      contents: write
      pull-requests: write
      checks: read
      # Only for code scanning.
      actions: read
      security-events: write
    steps:
      # The label accepts the commit that it was added to. On any other, it comes off again.
      - name: Read the label
        id: label
        if: ${{ contains(github.event.pull_request.labels.*.name, env.LABEL) }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
          COMMIT: ${{ github.event.pull_request.head.sha }}
          JUST_ADDED: ${{ github.event.action == 'labeled' && github.event.label.name == env.LABEL }}
        run: |
          passed=$(gh api "repos/$GITHUB_REPOSITORY/commits/$COMMIT/check-runs?check_name=$GITHUB_JOB&filter=all" \
            --jq 'any(.check_runs[]; .conclusion == "success")') || true
          if [ "$JUST_ADDED" = true ] || [ "$passed" = true ]; then
            echo accepted=true >> "$GITHUB_OUTPUT"
          else
            gh api --silent -X DELETE "repos/$GITHUB_REPOSITORY/issues/$NUMBER/labels/$LABEL" || true
          fi

      - uses: actions/checkout@v4
        with:
          # All commits, also of the submodules, but only the files that are opened.
          fetch-depth: 0
          filter: blob:none
          submodules: true
          lfs: true

      - name: Unpack fxgate
        id: package
        if: ${{ hashFiles(env.FXGATE_PACKAGE) != '' }}
        run: |
          mkdir "$RUNNER_TEMP/fxgate"
          tar -xzf "$FXGATE_PACKAGE" -C "$RUNNER_TEMP/fxgate" --strip-components 1
          echo "$RUNNER_TEMP/fxgate/bin" >> "$GITHUB_PATH"

      - name: Find fxgate's version
        id: source
        if: ${{ steps.package.outcome == 'skipped' }}
        run: echo "commit=$(git -C "$FXGATE_SOURCE" rev-parse HEAD)" >> "$GITHUB_OUTPUT"

      - uses: actions/cache@v4
        if: ${{ steps.package.outcome == 'skipped' }}
        with:
          path: ${{ runner.temp }}/fxgate-cache
          key: fxgate-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Build fxgate
        if: ${{ steps.package.outcome == 'skipped' }}
        run: |
          CCACHE_DIR="$RUNNER_TEMP/fxgate-cache" "$FXGATE_SOURCE/ci/setup.sh"
          echo "$PWD/$FXGATE_SOURCE/build" >> "$GITHUB_PATH"

      - name: Validate
        working-directory: ${{ env.GAME }}
        run: >
          fxgate validate --show warning --format github
          --report markdown="$GITHUB_STEP_SUMMARY" --report sarif="$GITHUB_WORKSPACE/reports/validate.sarif"

      - name: Compare with the base
        id: compare
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        working-directory: ${{ env.GAME }}
        env:
          ACCEPTED: ${{ steps.label.outputs.accepted }}
        run: |
          approved=()
          if [ "$ACCEPTED" = true ]; then approved=(--approved); fi
          fxgate diff-frames --base HEAD^1 --allow broken "${approved[@]}" --format github \
            --report markdown="$RUNNER_TEMP/comment.md" --html "$RUNNER_TEMP/changes.html" \
            --animations "$RUNNER_TEMP/animations" \
            --animations-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/raw/ANIMATIONS"

      - name: Keep the page
        id: page
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        uses: actions/upload-artifact@v4
        with:
          name: effects-page
          path: ${{ runner.temp }}/changes.html

      # A fork's token may not write, so its pull request gets the job's summary alone.
      - name: Comment
        id: comment
        if: ${{ !cancelled() && steps.page.outputs.artifact-url != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
          PAGE: ${{ steps.page.outputs.artifact-url }}
          OUTCOME: ${{ steps.compare.outcome }}
        run: |
          comment=$RUNNER_TEMP/comment.md
          issues=repos/$GITHUB_REPOSITORY/issues
          # The animations are one commit under a ref of their own, which no clone fetches.
          host() {
            tree=$(for gif in "$RUNNER_TEMP"/animations/*.gif; do
              printf '100644 blob %s\t%s\n' "$(git hash-object -w --no-filters "$gif")" "${gif##*/}"
            done | git mktree) &&
              commit=$(git -c user.name=fxgate -c user.email= commit-tree -m "Animations" "$tree") &&
              git push --quiet --force --no-verify origin "$commit:refs/fxgate/$NUMBER"
          }
          if [ -d "$RUNNER_TEMP/animations" ] && host; then
            sed -i "/^  !\[/s|/raw/ANIMATIONS/|/raw/$commit/|" "$comment"
          else
            sed -i '/^  !\[/d' "$comment"
          fi
          printf '\n[Download the page](%s) to play the changes side by side.' "$PAGE" >> "$comment"
          if [ "$OUTCOME" = failure ] && ! grep -q '^## fxgate: .*broken' "$comment"; then
            echo " To accept them, add the label \`$LABEL\`." >> "$comment"
          fi
          { echo; cat "$comment"; } >> "$GITHUB_STEP_SUMMARY"

          earlier=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq '.[] | select(.user.type == "Bot" and (.body | startswith("## fxgate: "))) | .id' | tail -n 1)
          if [ -n "$earlier" ]; then
            gh api --silent -X PATCH "$issues/comments/$earlier" -F body=@"$comment"
          elif ! grep -q '^## fxgate: no ' "$comment"; then
            gh api --silent -X POST "$issues/$NUMBER/comments" -F body=@"$comment"
          fi || echo "::notice title=fxgate::This run may not comment. The job's summary has the same text."

      # A private repository needs GitHub Code Security for this; the annotations above do not.
      - name: Upload to code scanning
        if: ${{ !cancelled() && !github.event.repository.private && hashFiles('reports/validate.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: reports/validate.sarif
          category: fxgate
