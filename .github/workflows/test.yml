name: Test
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  RUSTUP_TOOLCHAIN: "1.95"
jobs:
  everything:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - name: Install the linters that .ci/run cannot
        run: |
          "$CONDA/bin/conda" create --yes --prefix "$RUNNER_TEMP/linters" --override-channels --channel conda-forge actionlint taplo
          echo "$RUNNER_TEMP/linters/bin" >>"$GITHUB_PATH"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --no-fail-fast

  package:
    strategy:
      fail-fast: false
      matrix:
        # scripts/action knows the archives of these systems.
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash scripts/release
      - name: Try the action with this release
        uses: ./
        with:
          release: dist
          games: games
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: dist
          if-no-files-found: error
