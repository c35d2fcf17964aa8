#!/bin/bash
# Makes build/package/gridcast-VERSION-windows-x86_64.zip with mingw-w64, and checks that its program needs no DLL
# but those of Windows. The libraries come from Debian's sources, so this needs Debian.
source "$(dirname "$0")/setup.sh"

"$ROOT/scripts/windows_libraries.sh"
require zip:zip
libraries=$BUILD/windows-libraries
configure "$BUILD/windows" "${UNITY[@]}" -DGRIDCAST_STATIC=ON \
  --toolchain "$ROOT/cmake/WindowsToolchain.cmake" -DCMAKE_FIND_ROOT_PATH="$libraries" --no-warn-unused-cli
build "$BUILD/windows"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$BUILD/windows/CMakeCache.txt")
name=gridcast-$version-windows-x86_64
cmake --install "$BUILD/windows" --prefix "$name" --strip >/dev/null
rm -r "$name"/share/{man,bash-completion}

"$MINGW-objdump" --private-headers "$name/bin/gridcast.exe" | sed -n 's/^\tDLL Name: //p' >needed
grep -qix kernel32.dll needed
if grep -vixE '(kernel32|msvcrt|mswsock|ws2_32)\.dll' needed; then
  echo "gridcast.exe needs those DLLs, which are not known to be part of Windows" >&2
  exit 1
fi
"$MINGW-objdump" --disassemble --no-show-raw-insn "$name/bin/gridcast.exe" >code
grep -q '%ymm' code
if grep -m 5 -E 'vmov(dqa(32|64)?|ap[sd]) .*(\(.*%[yz]mm|%[yz]mm.*\()' code; then
  echo "gridcast.exe has those aligned moves of wide vectors, which can fault on the stack of Windows" >&2
  exit 1
fi

notices=$name/share/doc/gridcast/notices
cp -r "$libraries/notices" "$notices"
mkdir "$notices/common-licenses"
for licence in /usr/share/common-licenses/*; do
  if grep -qF "$licence" "$notices"/*.txt; then cp "$licence" "$notices/common-licenses"; fi
done

mkdir -p "$BUILD/package"
rm -f "$BUILD"/package/gridcast-*.zip
zip --quiet --recurse-paths -X "$BUILD/package/$name.zip" "$name"
echo "Made $BUILD/package/$name.zip"
