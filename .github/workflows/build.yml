name: Build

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
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs a C library as new as the one it was built with, so build on an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Test, build and try the binary
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Test and build
        if: runner.os != 'Linux'
        run: |
          python -m pip install -r scripts/requirements-dev.txt
          python -m pytest -q
          python -m PyInstaller --noconfirm --log-level WARN build.spec
      - name: Try the build
        if: runner.os != 'Linux'
        env:
          DICEAPP_DATA_DIR: ${{ runner.temp }}/data
          COMMANDS: ${{ runner.os == 'Windows' && 'dist/diceapp-cli.exe' || 'dist/diceapp.app/Contents/MacOS/diceapp' }}
        run: |
          "$COMMANDS" roll 3d1 +2 | grep -F '5: [1 1 1] + 2'
          "$COMMANDS" odds 200d20ro1 | grep -F '2,195'

      - run: scripts/archive
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/release/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
