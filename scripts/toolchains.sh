#!/bin/bash
# Follows the manual for a system without apt, in a clone of the committed tree. So it builds with the
# newest compilers and libraries of conda-forge, with warnings as errors, and runs the tests there.
# Then it builds the wheel, from the folder and from a git URL, and tests it outside the checkout.
source "$(dirname "$0")/setup.sh"

require git:git libstb-dev:stb/stb_image.h
work=$BUILD/toolchains
rm -rf "$work"
git clone --quiet "$ROOT" "$work/tree"
unset GRIDCAST_BUILD GRIDCAST_ENVIRONMENT

# Debian's copy stands in for stb's repository, so that this needs nothing but package servers.
cp -r /usr/include/stb "$work/stb"
cd "$work/stb"
git init --quiet && git add . && git -c user.name=test -c user.email= commit --quiet --message stb
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$work/stb.insteadOf GIT_CONFIG_VALUE_0=https://github.com/nothings/stb

cd "$work/tree"
environment=$PWD/build/environment
bash -ec "$(commands_of docs/installing.md environment)" >/dev/null
micromamba install --yes --quiet --override-channels --channel conda-forge --prefix "$environment" clangxx
micromamba list --prefix "$environment" |
  awk '$1 ~ /^(gxx|clangxx|cmake|fmt|libhwy|cli11|nlohmann_json|gtest|ffmpeg|python|pybind11)$/ { print $1, $2 }'
for compiler in g++ clang++; do
  CI=true CXX=$compiler GRIDCAST_BUILD=$work/$compiler scripts/test.sh | grep -vE '^ +Start|Passed'
done

# test_wheel BIN: a new user's first steps and a pytest user's red run, with only what pip has put there.
test_wheel() (
  folder=$(mktemp -d) # In the checkout, pytest would take that for its root, and write among its goldens.
  trap 'rm -rf "$folder"' EXIT
  cd "$folder"
  export PATH=$1:/usr/bin:/bin
  "$ROOT/scripts/first_steps.sh" "$1/gridcast"
  # These tests are of the module as it works outside pytest.
  GRIDCAST=$1/gridcast python -B -m pytest -q -p no:cacheprovider -p no:gridcast.pytest_plugin \
    "$work/tree/tests/cli/api/test_python.py"
  printf '%s\n' 'import numpy' 'def test_new(golden_image): golden_image(numpy.zeros((4, 4, 3), "uint8"))' >test_new.py
  if python -m pytest >red.log; then exit 1; fi
  bash -ec "$(grep -m1 -o 'gridcast accept .*' red.log)"
  python -m pytest -q
)
bash -ec "$(commands_of docs/installing.md wheel)" >/dev/null
test_wheel "$environment/bin"

"$environment/bin/python" -m pip uninstall --quiet --yes gridcast
"$environment/bin/python" -m venv --system-site-packages "$work/venv"
micromamba run --prefix "$environment" "$work/venv/bin/python" -m pip install --quiet --no-build-isolation "git+file://$PWD"
test_wheel "$work/venv/bin"
