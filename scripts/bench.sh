#!/bin/bash
# Runs the benchmark; keep the machine idle meanwhile. --only PART picks a part, and --help lists
# them. To include the peers, set ODIFF to odiff's native binary, and FPNGE to fpnge as a shared library.
source "$(dirname "$0")/setup.sh"

configure_with_tests
build "$BUILD" gridcast_cli gridcast_baseline gridcast_opengl gridcast_python
"$PYTHON" -B "$ROOT/tests/bench/bench.py" "$BUILD" "$@"
