#!/bin/bash
# Checks format, lint, the direction of includes, and the scripts.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" \
  clang-format:clang-format clang-tidy:clang-tidy cppcheck:cppcheck shellcheck:shellcheck \
  mypy:mypy.py eslint:eslint node-typescript:tsc
from_conda_forge "$BUILD/ruff" ruff
from_conda_forge "$BUILD/actionlint" actionlint
configure "$BUILD/tidy" "${WITH_TESTS[@]}" # For the files that it generates.
cd "$ROOT"

git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
shellcheck --external-sources --source-path=scripts scripts/*.sh .ci/run share/completion.bash
git ls-files -z '*.py' '*.pyi' | xargs -0 "$BUILD/ruff/bin/ruff" check --quiet --no-cache
"$PYTHON" -m mypy --strict --ignore-missing-imports --cache-dir "$BUILD/mypy" --no-error-summary \
  --allow-subclassing-any scripts examples apps/python/gridcast
"$PYTHON" scripts/check_includes.py
awk -v to="$BUILD/tidy/workflow" '/^```/ {on = $0 == "```yaml"; n += on; next} on {print > (to n ".yml")}' docs/*.md
"$BUILD/actionlint/bin/actionlint" .github/workflows/*.yml "$BUILD"/tidy/workflow*.yml
report=lib/testing/report/page view=lib/serve/view/page
NODE_PATH=/usr/share/nodejs eslint --format unix $report $view
check_script() { tsc --noEmit --allowJs --checkJs --strict --target es2020 --typeRoots $report "$@"; }
check_script $report/*.js
check_script $report/{dom,server,storage}.js $view/*.js

echo "cppcheck" >&2
cppcheck --quiet --error-exitcode=1 -j "$CORES" --std=c++20 --language=c++ --inline-suppr \
  --enable=warning,performance,portability -I lib -I include -I "$BUILD/tidy/embedded" \
  -DGRIDCAST_VERSION='"0"' -DHWY_ONCE=1 -DHWY_INLINE=inline -DHWY_RESTRICT= \
  -D'HWY_BEFORE_NAMESPACE()=' -D'HWY_AFTER_NAMESPACE()=' -D'PYBIND11_MODULE(name,it)=void name(Module& it)' lib apps

echo "clang-tidy" >&2
python_headers=$("$PYTHON" -c 'import sysconfig; print(sysconfig.get_path("include"))')

# Nearly all of its time goes on other people's headers, so it gets many files as one unit. If their
# private names clash, it gets each half on its own.
tidy() {
  local unit output
  unit=$(mktemp --tmpdir="$BUILD/tidy" --suffix=.cpp)
  printf '#include "%s"\n' "${@/#/$ROOT/}" >"$unit"
  output=$(clang-tidy --quiet --config-file=.clang-tidy "$unit" -- -std=c++20 \
    -I "$ROOT/lib" -I "$ROOT/include" -I "$ROOT/tests/unit" -I "$BUILD/tidy/embedded" \
    -isystem "$python_headers" -isystem /usr/include/stb -isystem /usr/include/utf8cpp \
    -DGRIDCAST_VERSION='"0"' -DGRIDCAST_SOURCE_DIR='"."' -DHWY_COMPILE_ONLY_STATIC -march=native 2>&1) && return
  if (($# > 1)) && [[ $output == *clang-diagnostic-error* ]]; then
    tidy "${@:1:$#/2}" && tidy "${@:$#/2+1}"
    return
  fi
  echo "$output"
  return 1
}
export -f tidy
export BUILD ROOT python_headers
# A line of files for each unit, the longest first. Programs and what Highway compiles stand alone.
# The files for Windows need its headers, so windows_test.sh gives them to clang-tidy.
{
  git grep -lE 'foreach_target|STB_IMAGE_IMPL' -- 'lib/*.cpp'
  git ls-files -- 'tests/fuzz/*.cpp' 'tests/bench/*.cpp'
} >"$BUILD/tidy/alone"
{
  git ls-files -- '*.cpp' ':!*/windows/*' | grep -vxFf "$BUILD/tidy/alone" |
    awk -F / '{unit = $1 "/" $2 ($2 == "unit" ? $3 : ""); files[unit] = files[unit] " " $0; ++count[unit]}
      END {for (unit in files) print count[unit] files[unit]}' | sort -rn | cut -d ' ' -f 2-
  cat "$BUILD/tidy/alone"
} | xargs -L 1 -P "$CORES" bash -c 'tidy "$@"' tidy
