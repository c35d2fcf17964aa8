# shellcheck shell=bash disable=SC2034
# Shared by the other scripts: installs what is missing, and builds.

set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${GRIDCAST_BUILD:-$ROOT/build}
CORES=$(nproc)

# Where an environment of environment.yml is, it takes the place of the system's packages.
ENVIRONMENT=${GRIDCAST_ENVIRONMENT:-$ROOT/build/environment}
PYTHON=/usr/bin/python3 # The one that has Debian's modules.
if [[ -d $ENVIRONMENT/conda-meta ]]; then
  export PATH=$ENVIRONMENT/bin:$PATH CMAKE_PREFIX_PATH=$ENVIRONMENT
  PYTHON=$ENVIRONMENT/bin/python3
fi

# Debian's name for a package, and a command, header, Python module or file that shows it is there.
BUILD_PACKAGES=(
  g++:g++ cmake:cmake ninja-build:ninja pkg-config:pkg-config
  libboost-dev:boost/beast/version.hpp
  libcli11-dev:CLI/CLI.hpp libdeflate-dev:libdeflate.h libfmt-dev:fmt/core.h
  libhwy-dev:hwy/highway.h liblzma-dev:lzma.h libpugixml-dev:pugixml.hpp
  libstb-dev:stb/stb_image.h libutfcpp-dev:utf8/checked.h libwebp-dev:webp/demux.h
  libzstd-dev:zstd.h nlohmann-json3-dev:nlohmann/json.hpp
)
TEST_PACKAGES=(
  libgtest-dev:gtest/gtest.h python3-pytest:pytest.py python3-numpy:numpy.py python3-pil:PIL.py
  python3-jsonschema:jsonschema.py python3-skimage:skimage.py ffmpeg:ffmpeg parallel:parallel
  pngcheck:pngcheck strace:strace curl:curl time:/usr/bin/time locales:/usr/share/i18n/locales/de_DE x11-common:/usr/share/X11/rgb.txt
  pybind11-dev:pybind11/pybind11.h python3-dev:/usr/bin/python3-config
  python3-pytest-xdist:xdist.py libosmesa6-dev:GL/osmesa.h git:git git-lfs:git-lfs
  python3-typing-extensions:typing_extensions.py
)
MINGW=x86_64-w64-mingw32
WINDOWS_PACKAGES=("g++-mingw-w64-x86-64-posix:$MINGW-g++-posix")

is_present() {
  case $1 in
    /*) [[ -e $1 ]] ;;
    *.h | *.hpp) [[ -e /usr/include/$1 || -e /usr/include/utf8cpp/$1 || -e /usr/local/include/$1 ]] ;;
    *.py) "$PYTHON" -c "import ${1%.py}" 2>/dev/null ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Debian 12 has the oldest versions that gridcast is known to build with.
are_new_enough() {
  local entry version
  for entry in g++:4:12 cmake:3.22 libhwy-dev:1.0.3 libfmt-dev:9; do
    version=$(LC_ALL=C apt-cache policy "${entry%%:*}" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    dpkg --compare-versions "${version:-0}" ge "${entry#*:}" || return
  done
}

# ask_for_environment REASON
ask_for_environment() {
  local folder
  folder=$(printf %q "$ENVIRONMENT")
  cat >&2 <<END
$1 This command takes all that gridcast needs from conda-forge and stb's repository,
without root. Run it, and then this script again:

  micromamba create -y -p $folder -f $(printf %q "$ROOT/environment.yml") &&
    git clone --depth 1 https://github.com/nothings/stb $folder/include/stb
END
  exit 2
}

# Installs Debian packages.
require() {
  local entry missing=()
  flock 9 # Scripts may run side by side, and apt cannot.
  for entry in "$@"; do
    is_present "${entry##*:}" || missing+=("${entry%:*}")
  done
  ((${#missing[@]} > 0)) || return 0
  command -v apt-get >/dev/null || ask_for_environment "This system has no apt."
  ((EUID == 0)) || command -v sudo >/dev/null ||
    ask_for_environment "Only root could run: apt-get install ${missing[*]}."$'\n'
  as_root apt-get update -qq
  are_new_enough || ask_for_environment "This system's packages are too old."
  echo "Installing with apt-get: ${missing[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
} 9<"$ROOT/scripts/setup.sh"

# The same, unless the environment has them.
require_for_build() {
  [[ -d $ENVIRONMENT/conda-meta ]] || require "$@"
}

# from_conda_forge FOLDER [ARGUMENT...]: creates an environment, unless it is there.
from_conda_forge() {
  [[ ! -d $1/conda-meta ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Please install micromamba. It is needed to get this from conda-forge: ${*:2}" >&2
    exit 2
  fi
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@" >&2
}

# Debian has no Gymnasium. It and what it needs besides numpy are pure Python, so they serve any
# interpreter. The tests look for them in test-modules, and are skipped without them.
provide_gymnasium() {
  local packages=$BUILD/gymnasium modules=$BUILD/test-modules name
  ! PYTHONPATH=$modules is_present gymnasium.py || return 0
  [[ -n ${CI:-} ]] || command -v micromamba >/dev/null || return 0
  from_conda_forge "$packages" --no-deps 'gymnasium>=1.1' cloudpickle farama-notifications || return
  mkdir -p "$modules"
  for name in gymnasium cloudpickle farama_notifications; do
    ln -sfn "$(find "$packages" -maxdepth 4 -type d -name "$name" ! -path "$packages" -print -quit)" "$modules/$name"
  done
  PYTHONPATH=$modules "$PYTHON" -c 'import gymnasium'
}

# A unity build takes half the time. The presets, which are for editing, rebuild file by file.
UNITY=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
ONE_OFF=("${UNITY[@]}" -DCMAKE_BUILD_TYPE=None -DGRIDCAST_BUILD_PYTHON=OFF)

WITH_TESTS=(-DGRIDCAST_BUILD_TESTS=ON -DPython_EXECUTABLE="$PYTHON")

# For builds that need no more than one vector target. Highway compiles its files once for each.
FEW_TARGETS="-DHWY_BROKEN_EMU128=1 -DHWY_BROKEN_TARGETS='(HWY_SSSE3|HWY_SSE4|HWY_AVX3)'"

# configure FOLDER [CMAKE OPTION...]
configure() {
  local generator=(-G Ninja)
  [[ ! -e $1/CMakeCache.txt ]] || generator=()
  cmake -S "$ROOT" -B "$@" "${generator[@]}" --log-level=WARNING >/dev/null
}

# build FOLDER [TARGET...]
build() {
  local targets=("${@:2}") log=$1/build.log
  echo "Building ${targets[*]:-all} in ${1#"$ROOT"/}" >&2
  if [[ -t 1 ]]; then log=/dev/stdout; fi
  cmake --build "$1" -j "$CORES" --target "${targets[@]:-all}" >"$log" && return
  [[ -t 1 ]] || grep -v '^\[' "$log" >&2
  return 1
}

build_program() {
  require_for_build "${BUILD_PACKAGES[@]}"
  if [[ ! -e $BUILD/CMakeCache.txt ]]; then configure "$BUILD" -DGRIDCAST_BUILD_TESTS=OFF "${UNITY[@]}"; fi
  build "$BUILD" gridcast_cli
}

build_portable() {
  configure "$BUILD/portable" "${UNITY[@]}" -DGRIDCAST_STATIC=ON
  build "$BUILD/portable"
}

configure_with_tests() {
  require_for_build "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  configure "$BUILD" "${WITH_TESTS[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DGRIDCAST_WARNINGS_AS_ERRORS="${CI:-OFF}" "${UNITY[@]}"
}

# commands_of PAGE NAME: prints that block of the manual, so that a script runs just what readers see.
commands_of() {
  sed -n "/^\`\`\`console $2\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/$1" | grep . || echo false
}
