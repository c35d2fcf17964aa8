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

test_wheel() (
  cd "$work"
  GRIDCAST=$work/g++/gridcast "$1" -c 'import gridcast; print("The wheel is in", gridcast.__path__[0])'
  GRIDCAST=$work/g++/gridcast "$1" -B -m pytest -q -p no:cacheprovider tree/tests/cli/api/test_python.py
)
bash -ec "$(commands_of docs/python.md wheel)" >/dev/null
test_wheel "$environment/bin/python"

"$environment/bin/python" -m pip uninstall --quiet --yes gridcast
"$environment/bin/python" -m venv --system-site-packages "$work/venv"
micromamba run --prefix "$environment" "$work/venv/bin/python" -m pip install --quiet --no-build-isolation "git+file://$PWD"
test_wheel "$work/venv/bin/python"
