#!/bin/bash
# Runs the benchmark; keep the machine idle meanwhile. --only PART picks a part, and --help lists
# them. To include the peers, set ODIFF to odiff's native binary, and FPNGE to fpnge as a shared library.
source "$(dirname "$0")/setup.sh"

configure_with_tests
build "$BUILD" gridcast_cli gridcast_baseline gridcast_render_from gridcast_python
build_portable

# The yardstick is the first release, from this repository's history.
release=$BUILD/release-1
if [[ ! -x $release/build/gridcast ]]; then
  require git:git libisal-dev:isa-l/igzip_lib.h libtbb-dev:tbb/tbb.h
  mkdir -p "$release"
  git -C "$ROOT" archive 0c952d6 | tar -x -C "$release"
  ROOT=$release configure "$release/build" -DGRIDCAST_BUILD_TESTS=OFF
  build "$release/build"
fi
"$PYTHON" -B "$ROOT/tests/bench/bench.py" "$BUILD" "$release/build/gridcast" "$@"
