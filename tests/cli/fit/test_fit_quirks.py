"""Choices of a correct program that no scene key copies. `fitted` checks that they are not named when absent."""

from dataclasses import replace

import numpy as np
import pytest
from fit_support import CORRECT, boxes, fitted, hold_to_fitted_scene, painted, slow
from student import CEILING


@slow
def test_a_darkening_by_the_length_of_the_ray_is_found_and_the_limits_allow_for_it():
    program = replace(CORRECT, darkening="inverse", by_length=True)
    report = fitted(program, "-o", "scenes/room.json", quirks=["fog-by-ray-length"])
    assert report["settings"]["fog"]["end"] == pytest.approx(1 / 0.15, rel=0.1)
    hold_to_fitted_scene(program.draw(), status=0)
    hold_to_fitted_scene(replace(program, faults=["mirrored"]).draw(), status=1)


@slow
def test_a_light_that_spares_sprites_is_found_with_their_width():
    program = replace(CORRECT, lantern=1.5, gains=[1] * 4, sprite=[5.5, 4.2])
    settings = fitted(program, quirks=["shaded-sprites"])["settings"]
    assert settings["fog"]["curve"] == "inverse"
    assert [settings["fog"][key] for key in ("start", "end")] == pytest.approx([1.5, 3], rel=0.03)
    focal_length = 160 / np.tan(np.radians(36))
    assert settings["sprites"][0]["width"] == pytest.approx(260 / focal_length, rel=0.01)


@slow
def test_columns_that_are_rounded_in_another_way_are_explained_but_for_a_hole():
    program = replace(CORRECT, texels=512, centred=True)
    holed = painted(program.draw(), ((150, 110, 4, 4), CEILING))
    report = fitted(program, "-o", "scenes/room.json", status=1, picture=holed, quirks=["rounded-columns"])
    assert report["faults"] == []
    assert boxes(report) == [[148, 108, 8, 8]]
    hold_to_fitted_scene(program.draw(), status=0)


@slow
def test_an_enlarged_picture_is_fitted_at_its_own_size_and_an_area_is_placed_in_the_screenshot():
    holed = painted(CORRECT.draw(), ((150, 110, 4, 4), CEILING))
    report = fitted(CORRECT, status=1, picture=holed.repeat(2, 0).repeat(3, 1), quirks=["blocks"])
    assert "3 x 2" in report["quirks"][0]["note"]
    assert report["settings"].items() >= {"resolution": [320, 240], "fov": 72, "wall_scale": 260}.items()
    assert boxes(report) == [[3 * 148, 2 * 108, 3 * 8, 2 * 8]]


@slow
def test_edges_that_are_blended_from_row_to_row_are_explained():
    program = replace(CORRECT, texels=8, whole_heights=False, sample=0.5)
    finer = replace(program, size=[320, 4 * 240], scale=4 * 260).draw()
    fitted(program, picture=finer.reshape(240, 4, 320, 3).mean(axis=1).round(), quirks=["blended-edges"])
