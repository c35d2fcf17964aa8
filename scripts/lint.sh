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
# Nearly all of its time goes on other people's headers, so it gets one unit for each folder.
# Files that Highway compiles, and those with an entry point, must stand alone.
mapfile -t alone < <(git grep -lE 'foreach_target|^int main|LLVMFuzzerTestOneInput|PYBIND11_MODULE|STB_IMAGE_IMPL' -- '*.cpp')
python_headers=$("$PYTHON" -c 'import sysconfig; print(sysconfig.get_path("include"))')
{
  git ls-files -- '*.cpp' "${alone[@]/#/:!}" | xargs dirname | sort -u | while read -r folder; do
    unit=$BUILD/tidy/${folder//\//-}.cpp
    git ls-files -- ":(glob)$folder/*.cpp" "${alone[@]/#/:!}" | sed "s|.*|#include \"$ROOT/&\"|" >"$unit"
    echo "$unit"
  done
  printf '%s\n' "${alone[@]}"
} | xargs -d '\n' -P "$CORES" -I {} clang-tidy --quiet --config-file=.clang-tidy {} -- -std=c++20 \
  -I "$ROOT/lib" -I "$ROOT/include" -I "$ROOT/tests/unit" -I "$BUILD/tidy/embedded" \
  -isystem "$python_headers" -isystem /usr/include/stb -isystem /usr/include/utf8cpp \
  -DGRIDCAST_VERSION='"0"' -DGRIDCAST_SOURCE_DIR='"."' -DHWY_COMPILE_ONLY_STATIC -march=native 2>&1 |
  { grep -v 'warnings generated' || true; }
