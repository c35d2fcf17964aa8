#!/bin/bash
# Tries report.html in Chromium. With SCREENSHOTS set to a folder, it saves pictures of the page there.
source "$(dirname "$0")/setup.sh"

require "${TEST_PACKAGES[@]}" chromium:chromium chromium-driver:chromedriver python3-selenium:selenium.py
build_program
GRIDCAST=$BUILD/gridcast PYTHONPATH=$ROOT/tests/cli \
  "$PYTHON" -B -m pytest -q -p no:cacheprovider "$ROOT/tests/browser"
