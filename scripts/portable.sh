#!/bin/bash
# Makes build/package/gridcast-VERSION-linux-MACHINE.tar.gz, whose program needs no other file, and
# checks it from a path with spaces. The notices come from dpkg, so this needs Debian or its like.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
build_portable
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

version=$("$BUILD/portable/gridcast" --version | sed -n 's/^gridcast //p')
name=gridcast-$version-linux-$(uname -m)
cmake --install "$BUILD/portable" --prefix "$name" --strip >/dev/null

notices=$name/share/doc/gridcast/notices
mkdir -p "$notices/common-licenses"
for package in libc6 libstdc++6 "${BUILD_PACKAGES[@]%%:*}"; do
  [[ $package == lib* || $package == *-dev ]] || continue
  cp "/usr/share/doc/$package/copyright" "$notices/${package%-dev}.txt"
  dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$package" >>"$notices/versions.txt"
done
for licence in /usr/share/common-licenses/*; do
  if grep -qF "$licence" "$notices"/*.txt; then cp "$licence" "$notices/common-licenses"; fi
done

mkdir -p "$BUILD/package"
rm -f "$BUILD"/package/gridcast-*.tar.gz
archive=$BUILD/package/$name.tar.gz
tar --create --gzip --owner=0 --group=0 --sort=name --file "$archive" "$name"

mkdir "a folder with spaces"
cd "a folder with spaces"
cp "$archive" .
bash -ec "$(commands_of docs/installing.md unpack)"
program=$PWD/gridcast/bin/gridcast
if readelf --program-headers --dynamic "$program" | grep -E 'INTERP|NEEDED'; then
  echo "The portable program needs other files" >&2
  exit 1
fi
"$ROOT/scripts/first_steps.sh" "$program"
"$PYTHON" -B "$ROOT/tests/pins/compare_builds.py" --quick "$program"
echo "Made $archive"
