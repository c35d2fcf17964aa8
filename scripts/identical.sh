#!/bin/bash
# Renders the goldens, the examples and 300 random scenes under each compiler, optimisation level,
# SIMD target, thread count and architecture, and compares hashes of the pixels.
source "$(dirname "$0")/setup.sh"

configure_with_tests
require clang:clang++ qemu-user:qemu-aarch64 g++-aarch64-linux-gnu:aarch64-linux-gnu-g++
require_arm64_libraries() {
  local library entries=()
  for library in deflate fmt isal pugixml stb tbb zstd; do
    entries+=("lib$library-dev:arm64:/usr/lib/aarch64-linux-gnu/lib$library.so")
  done
  dpkg --print-foreign-architectures | grep -qx arm64 || as_root dpkg --add-architecture arm64
  require "${entries[@]}"
}
require_arm64_libraries
build "$BUILD" gridcast_cli gridcast_write_scenes

programs=("$BUILD/gridcast")
variant() {
  local folder=$BUILD/identical/$1
  configure "$folder" -DGRIDCAST_BUILD_TESTS=OFF -DGRIDCAST_WARNINGS_AS_ERRORS=ON -DCMAKE_BUILD_TYPE=None "${@:2}"
  build "$folder" gridcast_cli
  programs+=("$folder/gridcast")
}
for compiler in g++ clang++; do
  variant "$compiler-O0" -DCMAKE_CXX_COMPILER=$compiler -DCMAKE_CXX_FLAGS=-O0
  variant "$compiler-O3-native" -DCMAKE_CXX_COMPILER=$compiler -DCMAKE_CXX_FLAGS="-O3 -march=native"
done
PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig \
  variant aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CXX_FLAGS="-O2 -Wno-psabi"

/usr/bin/python3 "$ROOT/tests/identical/compare_builds.py" "$BUILD/tests/gridcast_write_scenes" "${programs[@]}"
