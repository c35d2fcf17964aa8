"""Faces that coincide, walls that begin to slide, and the depth of the horizon."""

import numpy as np
import pytest
from support import rendered, run, same, write

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SKY = 0
WEDGE = {"polygon": [[0, 1], [1, 0], [1, 1]], "wall": "#ffffff"}
SIGN = {"panel": [[0.2, 0.8], [0.8, 0.2]], "base": 0.3, "top": 0.7, "wall": "#ff0000"}
GLASS = {**SIGN, "wall": "#ff000080", "see_through": True}
LENSES = [{}, {"projection": "angular"}, {"rays": 40}]


def room(entry, **members):
    return write("room.json", {
        "map": ["#####", "#...#", "#..P#", "#...#", "#####"], "legend": {"#": "#0000ff", "P": entry}, "side_shade": 1,
        "player": {"x": 1.7, "y": 1.5, "heading": 25}, "resolution": [320, 200], **members})


def moved(panel, by):
    return {**panel, "panel": (np.array(panel["panel"]) + by).tolist()}


@pytest.mark.parametrize("lens", LENSES)
@pytest.mark.parametrize("sign", [SIGN, GLASS], ids=["opaque", "glass"])
def test_a_sign_in_an_earlier_face_shows_as_if_it_were_just_before_it(sign, lens):
    flush = rendered(room({"solids": [WEDGE, sign]}, **lens))
    assert not same(flush, rendered(room({"solids": [WEDGE]}, **lens)))
    assert same(flush, rendered(room({"solids": [WEDGE, moved(sign, -1e-7)]}, **lens)))


@pytest.mark.parametrize("lens", LENSES)
@pytest.mark.parametrize("sign", [SIGN, GLASS], ids=["opaque", "glass"])
def test_a_later_face_hides_a_sign_in_it(sign, lens):
    assert same(rendered(room({"solids": [sign, WEDGE]}, **lens)), rendered(room({"solids": [WEDGE]}, **lens)))


def test_a_sign_just_before_a_later_face_shows():
    assert same(rendered(room({"solids": [moved(SIGN, -1e-6), WEDGE]})), rendered(room({"solids": [WEDGE, SIGN]})))


def test_of_two_panes_in_one_plane_the_later_is_on_top():
    panes = [{**GLASS, "wall": "#0000ffff"}, {**GLASS, "panel": [[0, 1], [1, 0]], "wall": "#ff0000ff"}]
    assert same(rendered(room({"solids": panes})), rendered(room({"solids": panes[1:]})))


@pytest.mark.parametrize("entry, x", [({"wall": "#ffffff"}, 0), ({"door": "#ffffff"}, 0.5)])
def test_a_sign_shows_on_the_wall_or_door_of_its_cell(entry, x):
    sign = {**SIGN, "panel": [[x, 0.25], [x, 0.75]]}
    line = rendered(room({**entry, "solids": [sign]}, map=["#####", "#..##", "#..P#", "#..##", "#####"], fov=90,
                         player={"x": 2 + x, "y": 2.5}, resolution=[64, 64]))[32]
    assert [tuple(pixel) for pixel in line[23:41]] == [WHITE, *[RED] * 16, WHITE]


@pytest.mark.parametrize("place", [[2, 2.5], [3.5, 1.2], [3.5, 3.8]])
def test_the_later_of_two_tops_shows_from_every_side(place):
    table = {"top": 0.2, "wall": "#ffffff"}
    cloth = {"box": [0.2, 0.2, 0.8, 0.8], "base": 0.1, "top": 0.2, "wall": "#ff0000"}
    player = {"x": place[0], "y": place[1], "z": 0.8, "look_at": [3.5, 2.5]}
    flush = rendered(room({"solids": [table, cloth]}, player=player))
    assert (flush == RED).all(axis=2).any()
    assert same(flush, rendered(room({"solids": [table, {**cloth, "top": 0.2 + 1e-9}]}, player=player)))


@pytest.mark.parametrize("floor", [0.5, -0.5, 0.25])
def test_a_wall_on_its_own_floor_keeps_its_texture_as_it_slides(floor):
    level = {"floor_height": floor, "ceiling_height": floor + 1}
    scene = write("push.json", {
        "map": ["######", "#uuXu#", "######"], "legend": {"#": "#808080", "u": level, "X": {"wall": 1, **level}},
        "textures": [{"gradient": "linear", "size": [1, 16], "colors": ["#000000", "#f00000"]}],
        "player": {"x": 2, "y": 1.5}, "fov": 90, "resolution": [32, 32],
        "path": {"poses": [{"pushes": {"3,1": [slide, 0]}} for slide in (0, 0.001, 1)]}})
    run("path", scene, "-o", "all.npy")
    still, nudged, slid = np.load("all.npy")[:, :, 16, 0]
    assert list(still[8:24]) == list(range(0, 256, 16))
    assert same(nudged, still)
    assert slid[12:20] == pytest.approx(np.arange(8, 256, 32), abs=8)


def test_a_wall_beside_a_door_takes_the_frame_with_it():
    scene = write("push.json", {
        "map": ["#####", "#.X.#", "#.D.#", "#####"], "side_shade": 1, "resolution": [32, 32],
        "legend": {"X": "#0000ff", "D": {"door": 1, "open": 1, "frame": "#ff0000"}},
        "player": {"x": 2.3, "y": 2.9, "heading": 270}, "path": {"poses": [{"pushes": {"2,1": [0.001, 0]}}]}})
    assert tuple(rendered(scene, "--frame", 0)[16, 16]) == RED


def depth_and_labels(members):
    rendered(write("far.json", members), "--depth", "depth.npy", "--labels", "labels.npy")
    return np.load("depth.npy"), np.load("labels.npy")


OPEN = {"map": ["..."], "player": {"x": 0.5, "y": 0.5}, "resolution": [8, 9], "fov": 90}


@pytest.mark.parametrize("members", [
    OPEN, {**OPEN, "sky": 1}, {**OPEN, "supersample": 3}, {**OPEN, "resolution": [8, 8], "sample_at": [0.5, 0]},
    {**OPEN, "projection": "angular", "fisheye": "none", "fov": 360},
    {"map": ["###", "#L#", "###"], "legend": {"L": {"wall": 1, "height": 0.1}},
     "player": {"x": 1.5, "y": 1.5, "z": 0.125}, "resolution": [16, 9], "wall_scale": 0.0001},
    {**OPEN, "sky": 1, "wall_scale": 1e12, "supersample": 63, "player": {"x": 0.5, "y": 0.5, "z": 1e12},
     "fisheye": "calibrated", "calibration_height": 1, "fov": 170}])
def test_only_the_sky_is_infinitely_far(members):
    depth, labels = depth_and_labels(members)
    assert same(~np.isfinite(depth), labels == SKY)


def test_the_floor_on_the_horizon_is_as_far_as_a_point_just_below_it():
    depth, _ = depth_and_labels(OPEN)
    assert list(depth[4]) == pytest.approx([0.5 * 4 / 2**-17] * 8)
