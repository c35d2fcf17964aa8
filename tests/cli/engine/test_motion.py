"""Routes through worlds with steps and solids."""

import json

import numpy as np
import pytest
from support import refused, run, write

HALL = ["#########", "#.......#", "#...?...#", "#.......#", "#########"]
CORRIDOR = ["#########", "#########", "#...?...#", "#########", "#########"]


def world(rows, entry, legend=(), via=((1.5, 2.5), (7.5, 2.5)), **members):
    return write("walk.json", {"map": rows, "legend": {"?": entry, **dict(legend)}, "resolution": [4, 4],
                               "path": {"route": {"via": via}}, **members})


def walked(scene):
    lines = run("path", scene, "-o", "all.npy", "--manifest", "-").stdout.splitlines()
    return np.array([[pose[key] for key in "xyz"] for pose in map(json.loads, lines)]).T


@pytest.mark.parametrize("entry, members", [
    ({"solids": [{"circle": [0.5, 0.5, 0.4]}]}, {}),
    ({}, {"sprites": [{"texture": 1, "x": 4.5, "y": 2.5, "width": 0.8, "solid": True}]}),
    ({"sprite": {"texture": 1, "width": 0.8, "solid": True}}, {}),
])
def test_a_route_goes_round_what_is_solid(entry, members):
    x, y, z = walked(world(HALL, entry, **members))
    assert 0.6 <= np.hypot(x - 4.5, y - 2.5).min() < 1
    assert (x[-1], y[-1]) == (7.5, 2.5)
    assert set(z) == {0.5}


def test_a_route_passes_through_other_sprites():
    assert set(walked(world(HALL, {"sprite": {"texture": 1}, "floor_height": 0}))[1]) == {2.5}


@pytest.mark.parametrize("entry, passes", [
    ({"floor_height": 1 / 3}, True), ({"floor_height": 0.34}, False), ({"floor_height": -1 / 3}, True),
    ({"floor_height": -0.34}, False),
    ({"solids": [{"top": 0.3}]}, True), ({"solids": [{"top": 0.4}]}, False),
    ({"ceiling_height": 0.6}, True), ({"ceiling_height": 0.45}, False),
    ({"solids": [{"panel": [[0.5, 0], [0.5, 1]], "base": 0.6}]}, True),
    ({"solids": [{"panel": [[0.5, 0], [0.5, 1]], "base": 0.45}]}, False),
    ({"solids": [{"box": [0, 0, 1, 0.45]}]}, True), ({"solids": [{"box": [0, 0, 1, 0.7]}]}, False),
    ({"solids": [{"panel": [[0.5, 0], [0.5, 1]], "see_through": True}]}, False),
    ({"door": 1, "ceiling_height": 0.8}, True),
], ids=str)
def test_a_route_takes_low_steps_and_needs_room(entry, passes):
    if passes:
        assert walked(world(CORRIDOR, entry))[0][-1] == 7.5
    else:
        assert "/path/route/via/1" in refused("check", world(CORRIDOR, entry))
        assert abs(walked(world(HALL, entry))[1] - 2.5).max() > 0.2


def test_the_eye_glides_up_stairs():
    legend = {symbol: {"floor_height": 0.25 * n, "ceiling_height": 3} for n, symbol in enumerate(".abc")}
    x, _, z = walked(world(["#########", "#########", "#..abccc#", "#########"], {}, legend))
    assert (z[0], z[-1]) == (0.5, 1.25)
    assert np.diff(z).min() >= -1e-12
    assert np.interp([3, 4, 5], x, z) == pytest.approx([0.625, 0.875, 1.125], abs=0.02)
    assert np.diff(z).max() < 0.02
    assert abs(np.diff(z, 2)).max() < 0.003


def test_a_route_passes_under_a_bridge_and_comes_back_over_it():
    legend = {symbol: {"floor_height": 0.25 * n} for n, symbol in enumerate("abcd", 1)}
    rows = ["#######", "#ddd###", "#..?..#", "#.#d#.#", "#.#cba#", "#######"]
    x, y, z = walked(world(rows, {"solids": [{"base": 0.9, "top": 1}]}, legend,
                           [[1.5, 3.5], [1.5, 1.5]], sky="#4080ff"))
    assert set(np.round(z[np.hypot(x - 3.5, y - 2.5) < 0.3], 1)) == {0.5, 1.5}
    assert z[-1] == 1.5


def test_keyframes_without_a_height_follow_the_floor():
    path = {"fps": 1, "keyframes": [{"time": 0, "x": 3.5, "y": 2.5}, {"time": 2, "x": 5.5}]}
    assert list(walked(world(CORRIDOR, {"floor_height": -0.25}, path=path))[2]) == [0.5, 0.25, 0.5]
