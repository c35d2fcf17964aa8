#!/bin/bash
# Runs the whole suite with assertions under ASan and UBSan, and what has threads under TSan.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang:clang++ \
  libclang-rt-dev:/usr/share/doc/libclang-rt-dev llvm:llvm-symbolizer
cd "$ROOT"

# These runtimes cannot cope with the widest address randomisation of newer kernels.
run_tests() {
  setarch --addr-no-randomize ctest -j "$CORES" "$@" | grep -vE '^ +Start|Passed'
}

cmake --preset sanitize --log-level=WARNING >/dev/null
build build/sanitize
run_tests --preset sanitize

configure "$BUILD/tsan" -DCMAKE_CXX_COMPILER=clang++ "${ONE_OFF[@]}" "${WITH_TESTS[@]}" -DGRIDCAST_OPTIMISE_PIXELS_ONLY=ON \
  -DCMAKE_CXX_FLAGS="-gline-tables-only -O1 -fsanitize=thread $FEW_TARGETS"
build "$BUILD/tsan" gridcast_cli gridcast_api_tests
TSAN_OPTIONS=atexit_sleep_ms=0 run_tests --test-dir "$BUILD/tsan" --output-on-failure --no-tests=error \
  -R '^(golden|Library|cli\.(batch|suite|results|review|compare|render)$)'
