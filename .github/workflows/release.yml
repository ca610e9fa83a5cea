name: Build, test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu that is not being retired, so that the program needs no recent C library.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, extension: .com }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: cargo test --locked --no-fail-fast
      - run: release/archive ${{ matrix.target }}
      - run: release/check target/archives/*-${{ matrix.target }}/curtainfire${{ matrix.extension }} | tee target/archives/${{ matrix.target }}.txt
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            target/archives/*.zip
            target/archives/*.tar.gz
            target/archives/*.txt

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: release/archive site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/archives/*.zip

  release:
    if: github.ref_type == 'tag'
    needs: [native, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # Every build has played the same runs to the same hashes.
      - run: diff --from-file=x86_64-unknown-linux-gnu.txt ./*.txt
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes curtainfire-*
        env:
          GH_TOKEN: ${{ github.token }}
