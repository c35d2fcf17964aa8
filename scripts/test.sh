#!/bin/bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest.
source "$(dirname "$0")/setup.sh"

configure_with_tests
provide_gymnasium || [[ -z ${CI:-} ]] # Only CI insists on it.
build "$BUILD"
[[ -n ${CI:-} ]] || set -- --exclude-regex '^cli\.sweeps$' "$@"
ctest --test-dir "$BUILD" -j "$CORES" --output-on-failure --no-tests=error "$@"
