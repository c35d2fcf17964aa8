#!/bin/bash
# Installs what is missing, builds, and renders a frame and a short path into demo/.
source "$(dirname "$0")/setup.sh"

build_program
cd "$ROOT"
"$BUILD/gridcast" render examples/courtyard.json -o demo/courtyard.png
"$BUILD/gridcast" path examples/dungeon.json -o demo/dungeon --size 640x360 --set path.fps=10
echo "Look at demo/courtyard.png and demo/dungeon/. The program is ${BUILD#"$ROOT"/}/gridcast."
