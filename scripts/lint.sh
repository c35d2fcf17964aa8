#!/bin/bash
# Checks format, lint, the direction of includes, and the scripts.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" \
  git:git clang-format:clang-format clang-tidy:clang-tidy cppcheck:cppcheck shellcheck:shellcheck \
  flake8:flake8.py mypy:mypy.py eslint:eslint node-typescript:tsc
configure "$BUILD/tidy"  # For the files that it generates.
cd "$ROOT"

git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
shellcheck --external-sources --source-path=scripts scripts/*.sh .ci/run share/completion.bash
git ls-files -z '*.py' | xargs -0 /usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy --strict --ignore-missing-imports --cache-dir "$BUILD/mypy" --no-error-summary scripts examples/raycaster
/usr/bin/python3 scripts/check_includes.py
NODE_PATH=/usr/share/nodejs eslint --format unix lib/report/page
tsc --noEmit --allowJs --checkJs --strict --target es2020 --typeRoots lib/report/page lib/report/page/*.js

echo "cppcheck" >&2
cppcheck --quiet --error-exitcode=1 -j "$CORES" --std=c++20 --language=c++ --inline-suppr \
  --enable=warning,performance,portability -I lib -I include -I "$BUILD/tidy/embedded" \
  -DGRIDCAST_VERSION='"0"' -DHWY_ONCE=1 -DHWY_INLINE=inline -DHWY_RESTRICT= \
  -D'HWY_BEFORE_NAMESPACE()=' -D'HWY_AFTER_NAMESPACE()=' lib apps

echo "clang-tidy" >&2
# Nearly all of its time goes on other people's headers, so it gets few units, each of many files.
# Those that Highway compiles, and those with an entry point, must stand alone.
mapfile -t alone < <(git grep -lE 'foreach_target|^int main|LLVMFuzzerTestOneInput' -- '*.cpp')
unit() {
  git ls-files -- "${@:2}" "${alone[@]/#/:!}" | sed "s|.*|#include \"$ROOT/&\"|" >"$BUILD/tidy/$1.cpp"
  echo "$BUILD/tidy/$1.cpp"
}
{
  lower=(lib/{core,simd,system,image,draw,world,geometry,motion,render,deflate,codec,compare,text,output}/'*.cpp')
  unit upper 'lib/*.cpp' 'apps/*.cpp' "${lower[@]/#/:!}"
  unit lower "${lower[@]}"
  unit internal_tests 'tests/unit/*.cpp'
  unit public_tests 'tests/api/*.cpp' 'tests/consumer/*.cpp'
  printf '%s\n' "${alone[@]}"
} | xargs -d '\n' -P "$CORES" -I {} clang-tidy --quiet --config-file=.clang-tidy {} -- -std=c++20 \
  -I "$ROOT/lib" -I "$ROOT/include" -I "$BUILD/tidy/embedded" \
  -isystem /usr/include/stb -isystem /usr/include/utf8cpp \
  -DGRIDCAST_VERSION='"0"' -DGRIDCAST_SOURCE_DIR='"."' -DHWY_COMPILE_ONLY_STATIC -march=native 2>&1 |
  { grep -v 'warnings generated' || true; }
