"""The scene keys that `fit` sets, against another raycaster and against arithmetic."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from fit_support import CORRECT
from student import FACES
from support import pixels, rendered, run, save, scene, write


def test_the_keys_of_conventions_draw_what_the_other_program_draws():
    program = replace(CORRECT, gains=[0.4, 0.9, 0.7, 0.55], floor_turns=2)
    level = json.loads(program.save(Path(".")).read_text())
    keys = {
        "fov": 72,
        "wall_scale": 260,
        "resolution": program.size,
        "sample_at": [0, 0],
        "wall_heights": "whole",
        "face_names": "view",
        "side_shade": 1,
        "face_gain": dict(zip(FACES, program.gains)),
        "shade_rounding": "down",
        "floor_flip": ["horizontal", "vertical"],
    }

    def share_wrong(members):
        return (rendered(write("keys.json", {**level, **members})) != program.draw()).any(axis=2).mean()

    least = share_wrong(keys)
    run("render", "keys.json", "--labels", "labels.npy")
    is_wall = np.load("labels.npy") == 3
    # `wall_heights` moves the texture, but not the row at which the wall ends.
    on_edge = (is_wall != np.roll(is_wall, 1, 0)) | (is_wall != np.roll(is_wall, -1, 0))
    assert ((pixels("rendered.png") != program.draw()).any(axis=2) & ~on_edge).mean() < 0.001
    assert [key for key in keys if key != "resolution" and share_wrong({**keys, key: None}) < 2 * least] == []


@pytest.mark.parametrize(
    "fog, left",
    [
        ({"curve": "inverse"}, 1 / 3),
        ({"curve": "inverse_square"}, 1 / 5),
        ({"curve": "exponential"}, 1 / 4),
        ({"most": 0.6}, 0.4),
        ({"curve": "inverse", "start": 0.5}, 1 / 4),
    ],
)
def test_each_fog_curve_leaves_its_share_two_ends_away(fog, left):
    picture = rendered(
        scene(textures=["#f0f0f0"] * 2, player={"x": 2, "y": 1.5}, fog={"end": 1, "floors": False, **fog})
    )
    assert picture[24, 32, 0] == pytest.approx(240 * left, abs=1)
    assert picture[47, 32, 0] == 0x70


def test_a_marching_ray_overshoots():
    marching = scene(player={"x": 2, "y": 1.5}, ray_step=0.3, wall_scale=21, projection="angular")
    assert json.loads(run("probe", marching, "--column", 32).stdout)["height"] == pytest.approx(10)


def test_texel_columns_round_by_their_rule():
    save("ramp.png", [[[n, n, n] for n in range(4)]])
    for rule, columns in [("down", "00112233"), ("nearest", "01122333"), ("from_edge", "00113300")]:
        filling = scene(
            textures=["ramp.png"] * 2, player={"x": 3.5, "y": 1.5}, fov=90, resolution=[8, 2], texel_columns=rule
        )
        assert "".join(map(str, rendered(filling)[0, :, 0])) == columns
