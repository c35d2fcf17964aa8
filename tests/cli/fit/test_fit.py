"""The conventions and faults that `fit` finds in a raycaster that shares nothing with gridcast."""

import sys
from dataclasses import replace

import numpy as np
import pytest
import student
from fit_support import CORRECT, fitted, hold_to_fitted_scene, ids, slow
from student import FAULTS, Program
from support import pixels, rendered, result, run, same


def test_a_correct_program_gets_its_conventions_and_no_fault():
    report = fitted(CORRECT, "-o", "scenes/fitted.json")
    assert report["explained"]
    assert report["faults"] == []
    assert report["pixels_before"] > 20_000
    assert report["pixels_after"] < 80
    assert (
        report["settings"].items()
        >= {"fov": 72, "wall_scale": 260, "side_shade": 0.5, "face_names": "view", "resolution": [320, 240]}.items()
    )
    assert report["settled"] is None
    assert "player" not in report["settings"]
    assert any("east faces" in note for note in report["unsettled"])
    rendered("scenes/fitted.json")
    assert (
        result("diff", "rendered.png", "shot.png", "--shift", 1, "--max-pixels", 80)["pixels"] == report["pixels_after"]
    )
    assert same(pixels(report["picture"])[-240:, :320], pixels("shot.png"))


@slow
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_named_and_the_fitted_scene_fails_until_it_is_fixed(fault):
    report = fitted(replace(CORRECT, faults=[fault]), "--set", "face_names=view", "-o", "scenes/room.json", status=1)
    assert report["explained"]
    assert ids(report) == {fault}
    assert report["faults"][0]["pixels"] > 200
    assert report["faults"][0]["advice"]
    run("test", "--update")
    command = "--", sys.executable, "-B", student.__file__, "level/level.json", "{out}"
    run("test", *command, fault, status=1)
    run("test", *command)


@slow
@pytest.mark.parametrize("seed, faces", [(6, ["north"]), (7, ["south", "west"])])
def test_only_the_faces_in_view_that_are_mirrored_are_named(seed, faces):
    assert fitted(replace(CORRECT, seed=seed, faults=["mirrored"]), status=1)["faults"][0]["faces"] == faces


@slow
@pytest.mark.parametrize("change, fault", [(np.fliplr, "mirrored"), (np.flipud, "upside-down")])
def test_a_whole_picture_that_is_turned_over_is_said_to_be(change, fault):
    (named,) = fitted(CORRECT, status=1, picture=change(CORRECT.draw()))["faults"]
    assert named["id"] == fault
    assert "faces" not in named
    assert "whole" in named["advice"]


@pytest.mark.sweep
@slow
@pytest.mark.parametrize("seed", sorted({*range(100, 118)} - {104, 112, 116}))
def test_exactly_the_planted_faults_are_named_with_random_conventions(seed):
    program = Program.random(seed, (320, 240)).plant(seed % 3)
    report = fitted(program, status=1 if program.faults else 0)
    assert report["explained"]
    assert ids(report) == set(program.faults)


@pytest.mark.sweep
@slow
@pytest.mark.parametrize("seed", [104, 116])
def test_no_fault_is_invented_where_the_search_finds_no_match(seed):
    report = fitted(Program.random(seed, (320, 240)).plant(2), status=1)
    assert not report["explained"]
    assert report["faults"] == []


@slow
def test_darkening_a_turned_floor_and_a_pose_that_is_off_are_found_together():
    program = replace(
        CORRECT, pose=[1.55, 3.7, 11], darkening="inverse", floor_turns=1, angular=True, whole_heights=False, sample=0.5
    )
    settings = fitted(program)["settings"]
    assert [settings["player"][key] for key in "xy"] == pytest.approx(program.pose[:2], abs=0.01)
    assert settings["player"]["heading"] == pytest.approx(11, abs=72 / 320)  # One column.
    assert (settings["projection"], settings["floor_flip"], settings["fog"]["curve"]) == (
        "angular",
        ["diagonal", "vertical"],
        "inverse",
    )
    assert settings["fog"]["end"] == pytest.approx(1 / 0.15, rel=0.05)
    assert settings["fog"]["floors"] is False


@slow
@pytest.mark.parametrize(
    "changes, fault, words",
    [
        ({"faults": ["wall-seam"]}, "wall-seam", "#000000"),
        ({"faults": ["curved-floor"], "floor_turns": 0}, "no-fisheye-fix", "Floors"),
        ({"faults": ["unpainted-ceiling-row"]}, "unpainted-edge", "top row"),
        ({"faults": ["texture-off-by-one"], "texels": 16}, "texture-off-by-one", "width - 1 - x"),
    ],
    ids=["a seam", "a curved floor", "a row without its ceiling", "a column too far"],
)
def test_a_slight_fault_is_named_and_fails_until_it_is_fixed(changes, fault, words):
    program = replace(CORRECT, **changes)
    report = fitted(program, "-o", "scenes/room.json", status=1)
    assert report["explained"]
    assert ids(report) == {fault}
    assert words in report["faults"][0]["advice"]
    hold_to_fitted_scene(program.draw(), status=1)
    hold_to_fitted_scene(replace(program, faults=[]).draw(), status=0)
