#!/bin/sh
# first_steps.sh PROGRAM: does what a new user does, in the working folder. It needs only a shell.
set -eu

"$1" init
"$1" render scenes/room.json -o room.png
"$1" diff room.png golden/room.png
"$1" path scenes/room.json -o frames --size 160x120
"$1" test
status=0
"$1" test --fov 80 >/dev/null || status=$?
test $status = 1
