#!/bin/bash
# package.sh [--quick]: builds the .tar.gz and the .deb into build/package. It proves, outside the checkout, that
# they run, and that a project can use gridcast through find_package and FetchContent. The last takes the
# committed tree. --quick leaves out the .tar.gz and FetchContent, which each compile everything again.
source "$(dirname "$0")/setup.sh"

[[ ${1:-} == --quick ]] || "$ROOT/scripts/portable.sh"

require git:git dpkg-dev:dpkg-shlibdeps file:file
configure_with_tests
build "$BUILD" gridcast_cli gridcast_library
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

rm -f "$BUILD"/package/gridcast_*.deb
cpack --config "$BUILD/CPackConfig.cmake" -B "$BUILD/package" >/dev/null
deb=$(ls "$BUILD"/package/gridcast_*.deb)
dpkg-deb --field "$deb" Depends | tee depends
for library in liblzma5 libzstd1 libdeflate0 libwebp7; do grep -q "$library" depends; done
apt-get install --simulate "$deb" >/dev/null
dpkg-deb --extract "$deb" root
for file in gridcast/scene.schema.json man/man1/gridcast.1 bash-completion/completions/gridcast; do
  test -s "root/usr/share/$file"
done

cp -r "$ROOT/tests/consumer" consumer
cd consumer
"$ROOT/scripts/first_steps.sh" "$work/root/usr/bin/gridcast"

consume() {
  cmake -S . -B "$@" -G Ninja --log-level=WARNING >/dev/null
  build "$1"
  ctest --test-dir "$1" --output-on-failure --no-tests=error | tee "$1/tests.log"
  grep -q 'out of 2$' "$1/tests.log"
}
consume installed -DCMAKE_PREFIX_PATH="$work/root/usr"
[[ ${1:-} != --quick ]] || exit 0
consume fetched "${ONE_OFF[@]}" -DCMAKE_CXX_FLAGS="$FEW_TARGETS" \
  -DGRIDCAST_URL="file://$ROOT" -DGRIDCAST_COMMIT="$(git -C "$ROOT" rev-parse HEAD)"
test ! -e fetched/_deps/gridcast-build/tests
if grep -A4 '^build CMakeFiles/render_test.dir/.*\.o:' fetched/build.ninja | grep -E 'fp-contract|-Wall|-O3'; then
  echo "gridcast changed its parent's flags" >&2
  exit 1
fi
