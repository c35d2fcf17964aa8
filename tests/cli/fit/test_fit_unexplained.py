"""What `fit` still says of a screenshot that it cannot explain."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from fit_support import CORRECT, ROWS, fitted, slow
from support import run, save


@pytest.mark.sweep
@slow
@pytest.mark.parametrize(
    "other, has_outline",
    [
        (lambda: replace(CORRECT, rows=ROWS[::-1], pose=[6.5, 1.5, 100]).draw(), False),
        (lambda: replace(CORRECT, seed=9).draw(), True),
        (lambda: np.zeros((240, 320, 3)), False),
        (lambda: np.random.default_rng(1).integers(0, 256, (240, 320, 3)), False),
        (lambda: CORRECT.draw()[..., ::-1], True),
    ],
    ids=["another place", "other textures", "black", "noise", "red and blue exchanged"],
)
def test_a_picture_of_something_else_is_not_explained(other, has_outline):
    report = fitted(CORRECT, status=1, picture=other())
    assert not report["explained"]
    assert report["faults"] == []
    assert "test" not in report["settings"]
    assert report["areas"] == []
    assert report["settled"]["outline"] == has_outline


@slow
def test_a_wrong_floor_colour_is_pointed_out_and_one_that_the_scene_leaves_open_is_taken():
    picture = CORRECT.draw()
    picture[(picture == (0x5A, 0x46, 0x32)).all(axis=2)] = (10, 200, 10)
    report = fitted(CORRECT, status=1, picture=picture)
    assert report["settled"]["differing"] == ["floor"]
    assert report["settled"]["matching"] == ["north", "south", "west", "ceiling"]
    remarks = " ".join(report["remarks"])
    assert "of the floor differ, and are #0ac80a" in remarks
    assert "ceiling" not in remarks
    assert "faces" not in remarks
    assert fitted(CORRECT, "--set", "floor=null", picture=picture)["settings"]["floor"] == "#0ac80a"


@slow
def test_with_other_textures_the_outline_and_the_field_of_view_are_settled_and_the_colours_are_not():
    other = replace(CORRECT, seed=9, fov=84)
    text = run("fit", CORRECT.save(Path("level")), save("shot.png", other.draw()), status=1).stdout
    least, most = re.search(r"\nSettled: the outline of the walls fits.* between (\d+) and (\d+) deg", text).groups()
    assert 80 <= int(least) <= 84 <= int(most) <= 88
    assert int(least) <= float(re.search(r"fov: (.*)", text)[1]) <= int(most)
    assert "\nSettled: the colours of the floor and the ceiling.\n" in text
    assert "\nNot settled: the colours of the north faces, the south faces and the west faces.\n" in text


@slow
def test_the_outline_of_walls_that_bulge_is_not_settled():
    other = replace(CORRECT, seed=9, faults=["no-fisheye-fix"])
    report = fitted(CORRECT, status=1, picture=other.draw())
    assert report["settled"] == {"outline": False, "fov": None, "matching": [], "differing": []}
