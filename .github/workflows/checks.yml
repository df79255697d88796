name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # The checks install Debian's Chromium, as root.
    container: rust:1-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update && apt-get install -y python3-venv
      - run: rustup component add clippy rustfmt && rustup target add wasm32-unknown-unknown
      - run: git config --global --add safe.directory "$PWD" && .ci/run
