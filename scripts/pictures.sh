#!/bin/bash
# Redraws the example sprites, and the pictures of the README and the manual.
source "$(dirname "$0")/setup.sh"

require "${TEST_PACKAGES[@]}" chromium:chromium chromium-driver:chromedriver python3-selenium:selenium.py
configure_with_tests
provide_gymnasium
build "$BUILD" gridcast_cli gridcast_python
cd "$ROOT"
gridcast=$BUILD/gridcast
images=docs/images

scripts/draw_sprites.py
"$gridcast" render examples/courtyard.json -o $images/courtyard.jpg --set supersample=3
"$gridcast" render examples/crypt.json -o $images/crypt.jpg --set supersample=3
"$gridcast" render examples/temple.json -o $images/temple.jpg --set supersample=3 --size 800x450
"$gridcast" render examples/dungeon.json -o $images/dungeon.jpg --set supersample=3
"$gridcast" render examples/maze.json -o $images/maze.jpg --set supersample=3 --frame 1105
"$gridcast" render scenes/textures/patterns.json -o $images/patterns.png --png small

scripts/draw_manual.py "$gridcast"
scripts/draw_overview.py "$gridcast" $images/overview.png
GRIDCAST=$gridcast PYTHONPATH=tests/cli:tests/browser "$PYTHON" -B scripts/draw_view.py $images/view.jpg

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
PYTHONPATH=$BUILD/python:$BUILD/test-modules "$PYTHON" -B examples/maze_env.py "$work/episode" 27
"$gridcast" path "$work/episode/scene.json" --poses "$work/episode/poses.jsonl" -o $images/episode.jpg \
  --sheet 7x2 --size 128x128 --set supersample=2
"$gridcast" import examples/raycaster/room.cub -o "$work/room.json"
cp examples/raycaster/raycaster.py "$work/bug.py"
sed 's|HEIGHT / length|HEIGHT / (length * math.cos(turn))|' "$work/bug.py" >"$work/fixed.py"
for state in bug fixed; do
  "$PYTHON" "$work/$state.py" examples/raycaster/room.cub "$work/shot.png"
  "$gridcast" fit "$work/room.json" "$work/shot.png" --picture $images/fit-$state.png || [[ $state == bug ]]
done
