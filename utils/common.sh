# shellcheck shell=bash
# What the shell scripts of this folder share: packages and build folders.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

die() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

# Prints the comment at the head of the running script.
usage() { sed -n '2,/^set /s/^# \?//p' "$0"; }

# Installs those of the given Debian packages that are missing.
install_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  command -v apt-get >/dev/null || die "needs Debian's apt-get, to install: $*"
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # An unrelated source that is out of reach fails the update, but not the installation.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# select_llvm VERSION: sets $llvm, and the $preset and $build folder that go with it.
select_llvm() {
  llvm=$1
  case $llvm in
    22) preset=release build=$root/build ;;
    19) preset=release-19 build=$root/build-19 ;;
    *) die "--llvm takes 19 or 22, not '$llvm'" ;;
  esac
}

# configure [CMAKE_OPTION...]: installs what the build needs and sets up $build.
configure() {
  # Clang 22 compiles PTA for either LLVM. The last row is for LLVM's static libraries, the
  # layout of the HTML report, and the BDD engine.
  install_packages cmake ninja-build ccache binutils python3 libgtest-dev libgmock-dev \
    clang-22 lld-22 "clang-$llvm" "lld-$llvm" "llvm-$llvm-dev" "libclang-$llvm-dev" \
    zlib1g-dev libzstd-dev node-dagre-layout libbdd-dev
  if [[ -f $build/build.ninja ]]; then # Keep the compiler that its owner chose.
    cmake -S "$root" -B "$build" --log-level=WARNING "$@"
  else
    cmake -S "$root" --preset "$preset" --log-level=WARNING "$@"
  fi
}

# compile [TARGET...]. Ninja's default of two jobs more than cores only costs memory.
compile() { ninja -C "$build" -j "${JOBS:-$(nproc)}" "$@"; }
