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

  pack:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci --ignore-scripts && npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: falcon-simd-*.tgz

  # Real processors and systems, with nothing but what a user installs.
  selftest:
    needs: pack
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04-arm, compiler: gcc }
          - { runner: ubuntu-24.04-arm, compiler: clang }
          - { runner: macos-15, compiler: clang }
          - { runner: macos-15, compiler: clang, architectures: "x86_64;arm64" }
          - { runner: macos-15-intel, compiler: clang }
          - { runner: windows-2025, compiler: gcc }
          - { runner: windows-2025, compiler: clang }
          - { runner: windows-11-arm, compiler: clang }
    defaults:
      run:
        shell: bash
    # CMake reads these, here and under build-native.
    env:
      CC: ${{ matrix.compiler }}
      CMAKE_GENERATOR: Ninja
      CMAKE_OSX_ARCHITECTURES: ${{ matrix.architectures }}
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: npm init --yes && npm install ./falcon-simd-*.tgz
      - name: The C library's self-test
        run: |
          cmake -S node_modules/falcon-simd -B build
          cmake --build build --parallel
          ctest --test-dir build --output-on-failure --no-tests=error
          build/native/falcon_simd_selftest --timings
      - name: The package's self-test, with the native engine
        run: |
          npx --no falcon-simd build-native
          # The self-test reports an engine that cannot load as not run, which here is a failure.
          node --input-type=module -e "import { useEngine } from 'falcon-simd'; import native from 'falcon-simd/engines/native'; useEngine(native);"
          npx --no falcon-simd selftest
