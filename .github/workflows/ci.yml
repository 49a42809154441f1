name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # The `rust-version` of Cargo.toml. The recorded errors quote this compiler's wording.
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  check:
    # .ci/run installs this release's godot3-server.
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          # .ci/compat takes earlier releases from the history.
          fetch-depth: 0
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: rustup target add wasm32-unknown-unknown aarch64-linux-android aarch64-apple-ios aarch64-apple-darwin
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      # Some tests compare the bytes of a file.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: >-
          cargo test --locked --no-fail-fast --package prebake-syntax --package prebake-check
          --package prebake-formats --package prebake --package prebake-lua
      - run: cargo run --locked
