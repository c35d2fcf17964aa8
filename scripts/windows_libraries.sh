#!/bin/bash
# Builds the libraries of gridcast.exe from Debian's sources, into build/windows-libraries. Of each it compiles only
# the part that gridcast calls. Delete that folder to take newer sources.
source "$(dirname "$0")/setup.sh"

require "${BUILD_PACKAGES[@]}" "${WINDOWS_PACKAGES[@]}" dpkg-dev:dpkg-source
prefix=$BUILD/windows-libraries
! cmp -s "$0" "$prefix/made-by" || exit 0
echo "Building the libraries in ${prefix#"$ROOT"/}" >&2
rm -rf "$prefix"
mkdir -p "$prefix"/{include,lib/pkgconfig,share/cmake,notices}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# An apt of our own takes sources from wherever the system takes its packages.
mkdir -p "$work"/{lists/partial,parts}
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
  sort -u >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update

# Enters the sources of a package, and notes their licence and version.
unpack() {
  mkdir "$work/$1"
  cd "$work/$1"
  if ! "${apt[@]}" source "$1" >/dev/null; then
    [[ -z ${CI:-} ]] || exit 1
    echo "Warning: taking $1 without its latest updates, which the mirror lacks. Do not publish this build." >&2
    "${apt[@]}" source "$1/$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" >/dev/null
  fi
  cd ./*/
  cp debian/copyright "$prefix/notices/$1.txt"
  echo "$1 $(dpkg-parsechangelog --show-field Version)" >>"$prefix/notices/versions.txt"
}

# archive NAME FLAGS SOURCE...: makes libNAME.a, and its file for pkg-config.
archive() {
  local name=$1 flags
  read -ra flags <<<"$2"
  printf '%s\n' "${@:3}" | xargs -P "$CORES" -I {} \
    "$MINGW-gcc-posix" -O2 -DNDEBUG -Wa,-muse-unaligned-vector-move "${flags[@]}" -c {} -o {}.o
  printf '%s.o\n' "${@:3}" | xargs "$MINGW-ar" qcs "$prefix/lib/lib${name#lib}.a"
  printf '%s\n' "Name: $name" "Description: $name" "Version: 0" "Libs: -L\${pcfiledir}/.. -l${name#lib}" \
    >"$prefix/lib/pkgconfig/$name.pc"
}

unpack libdeflate
archive libdeflate -I. lib/*.c lib/x86/*.c
cp libdeflate.h "$prefix/include"

unpack xz-utils
archive liblzma "-Isrc/common -Isrc/liblzma/api -Isrc/liblzma/common -DHAVE_STDBOOL_H -DHAVE_STDINT_H \
  -DHAVE_INTTYPES_H -DHAVE_IMMINTRIN_H -DHAVE_CPUID_H -DHAVE_USABLE_CLMUL -DHAVE_FUNC_ATTRIBUTE_CONSTRUCTOR" \
  src/liblzma/check/crc64_{fast,table}.c
cp -r src/liblzma/api/lzma{,.h} "$prefix/include"

unpack libzstd
archive libzstd -DZSTD_DISABLE_ASM lib/{common,decompress}/*.c
cp lib/zstd.h "$prefix/include"

unpack pugixml
archive pugixml "" src/pugixml.cpp
cp src/*.hpp "$prefix/include"

unpack libwebp
archive libwebp -I. src/{dec,dsp,enc,utils}/*.c sharpyuv/*.c
archive libwebpdemux -I. src/demux/*.c
cp -r src/webp "$prefix/include"

# Debian's own CMake files for fmt ask for its shared library.
unpack fmtlib
cmake -S . -B build -G Ninja --toolchain "$ROOT/cmake/WindowsToolchain.cmake" -DFMT_TEST=OFF -DFMT_DOC=OFF \
  -DCMAKE_INSTALL_PREFIX="$prefix" >/dev/null
build build install

# These are all headers. The compiler must not see the rest of /usr/include.
ln -s /usr/include/{boost,CLI,hwy,nlohmann,stb,utf8cpp} "$prefix/include"
cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
for package in libboost-dev libcli11-dev libhwy-dev libstb-dev libutfcpp-dev nlohmann-json3-dev \
  mingw-w64-common gcc-mingw-w64-base; do
  cp "/usr/share/doc/$package/copyright" "$prefix/notices/${package%-dev}.txt"
  dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$package" >>"$prefix/notices/versions.txt"
done
cp "$ROOT/scripts/windows_libraries.sh" "$prefix/made-by"
