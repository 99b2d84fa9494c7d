# Copy to .github/workflows/effects.yml, and set GAME to the folder of the game; or run fxgate init.
# It takes fxgate from the static Linux package at FXGATE_PACKAGE, or else builds the submodule at FXGATE_SOURCE.
name: Effects

on:
  pull_request:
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
      contents: read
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
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          lfs: true
          persist-credentials: false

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
          fxgate validate --shard "$SHARD" --show warning --format github
          --report markdown="$GITHUB_STEP_SUMMARY" --report sarif="$GITHUB_WORKSPACE/reports/validate.sarif"

      - name: Compare with the baselines
        if: ${{ !cancelled() }}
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
