#!/bin/bash
# Runs the whole suite under ASan and UBSan, and the threaded commands under TSan.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang:clang++ \
  libclang-rt-dev:/usr/share/doc/libclang-rt-dev llvm:llvm-symbolizer

sanitized() {
  configure "$BUILD/$1" -DCMAKE_CXX_COMPILER=clang++ "${ONE_OFF[@]}" -DCMAKE_CXX_FLAGS="-gline-tables-only $2"
}

# These runtimes cannot cope with the widest address randomisation of newer kernels.
run_tests() {
  setarch --addr-no-randomize ctest -j "$CORES" --output-on-failure --no-tests=error --test-dir "$@" |
    grep -vE '^ +Start|Passed'
}

sanitized asan "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
build "$BUILD/asan" gridcast_cli gridcast gridcast_unit_tests gridcast_api_tests
ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 run_tests "$BUILD/asan"

sanitized tsan "-O1 -fsanitize=thread"
build "$BUILD/tsan" gridcast_cli
TSAN_OPTIONS="atexit_sleep_ms=0" run_tests "$BUILD/tsan" -R 'golden|cli\.(path|suite|suite_results|diff|render)$'
