#!/bin/bash
# Checks format, lint, the direction of includes, and the scripts.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" \
  git:git clang-format:clang-format clang-tidy:run-clang-tidy cppcheck:cppcheck shellcheck:shellcheck \
  flake8:flake8.py mypy:mypy.py eslint:eslint node-typescript:tsc
# One unit for each module: nearly all of clang-tidy's time goes on other people's headers.
configure "$BUILD/tidy" "${ONE_OFF[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cd "$ROOT"

git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
shellcheck --external-sources --source-path=scripts scripts/*.sh .ci/run share/completion.bash
git ls-files -z '*.py' | xargs -0 /usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy --strict --ignore-missing-imports --cache-dir "$BUILD/mypy" --no-error-summary scripts
/usr/bin/python3 scripts/check_includes.py
NODE_PATH=/usr/share/nodejs eslint --format unix lib/report/page
tsc --noEmit --allowJs --checkJs --strict --target es2020 --typeRoots lib/report/page lib/report/page/*.js

echo "cppcheck" >&2
cppcheck --quiet --error-exitcode=1 -j "$CORES" --std=c++20 --language=c++ --inline-suppr \
  --enable=warning,performance,portability -I lib -I include -I "$BUILD/tidy/embedded" \
  -DGRIDCAST_VERSION='"0"' -DHWY_ONCE=1 -DHWY_INLINE=inline -DHWY_RESTRICT= \
  -D'HWY_BEFORE_NAMESPACE()=' -D'HWY_AFTER_NAMESPACE()=' lib apps

echo "clang-tidy" >&2
run-clang-tidy -quiet -j "$CORES" -p "$BUILD/tidy" >"$BUILD/tidy.log" 2>&1 || {
  grep -A3 -E 'error|warning:' "$BUILD/tidy.log"
  exit 1
}
clang-tidy --quiet tests/consumer/*.cpp -- -std=c++20 -I include 2>/dev/null
