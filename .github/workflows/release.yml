# For a tag such as v0.3.0: runs the tests, builds the command and a wheel for each system, and
# attaches them to a draft release. It uploads nothing to a package registry.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        # A program for Linux needs the glibc that it was built with, so that system is an old one.
        include:
          - { system: ubuntu-22.04, name: linux-x86_64, program: gridwit }
          - { system: ubuntu-22.04-arm, name: linux-aarch64, program: gridwit }
          - { system: macos-latest, name: macos-aarch64, program: gridwit }
          - { system: windows-latest, name: windows-x86_64, program: gridwit.exe }
    runs-on: ${{ matrix.system }}
    env:
      FOLDER: gridwit-${{ github.ref_name }}-${{ matrix.name }}
      PROGRAM: target/release/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the command
        run: |
          cargo build --locked --release
          test "$("$PROGRAM" --version)" = "gridwit ${GITHUB_REF_NAME#v}"
          mkdir dist "$FOLDER"
          cp "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES.txt "$FOLDER"
          tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
      - name: Build the wheel, and try it
        run: |
          python -m pip install maturin
          maturin build --locked --release --out dist
          python -m pip install dist/*.whl
          test "$(python -m gridwit cave puzzles/cave/five-pushes.txt)" = 5
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    needs: [tests, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
