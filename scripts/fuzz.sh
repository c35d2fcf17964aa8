#!/bin/bash
# fuzz.sh [SECONDS] [TARGET...]: runs each libFuzzer target for so long (default: 600).
source "$(dirname "$0")/setup.sh"

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(scene pattern cub xpm tiled grid deflate)
folder=$BUILD/fuzz

require "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang:clang++ libclang-rt-dev:/usr/share/doc/libclang-rt-dev
configure "$folder" -DCMAKE_CXX_COMPILER=clang++ "${ONE_OFF[@]}" "${WITH_TESTS[@]}" \
  -DCMAKE_CXX_FLAGS="-gline-tables-only -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -DHWY_BROKEN_EMU128=1"
build "$folder" "${targets[@]/#/gridcast_fuzz_}"

fuzz() {
  local status=0
  mkdir -p "$folder/corpus/$1"
  # The seeds name files in their own folder.
  cd "$ROOT/tests/fuzz/seeds/files"
  setarch --addr-no-randomize "$folder/tests/gridcast_fuzz_$1" -max_total_time="$seconds" -max_len=4096 \
    -timeout=60 -rss_limit_mb=6000 -artifact_prefix="$folder/$1-" \
    "$folder/corpus/$1" "../$1" >"$folder/$1.log" 2>&1 || status=1
  echo "$1: $(tail -n 1 "$folder/$1.log")"
  return $status
}
export -f fuzz
export ROOT folder seconds
# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | xargs -P "$CORES" -n 1 bash -c 'fuzz "$0"'
