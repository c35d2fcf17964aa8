#!/bin/bash
# sanitize.sh [--quick]: runs the whole suite with assertions under ASan and UBSan, and what has threads
# under TSan. --quick takes the first two only, for the library, the goldens and the readers of files.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang:clang++ \
  libclang-rt-dev:/usr/share/doc/libclang-rt-dev llvm:llvm-symbolizer
cd "$ROOT"

# These runtimes cannot cope with the widest address randomisation of newer kernels.
run_tests() {
  setarch --addr-no-randomize ctest -j "$CORES" "$@" | grep -vE '^ +Start|Passed'
}

cmake --preset sanitize --log-level=WARNING >/dev/null
if [[ ${1:-} == --quick ]]; then
  build build/sanitize gridcast_cli gridcast_api_tests
  run_tests --preset sanitize -R '^(golden|Library|cli\.(import_.*|compare|scene_messages|results|serve_guards|suite)$)'
  exit
fi
build build/sanitize
run_tests --preset sanitize

configure "$BUILD/tsan" -DCMAKE_CXX_COMPILER=clang++ "${ONE_OFF[@]}" "${WITH_TESTS[@]}" -DGRIDCAST_OPTIMISE_PIXELS_ONLY=ON \
  -DCMAKE_CXX_FLAGS="-gline-tables-only -O1 -fsanitize=thread $FEW_TARGETS"
build "$BUILD/tsan" gridcast_cli gridcast_api_tests
TSAN_OPTIONS=atexit_sleep_ms=0 run_tests --test-dir "$BUILD/tsan" --output-on-failure --no-tests=error \
  -R '^(golden|Library|cli\.(batch|suite|results|review|compare|render)$)'
