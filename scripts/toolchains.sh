#!/bin/bash
# Builds with the newest compilers and libraries of conda-forge, with warnings as errors, and runs the
# tests there. Then it builds the wheel from the committed tree, and tests that outside the checkout.
source "$(dirname "$0")/setup.sh"

require git:git libstb-dev:stb/stb_image.h
newest=$BUILD/newest
from_conda_forge "$newest/environment" --file "$ROOT/environment.yml"
micromamba install --yes --quiet --override-channels --channel conda-forge --prefix "$newest/environment" clangxx
cp -rn /usr/include/stb "$newest/environment/include"
micromamba list --prefix "$newest/environment" |
  awk '$1 ~ /^(gxx|clangxx|cmake|fmt|libhwy|cli11|nlohmann_json|gtest|ffmpeg|python|pybind11)$/ { print $1, $2 }'

for compiler in g++ clang++; do
  CI=true CXX=$compiler GRIDCAST_ENVIRONMENT=$newest/environment GRIDCAST_BUILD=$newest/$compiler \
    "$ROOT/scripts/test.sh" | grep -vE '^ +Start|Passed'
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH=$newest/environment/bin:$PATH
python3 -m venv --system-site-packages clean
CMAKE_PREFIX_PATH=$newest/environment clean/bin/python -m pip install --quiet --no-index --no-build-isolation "git+file://$ROOT"
clean/bin/python -c 'import gridcast, gymnasium; print("The wheel is at", gridcast.__file__)'
GRIDCAST=$newest/g++/gridcast clean/bin/python -B -m pytest -q -p no:cacheprovider "$ROOT/tests/cli/test_python.py"
