#!/bin/bash
# Runs the commands, scenes and CMake project of each earlier release's manual, with that release's own tests, against
# this build. It needs the whole git history.
source "$(dirname "$0")/setup.sh"

RELEASES=(1.0:0c952d6 1.1:4595c3a)

configure_with_tests
build "$BUILD" gridcast_cli gridcast_library gridcast_python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$BUILD" --prefix "$work/installed" >/dev/null

for release in "${RELEASES[@]}"; do
  echo "The manual of release ${release%:*}"
  tree=$work/${release%:*}
  git -C "$ROOT" archive --prefix="${release%:*}/" "${release#*:}" | tar -x -C "$work"
  GRIDCAST=$BUILD/gridcast PYTHONPATH=$BUILD/python "$PYTHON" -B -m pytest -q -p no:cacheprovider \
    "$tree/tests/cli/test_docs.py" -k 'commands_and_scenes or workflows'

  cd "$tree/tests/consumer"
  "$BUILD/gridcast" init
  cmake -S . -B build -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/installed" >/dev/null
  build build
  ctest --test-dir build --output-on-failure --no-tests=error
done
