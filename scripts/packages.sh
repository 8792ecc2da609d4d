# shellcheck shell=bash
# Sourced by the other scripts.

# Installs those of the named Debian packages that are missing.
require_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

require_build_packages() {
  require_packages g++ cmake ninja-build ccache patch openjdk-17-jdk-headless libasmjit-dev libffi-dev \
    libfmt-dev libgtest-dev libgmock-dev libbenchmark-dev nlohmann-json3-dev libzydis-dev libcli11-dev \
    libboost-math-dev gdb git
}

# Installs what the build needs and configures build/.
configure_build() {
  require_build_packages
  [[ -f build/CMakeCache.txt ]] || local -x CMAKE_GENERATOR=Ninja
  cmake -S . -B build --log-level=WARNING
}

# usage: build_with_sanitizer address|thread TARGET...
build_with_sanitizer() {
  require_build_packages
  require_packages clang-19 libclang-rt-19-dev llvm-19
  [[ -f build-$1/build.ninja ]] || cmake --preset "$1" --log-level=WARNING
  cmake --build --preset "$1" --parallel "$(nproc)" --target "${@:2}"
}
