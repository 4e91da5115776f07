# Builds the archives, the wheels and the npm tarball, and keeps them with the run. It publishes nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          rustup update stable
          rustup target add wasm32-unknown-unknown
          npm install --global binaryen@121
          bindings/wasm.sh out
          bindings/js/build.sh out
          npm pack ./bindings/js --pack-destination out
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: |
            out/*.wasm
            out/*.tgz
  native:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      STORYDECK_ENGINE: ${{ github.workspace }}/web/storydeck_player.wasm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {name: web, path: web}
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - run: rustup update stable
      - name: The same seed deals the same hands here
        run: cargo test --locked -p storydeck-bindings --features source
      - run: |
          release/archive.sh out
          mkdir unpacked && tar -C unpacked -xzf out/*.tar.gz
          release/try.sh unpacked/*/bin/storydeck*
          python -m pip wheel --no-deps --wheel-dir out ./bindings/python
      - uses: actions/upload-artifact@v4
        with: {name: "${{ matrix.os }}", path: out}
