# Copy to .github/workflows/effects.yml, and set GAME to the folder of the game.
# It takes fxgate from the static Linux package at FXGATE_PACKAGE, or else builds the submodule at FXGATE_SOURCE.
# Effects are held to their committed baselines. The label update-baselines has CI record those anew, and push them.
name: Effects

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled]
  push:
    branches: [main]

permissions:
  contents: read

env:
  GAME: "."
  FXGATE_PACKAGE: tools/fxgate.tar.gz
  FXGATE_SOURCE: tools/fxgate

jobs:
  fxgate:
    runs-on: ubuntu-24.04
    permissions:
      # To push the baselines, and to take the label off again.
      contents: write
      pull-requests: write
      # Only for code scanning.
      actions: read
      security-events: write
    strategy:
      fail-fast: false
      matrix:
        # List more numbers to split a large library: [1, 2, 3, 4].
        shard: [1]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      UPDATES: ${{ github.event.label.name == 'update-baselines' && github.event.pull_request.head.repo.full_name == github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          lfs: true
          ref: ${{ env.UPDATES == 'true' && github.head_ref || '' }}
          # A push with the job's own token starts no new run. With a token of yours in this secret, it does.
          token: ${{ env.UPDATES == 'true' && secrets.FXGATE_TOKEN || github.token }}
          persist-credentials: ${{ env.UPDATES }}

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

      - name: Update the baselines
        id: update
        if: ${{ env.UPDATES == 'true' && strategy.job-index == 0 }}
        working-directory: ${{ env.GAME }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: |
          gh api --silent -X DELETE "repos/$GITHUB_REPOSITORY/issues/$NUMBER/labels/update-baselines"
          # A file that cannot be played must not hold the others back. The check below reports it.
          fxgate replay-hash --update --prune || [ $? = 1 ]
          git add --all -- ':/*.baseline'
          if ! git diff --cached --quiet; then
            git -c user.name=fxgate -c user.email= commit --quiet -m "Update the baselines of the effects"
            git push --quiet
          fi

      - name: Validate
        working-directory: ${{ env.GAME }}
        run: >
          fxgate validate --shard "$SHARD" --show warning --format github
          --report markdown="$GITHUB_STEP_SUMMARY" --report sarif="$GITHUB_WORKSPACE/reports/validate.sarif"

      - name: Compare with the baselines
        if: ${{ !cancelled() && (env.UPDATES != 'true' || strategy.job-index == 0) }}
        working-directory: ${{ env.GAME }}
        run: >
          fxgate replay-hash --check --shard "$SHARD" --format github
          --report markdown="$GITHUB_STEP_SUMMARY"

      # A private repository needs GitHub Code Security for this; the annotations above do not.
      - name: Upload to code scanning
        if: ${{ !cancelled() && !github.event.repository.private && hashFiles('reports/validate.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: reports/validate.sarif
          category: fxgate-${{ matrix.shard }}
