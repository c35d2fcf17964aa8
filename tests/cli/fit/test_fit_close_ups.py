"""Views in which one wall is so near that `fit` can tell little."""

from dataclasses import replace

import numpy as np
import pytest
from fit_support import CORRECT, boxes, fitted, ids, slow
from student import Program
from support import rendered, result, save, scene


@slow
def test_an_integer_distance_that_one_flat_wall_hides_is_said_to_be_unsettled():
    program = Program.random(112, (320, 240)).plant(1)
    assert program.faults == ["integer-distance"]
    assert any("kept in an integer" in note for note in fitted(program)["unsettled"])


@slow
def test_one_flat_wall_is_said_to_settle_little_and_the_answer_is_always_the_same():
    facing = replace(CORRECT, pose=[1.5, 1.5, 180], stated_pose=[1.5, 1.5, 180], fov=66, scale=240)
    reports = [fitted(facing, "--threads", threads) for threads in (1, 3)]
    assert reports[0] == reports[1]
    assert any("one flat wall" in note for note in reports[0]["unsettled"])
    assert any("integer" in note for note in reports[0]["unsettled"])
    assert not any(
        words in note for note in fitted(CORRECT)["unsettled"] for words in ("one flat wall", "not clipped", "integer")
    )


@slow
@pytest.mark.parametrize(
    "seed", [2055, 3444], ids=["two flips undo each other", "a mirrored texture makes up for the pose"]
)
def test_a_correct_program_close_to_a_wall_gets_no_fault(seed):
    assert fitted(Program.random(seed))["faults"] == []


@pytest.mark.sweep
@slow
@pytest.mark.parametrize("seed", [1117, 1169, 3430, 4110, 4593, 4714, 4795, 4842])
def test_a_close_up_neither_invents_a_fault_nor_passes_on_a_near_match(seed):
    program = Program.random(seed).plant(seed % 3)
    report = fitted(program, status=1 if program.faults else (0, 1))
    assert ids(report) <= set(program.faults)
    assert report["explained"] or "further back" in report["unsettled"][-1]


@slow
def test_a_wide_texel_next_to_the_right_one_is_not_forgiven():
    program = Program.random(5477).plant(2)
    report = fitted(program, status=1)
    assert not report["explained"]
    assert report["faults"] == []


def close_up(texels):
    """A level whose view one wall of noise fills, and its picture."""
    save("noise.png", np.random.default_rng(1).integers(0, 256, (texels, texels, 3)))
    player = {"x": 1.5, "y": 1.5, "heading": 0}
    level = scene("close.json", map=["111", "1.1", "111"], textures=["noise.png"], player=player, resolution=[320, 240])
    return level, rendered(level).copy()


@slow
@pytest.mark.parametrize("texels, is_coarse", [(8, True), (256, False)])
def test_a_close_up_with_a_blemish_advises_stepping_back_only_if_it_is_coarse(texels, is_coarse):
    level, picture = close_up(texels)
    picture[100:120, 100:120] = 0
    report = result("fit", level, save("shot.png", picture), status=1)
    assert report["faults"] == []
    assert boxes(report) == [[98, 98, 24, 24]]
    assert any("further back" in note for note in report["unsettled"]) == is_coarse


@slow
def test_a_close_up_with_fine_detail_may_show_the_next_texel():
    level, picture = close_up(256)
    picture[100:140, 100:140] = picture[100:140, 102:142].copy()
    report = result("fit", level, save("shot.png", picture))
    assert report["pixels_after"] > 400
    assert report["areas"] == []


@slow
def test_of_two_faults_that_draw_the_same_close_up_neither_is_named():
    report = fitted(
        replace(CORRECT, pose=[1.3, 1.5, 195], stated_pose=[1.3, 1.5, 195], faults=["unclipped-texture"]), status=1
    )
    assert report["faults"] == []
    assert "unclipped-texture or integer-distance" in report["unsettled"][0]
