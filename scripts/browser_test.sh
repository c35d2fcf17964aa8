#!/bin/bash
# browser_test.sh [--firefox]: tries report.html and the pages of `view` and `review` in Chromium, or in Firefox.
# With SCREENSHOTS set to a folder, it saves pictures of them there.
source "$(dirname "$0")/setup.sh"

require "${TEST_PACKAGES[@]}" python3-selenium:selenium.py
if [[ ${1:-} == --firefox ]]; then
  require firefox-esr:firefox-esr
  from_conda_forge "$BUILD/geckodriver" geckodriver # Debian has none.
  export GRIDCAST_BROWSER=firefox PATH=$PATH:$BUILD/geckodriver/bin
else
  require chromium:chromium chromium-driver:chromedriver
fi
build_program
GRIDCAST=$BUILD/gridcast PYTHONPATH=$ROOT/tests/cli \
  "$PYTHON" -B -m pytest -q -p no:cacheprovider "$ROOT/tests/browser"
