# A tag vVERSION builds the packages, tries them on each system, and attaches them to a draft release.
# Started by hand, it does all but the release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      matrix:
        include:
          - {name: deb, kind: "", file: "fxgate_*.deb"}
          - {name: npm, kind: npm, file: "fxgate-*.tgz"}
          - {name: windows, kind: windows, file: "fxgate-*-windows-x86_64.zip"}
          - {name: static, kind: static, file: "fxgate-*-linux-x86_64-static.tar.gz"}
    steps:
      - name: Install what a checkout needs
        run: apt-get -qq update && apt-get -qq install -y --no-install-recommends ca-certificates git

      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Install micromamba, for emscripten
        if: ${{ matrix.name == 'npm' }}
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false

      - name: Build
        env:
          KIND: ${{ matrix.kind }}
        run: ci/package.sh ${KIND:+"$KIND"}

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: build/packages/${{ matrix.file }}
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: ubuntu-24.04, package: static}
          - {system: ubuntu-24.04, package: npm}
          - {system: windows-2025, package: windows}
          - {system: windows-2025, package: npm}
          - {system: macos-15, package: npm}
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          sparse-checkout: |
            baselines
            ci/action
            examples

      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.package }}
          path: packages

      - id: package
        shell: bash
        run: echo file="$(echo packages/*)" >> "$GITHUB_OUTPUT"

      - uses: ./
        with:
          package: ${{ steps.package.outputs.file }}
          commands: |
            validate examples
            replay-hash --check examples

  release:
    if: ${{ github.event_name == 'push' }}
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Hold the tag to the version, and write the checksums
        run: |
          if [ ! -f "fxgate-${GITHUB_REF_NAME#v}.tgz" ]; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in CMakeLists.txt"
            exit 1
          fi
          sha256sum fxgate* > SHA256SUMS

      - name: Attach the files to a draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes fxgate* SHA256SUMS
