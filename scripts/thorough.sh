#!/bin/bash
# thorough.sh [SECONDS]: the checks that are too slow for CI. Run it before a release, and whenever
# the arithmetic of pixels changes. Each fuzzer runs for so long (default: 120).
set -euo pipefail
cd "$(dirname "$0")"

./sanitize.sh
./package.sh
./earlier_manuals.sh
./browser_test.sh --firefox
./identical.sh
./windows_test.sh
./toolchains.sh
./other_systems.sh
./fuzz.sh "${1:-120}"
