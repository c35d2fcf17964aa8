"""What `fit` makes of parts of a screenshot that nothing explains."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from fit_support import CORRECT, MAGENTA, boxes, fitted, hold_to_fitted_scene, ids, painted, slow
from student import CEILING, FLOOR, Program
from support import pixels, run, same, save


def advised_options(report):
    return report["remarks"][0].split("add ")[1].split()


PATCHES = {
    "twelve columns of a wall": [((150, 100, 12, 40), CEILING)],
    "one column of a wall": [((150, 100, 1, 40), CEILING)],
    "a small square on a wall": [((150, 110, 4, 4), MAGENTA)],
    "on the floor": [((200, 215, 10, 10), CEILING)],
    "on the ceiling": [((200, 8, 30, 6), FLOOR)],
    "a faint one": [((200, 8, 10, 10), (0x78, 0xA0, 0xE0))],
    "in a corner": [((312, 232, 8, 8), MAGENTA)],
    "part of the first column": [((0, 60, 1, 50), MAGENTA)],
    "part of the last row": [((100, 239, 50, 1), MAGENTA)],
    "three": [((20, 90, 20, 20), MAGENTA), ((200, 220, 12, 12), MAGENTA), ((250, 4, 6, 6), FLOOR)],
}


@slow
@pytest.mark.parametrize("patches", PATCHES.values(), ids=PATCHES)
def test_an_unexplained_area_is_placed_and_fails_until_it_is_fixed_or_ignored(patches):
    picture = painted(CORRECT.draw(), *patches)
    report = fitted(CORRECT, "-o", "scenes/room.json", status=1, picture=picture)
    assert not report["explained"]
    assert report["faults"] == []
    with_margins = [
        (max(x - 2, 0), max(y - 2, 0), min(x + w + 2, 320), min(y + h + 2, 240)) for (x, y, w, h), _ in patches
    ]
    assert [(x, y, x + w, y + h) for x, y, w, h in boxes(report)] == with_margins
    hold_to_fitted_scene(picture, status=1)
    hold_to_fitted_scene(CORRECT.draw(), status=0)
    assert fitted(CORRECT, *advised_options(report), picture=picture)["areas"] == []


@slow
def test_a_frame_and_a_minimap_are_left_out_as_advised():
    window = np.full((280, 340, 3), 60)
    window[30:270, 10:330] = CORRECT.draw()
    window[40:100, 20:80] = (255, 0, 255)
    report = fitted(CORRECT, "--crop", "10,30,320,240", status=1, picture=window)
    assert not report["explained"]
    assert report["faults"] == []
    assert report["unsettled"] == []
    advised = advised_options(report)
    assert fitted(CORRECT, "--crop", "10,30,320,240", *advised, picture=window)["pixels_after"] < 80


@slow
def test_an_area_is_named_in_the_whole_screenshot_and_boxed_in_the_picture():
    window = np.full((280, 340, 3), 60)
    window[30:270, 10:330] = painted(CORRECT.draw(), ((200, 8, 20, 10), MAGENTA))
    words = ["fit", CORRECT.save(Path("level")), save("shot.png", window), "--crop", "10,30,320,240"]
    text = run(*words, status=1).stdout
    assert text.startswith("Not explained in 1 area. ")
    assert "200 pixels within 24 x 14 at (208, 36)\n" in text
    assert "add --ignore 208,36,24,14\n" in text
    is_black = (pixels("shot.fit.png")[-240:, -320:] == 0).all(axis=2)
    outline = painted(np.zeros((240, 320), bool), ((198, 6, 24, 14), True), ((199, 7, 22, 12), False))
    assert same(is_black, outline)
    assert run(*words, "--ignore", "208,36,24,14").stdout.startswith("Explained, with no fault. ")


@slow
def test_an_area_and_a_fault_are_both_named_and_each_fails_the_fitted_scene():
    square = (150, 110, 10, 10), MAGENTA
    bulging = replace(CORRECT, faults=["no-fisheye-fix"])
    report = fitted(bulging, "-o", "scenes/room.json", status=1, picture=painted(bulging.draw(), square))
    assert ids(report) == {"no-fisheye-fix"}
    assert boxes(report) == [[148, 108, 14, 14]]
    hold_to_fitted_scene(bulging.draw(), status=1)
    hold_to_fitted_scene(painted(CORRECT.draw(), square), status=1)
    hold_to_fitted_scene(CORRECT.draw(), status=0)


@slow
def test_a_patch_of_texture_that_has_slipped_by_two_rows_is_an_area():
    picture = CORRECT.draw()
    picture[100:140, 20:70] = picture[98:138, 20:70].copy()
    ((x, y, width, height),) = boxes(fitted(CORRECT, status=1, picture=picture))
    assert 16 <= x < x + width <= 74
    assert 96 <= y < y + height <= 144


@slow
def test_specks_all_over_the_picture_are_not_explained():
    picture = CORRECT.draw()
    picture[5::12, 5::12] = MAGENTA
    report = fitted(CORRECT, "-o", "scenes/room.json", status=1, picture=picture)
    assert report["areas"] == []
    assert report["remarks"][0].startswith("540 pixels are scattered")
    hold_to_fitted_scene(picture, status=1)


@pytest.mark.sweep
@slow
@pytest.mark.parametrize(
    "seed, size",
    [(30000, (320, 240)), (30041, (640, 480))],
    ids=["the first column", "the foot of a wall"],
)
def test_a_line_along_an_edge_is_no_area(seed, size):
    report = fitted(Program.random(seed, size))
    assert report["pixels_after"] > 200
    assert report["areas"] == []


@pytest.mark.sweep
@slow
def test_a_corner_that_is_two_columns_out_is_no_area():
    program = Program.random(30011)
    picture = program.draw()
    corner = (picture[0] == CEILING).all(axis=1).argmax()
    picture[:, corner : corner + 2] = picture[:, [corner - 1]]
    report = fitted(program, picture=picture)
    assert report["pixels_after"] > 200
    assert report["areas"] == []


@slow
def test_a_tall_wall_may_end_one_row_early():
    picture = CORRECT.draw()
    assert (picture[-1] != FLOOR).any(axis=1).sum() > 20
    picture[-1] = FLOOR
    assert fitted(CORRECT, picture=picture)["areas"] == []


@slow
def test_a_thin_frame_is_no_unpainted_edge():
    picture = CORRECT.draw()
    picture[[0, -1]] = picture[:, [0, -1]] = 0
    report = fitted(CORRECT, status=1, picture=picture)
    assert report["faults"] == []
    assert "--crop" in report["remarks"][0]
    assert fitted(CORRECT, "--crop", "1,1,318,238", picture=picture)["areas"] == []
