#!/usr/bin/env bash
# The one entry point for building, testing and measuring. See --help.
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")"
# shellcheck source=tools/setup.sh
source tools/setup.sh

usage() {
  cat <<'TEXT'
Usage: ./build.sh [COMMAND]

  build              Build the npm package into dist/. The default. Needs Node alone.
  demo [FILE]        Make a key, sign FILE, verify it, and show a tampered copy failing.
  test [FILTER...]   Install what is missing, then run the tests, or the files that match.
  parity [--long] [TARGET...]
                     Show that the targets give the same bytes. Reports go to build/parity/.
                     --long compares 100,000 signatures on each target that runs natively.
  audit [FILTER...]  Run the security checks at length. Allow two hours.
  bench [--json FILE] [--chart FILE] [PART]
                     Measure, beside the peers. An unknown PART lists them all.
  lint               Run the formatters, linters and type checker, and check the modules.
  wasm               Rebuild wasm/modules from the C sources.
  native [PREFIX]    Build the C library in build/native, and install it if PREFIX is given.
  example server|browser
                     Start an example.
  setup              Install every toolchain, or say exactly what to install.

A check whose tools are missing is listed as skipped. Under CI=true it fails.
Toolchains go to $FALCON_SIMD_TOOLS, by default ~/.cache/falcon-simd.
TEXT
}

build() {
  install_packages .
  npm run --silent prepare
}

from_caller() { [[ $1 == /* ]] && echo "$1" || echo "$caller/$1"; }

demo() {
  local file=$PWD/README.md cli=$PWD/dist/esm/cli.js status=0
  [[ $# == 0 ]] || file=$(from_caller "$1")
  [[ -f $file ]] || fail "there is no such file to sign"
  build
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cp "$file" "$scratch/original"
  cd "$scratch"
  { cat original && echo tampered; } >tampered
  show() {
    echo "\$ falcon-simd $*"
    node "$cli" "$@"
  }
  show keygen --out demo
  show sign --key demo.key original
  show verify --key demo.pub original
  show verify --key demo.pub tampered --signature original.sig || status=$?
  [[ $status == 1 ]] || fail "the tampered copy should have failed"
}

prepare_tests() {
  install_toolchains || [[ ${CI:-} != true ]] || exit 1
  build
  install_packages test
}

# The closing line is for tools that count tests.
vitest() {
  local status=0 report=$PWD/build/test-report.json
  rm -f "$report"
  (cd test && node_modules/.bin/vitest run --reporter=default --reporter=json --outputFile.json="$report" "$@") || status=$?
  [[ ! -f $report ]] || node_modules/.bin/tsx tools/test-summary.ts "$report" || status=1
  return $status
}

parity() {
  [[ ${1:-} != --long ]] || { export PARITY_LONG=true && shift; }
  local files=parity/ reports=${PARITY_REPORTS:-$PWD/build/parity}
  [[ $# == 0 && -z ${PARITY_LONG:-} ]] || files=parity/parity.test.ts
  prepare_tests
  PARITY_TARGETS="$*" vitest --reporter=junit --outputFile.junit="$reports/parity.xml" $files
}

native() {
  need cmake "Install CMake 3.19 or later."
  cmake -S native -B build/native
  cmake --build build/native --parallel 2
  [[ $# == 0 ]] || cmake --install build/native --prefix "$(from_caller "$1")"
}

example() {
  [[ ${1:-} == server || ${1:-} == browser ]] || fail "the examples are server and browser"
  build
  install_packages "examples/$1"
  cd "examples/$1"
  if [[ $1 == server ]]; then exec node --import tsx main.ts; else exec node_modules/.bin/vite; fi
}

command=${1:-build}
shift || true
case $command in
  build | demo | parity | native | example) "$command" "$@" ;;
  test)
    prepare_tests
    install_packages examples/server examples/browser
    vitest "$@"
    ;;
  audit)
    prepare_tests
    [[ $# -gt 0 ]] || set -- audit/ interop/algorand c-library/ parity/faults
    AUDIT_LONG=true vitest "$@"
    ;;
  bench)
    prepare_tests
    install_packages bench examples/server
    node_modules/.bin/tsx bench/main.ts "$@"
    ;;
  lint)
    prepare_tests
    install_packages bench examples/server examples/browser
    node_modules/.bin/tsx tools/lint.ts
    ;;
  wasm)
    install_emscripten
    install_packages .
    node_modules/.bin/tsx wasm/build.ts "$@"
    build
    ;;
  setup)
    install_toolchains
    build
    install_packages test bench examples/server examples/browser
    ;;
  -h | --help | help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
