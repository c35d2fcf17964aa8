#!/bin/bash
# windows_test.sh [COMMAND...]: unpacks the archive of windows.sh, lints the code for Windows, and runs the end-to-end
# tests against its program under Wine. With a command it runs only that, with `gridcast` and $GRIDCAST set up.
source "$(dirname "$0")/setup.sh"

"$ROOT/scripts/windows.sh"
build_program
require "${TEST_PACKAGES[@]}" wine64:/usr/lib/wine/wine64 wine:wineboot unzip:unzip clang-tidy:clang-tidy nodejs:node
from_conda_forge "$BUILD/powershell" powershell
work=$(mktemp -d)
export WINEPREFIX=$BUILD/wine WINEDEBUG=-all,err+virtual LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap '/usr/lib/wine/wineserver --kill; rm -rf "$work"' EXIT
cd "$ROOT"

unzip -q "$BUILD"/package/gridcast-*.zip -d "$work"
bin=$(echo "$work"/gridcast-*/bin)
for program in neighbour relay; do
  "$MINGW-g++-posix" -std=c++20 -Wall -Werror -municode -static "tests/windows/$program.cpp" -o "$bin/$program.exe"
done
for program in cp ffmpeg git python3 sh; do ln "$bin/relay.exe" "$bin/$program.exe"; done
ln -s "$PYTHON" "$bin/python3"
# With random addresses, about one start in 10,000 finds its heap on a page that Wine needs, and ends with status 1.
wine="setarch --addr-no-randomize /usr/lib/wine/wine64"
for program in gridcast neighbour; do
  printf '#!/bin/sh\nexec %s %q "$@"\n' "$wine" "$bin/$program.exe" >"$bin/$program"
  chmod +x "$bin/$program"
done

# Without a server that stays, each start takes seconds.
mkdir -p "$WINEPREFIX"
/usr/lib/wine/wineserver --persistent
$wine wineboot --init </dev/null &>/dev/null

export GRIDCAST=$bin/gridcast GRIDCAST_SYSTEM=Windows GRIDCAST_BUILD_PYTHON=OFF GRIDCAST_ON_LINUX=$BUILD/gridcast \
  GRIDCAST_RELAY_FOLDER=$work WINEPATH=Z:$bin PATH=$bin:$PATH:$BUILD/powershell/bin TMPDIR=/tmp
if (($# > 0)); then
  "$@"
  exit
fi

printf '#include "%s"\n' "$ROOT"/lib/base/system/windows/*.cpp >"$work/system.cpp"
headers=$("$MINGW-g++-posix" -print-file-name=include)/c++
clang-tidy --quiet --config-file=.clang-tidy "$work/system.cpp" "$ROOT"/tests/windows/*.cpp -- -std=c++20 \
  --target="$MINGW" -I "$ROOT/lib" -isystem "$BUILD/windows-libraries/include" \
  -nostdinc++ -isystem "$headers" -isystem "$headers/$MINGW"
(cd "$work" && "$ROOT/scripts/first_steps.sh" gridcast)
python3 -B -m pytest -q -p no:cacheprovider -n "$CORES" -m 'not sweep' tests/cli tests/pins tests/windows
