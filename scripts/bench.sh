#!/bin/bash
# Runs the benchmark; keep the machine idle meanwhile. --only frames|comparing|scaling|features
# picks a part. The comparison with odiff needs ODIFF to name its native binary.
source "$(dirname "$0")/setup.sh"

configure_with_tests
build "$BUILD" gridcast_cli gridcast_baseline gridcast_through_stb
/usr/bin/python3 "$ROOT/tests/bench/bench.py" "$BUILD" "$@"
