#!/bin/bash
# Holds each compiler, optimisation level, SIMD target, thread count and architecture to the pinned
# pixels of the release, and to the goldens.
source "$(dirname "$0")/setup.sh"

configure_with_tests
require clang:clang++ qemu-user:qemu-aarch64 g++-aarch64-linux-gnu:aarch64-linux-gnu-g++

# Unpacked into the build folder, so that the packages of this machine stay as they are.
sysroot=$BUILD/identical/arm64
fetch_arm64_libraries() (
  mkdir -p "$sysroot/lists/partial"
  cd "$sysroot"
  echo "Downloading arm64 libraries into $sysroot" >&2
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State::Lists="$sysroot/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$sysroot")
  "${apt[@]}" update
  "${apt[@]}" download libdeflate{0,-dev} libfmt{9,-dev} liblzma{5,-dev} libpugixml{1v5,-dev} \
    libstb-dev libwebp{7,demux2,-dev} libzstd{1,-dev}
  for package in *.deb; do dpkg-deb --extract "$package" .; done
  touch complete
)
[[ -e $sysroot/complete ]] || fetch_arm64_libraries
build "$BUILD" gridcast_cli

programs=("$BUILD/gridcast")
variant() {
  local folder=$BUILD/identical/$1
  configure "$folder" -DGRIDCAST_BUILD_TESTS=OFF -DGRIDCAST_WARNINGS_AS_ERRORS=ON "${ONE_OFF[@]}" "${@:2}"
  build "$folder" gridcast_cli
  programs+=("$folder/gridcast")
}
for compiler in g++ clang++; do
  variant "$compiler-O0" -DCMAKE_CXX_COMPILER=$compiler -DCMAKE_CXX_FLAGS=-O0
done
# Once g++ 12 has vectorised the copy of a fill character in fmt 9, it overlooks the check of its size.
variant g++-O3-native -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS="-O3 -march=native -Wno-error=stringop-overflow"
variant clang++-O3-native -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="-O3 -march=native"
libraries=$sysroot/usr/lib/aarch64-linux-gnu
PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot \
  variant aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_PREFIX_PATH="$sysroot/usr" \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CXX_FLAGS="-O2 -Wno-psabi"
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries

"$PYTHON" -B "$ROOT/tests/pins/compare_builds.py" "${programs[@]}"
