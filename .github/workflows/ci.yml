name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The toolchains' package names are Debian 12's.
    container: node:20-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        command: [lint, parity, test]
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./build.sh ${{ matrix.command }}
      - if: always() && matrix.command == 'parity'
        uses: actions/upload-artifact@v4
        with:
          name: parity
          path: build/parity
