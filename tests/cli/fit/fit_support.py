"""What the tests of `fit` share: a correct program that has nothing of gridcast's, and ways to fit it."""

from pathlib import Path

import pytest
from student import Program
from support import SANITIZED, result, run, save

ROWS = [
    "#########",
    "#.......#",
    "#..#....#",
    "#.......#",
    "#.#...#.#",
    "#.......#",
    "#....#..#",
    "#.......#",
    "#########",
]
POSE = [1.7, 3.5, 14]

# It sees three faces, one of them so near that it is taller than the screen.
CORRECT = Program(6, ROWS, POSE, POSE, [320, 240], 72, False, 260, 0, True, True, [0.5, 1, 0.5, 1], True, "none", None)
MAGENTA = (255, 0, 255)
slow = pytest.mark.skipif(SANITIZED, reason="each fit takes ten times as long, and one covers the code")


def fitted(program, *options, status=0, picture=None, quirks=()):
    """Every fit also checks that no quirk is named that the program does not have."""
    save("shot.png", program.draw() if picture is None else picture)
    report = result("fit", program.save(Path("level")), "shot.png", *options, status=status)
    assert [quirk["id"] for quirk in report["quirks"]] == list(quirks)
    return report


def ids(report):
    return {fault["id"] for fault in report["faults"]}


def painted(picture, *patches):
    for (x, y, width, height), color in patches:
        picture[y : y + height, x : x + width] = color
    return picture


def boxes(report):
    return [area["box"] for area in report["areas"]]


def hold_to_fitted_scene(picture, status):
    """Runs `test` on a program that draws the picture."""
    run("test", "--update")
    run("test", "--", "cp", Path(save("drawn.png", picture)).resolve(), "{out}", status=status)
