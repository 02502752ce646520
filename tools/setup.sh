# shellcheck shell=bash
# Finds or installs what build.sh needs. It asks for no password: where it lacks the right to
# install something, it prints the command.

toolchains=${FALCON_SIMD_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/falcon-simd}

# Debian 12 names. Each entry is a package, then a program or a file that shows it is installed.
debian_packages=(
  gcc:gcc make:make cmake:cmake ninja-build:ninja pkgconf:pkg-config git:git bsdutils:script
  clang-19:clang-19 lld-19:ld.lld-19 llvm-19:llvm-objdump-19 clang-tidy-19:clang-tidy-19
  clang-format-19:clang-format-19 libclang-rt-19-dev:/usr/lib/llvm-19/lib/clang/19/lib/linux
  g++:g++ shellcheck:shellcheck valgrind:valgrind libsimde-dev:/usr/include/simde
  qemu-user:qemu-aarch64 qemu-system-arm:qemu-system-arm
  gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross:/usr/aarch64-linux-gnu/lib/libc.a
  gcc-riscv64-linux-gnu:riscv64-linux-gnu-gcc libc6-dev-riscv64-cross:/usr/riscv64-linux-gnu/lib/libc.a
  gcc-powerpc64-linux-gnu:powerpc64-linux-gnu-gcc libc6-dev-ppc64-cross:/usr/powerpc64-linux-gnu/lib/libc.a
  gcc-arm-none-eabi:arm-none-eabi-gcc binutils-arm-none-eabi:arm-none-eabi-objdump
  bochs:bochs bochs-term:/usr/share/doc/bochs-term bochsbios:/usr/share/bochs/BIOS-bochs-latest
  vgabios:/usr/share/vgabios/vgabios.bin chromium:chromium firefox-esr:firefox-esr
  nginx-light:/usr/sbin/nginx maven:mvn default-jdk-headless:javac
  clang-14:clang-14 musl-tools:musl-gcc gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc
  wine:wine wine64:/usr/lib/wine/wine64
  webkit2gtk-driver:WebKitWebDriver xvfb:Xvfb xauth:xauth python3-venv:/usr/share/doc/python3-venv
)

fail() {
  echo "build.sh: $1" >&2
  exit 1
}

has() { [[ -e $1 && $1 == /* ]] || command -v "$1" >/dev/null; }
need() { has "$1" || fail "$1 is missing. $2"; }

# apt-get installs nothing if it lacks one name, and other distributions lack a few of Debian's.
install_debian_packages() {
  local entry name missing=() offered=() left=() as_root=()
  for entry in "${debian_packages[@]}"; do has "${entry#*:}" || missing+=("${entry%%:*}"); done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  [[ $EUID == 0 ]] || as_root=(sudo -n)
  if has apt-get && "${as_root[@]}" apt-get update -qq; then
    for name in "${missing[@]}"; do
      if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then offered+=("$name"); else left+=("$name"); fi
    done
    [[ ${#offered[@]} == 0 ]] ||
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${offered[@]}" >/dev/null ||
      left=("${missing[@]}")
  else
    left=("${missing[@]}")
  fi
  [[ ${#left[@]} -gt 0 ]] || return 0
  echo "Some tools are missing. On Debian 12: sudo apt-get install ${left[*]}" >&2
  return 1
}

# A folder name, then conda-forge packages. A change of the pins installs it afresh.
install_pinned() {
  local folder=$toolchains/$1 conda
  shift
  [[ -f $folder/pins && $(<"$folder/pins") == "$*" ]] && return 0
  for conda in micromamba mamba conda ''; do has "$conda" && break; done
  if [[ -n $conda ]]; then
    echo "Installing $*" >&2
    rm -rf "$folder"
    "$conda" create -qy -p "$folder" --override-channels -c conda-forge "$@" >/dev/null && echo "$*" >"$folder/pins" && return 0
  fi
  echo "Could not install $* into $folder. Install micromamba, then run ./build.sh setup." >&2
  return 1
}

# The committed modules are compared byte for byte, so everything that shapes them is pinned.
install_emscripten() { install_pinned emscripten emscripten=4.0.9 clang=21.1.8 lld=21.1.8 binaryen=117; }

install_toolchains() {
  local status=0
  install_debian_packages || status=1
  install_emscripten || status=1
  install_pinned wabt wabt=1.0.40 || status=1
  install_pinned actionlint actionlint=1.7.12 || status=1
  install_pinned node22 nodejs=22.22.3 || status=1
  install_pinned node24 nodejs=24.16.0 || status=1
  install_pinned deno deno=2.8.0 || status=1
  # The peer crates need Rust 1.82, which is newer than Debian's.
  [[ ! -d $toolchains/rust/bin ]] || PATH=$PATH:$toolchains/rust/bin
  has cargo || { install_pinned rust 'rust>=1.85' && PATH=$PATH:$toolchains/rust/bin; } || status=1
  return $status
}

# Runs npm ci in each folder whose lock file has changed since the last time.
install_packages() {
  need node "Install Node 20.19 or later."
  need npm "It comes with Node."
  local folder
  for folder in "$@"; do
    cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed-lock" && continue
    (cd "$folder" && npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error >&2)
    cp "$folder/package-lock.json" "$folder/node_modules/.installed-lock"
  done
}
