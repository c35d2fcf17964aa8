"""Levels, solids, time and textures, against arithmetic.

The camera looks east from (1, 1.5).
A point d ahead, s to the right and at height h is at (32 + 32 s / d, 32 - 32 (h - 0.5) / d).
"""

import json

import numpy as np
import pytest
from support import pixels, rendered, run, same, save, write

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SKY, FLOOR, CEILING, WALL, DOOR, SPRITE = range(6)
LENSES = [{}, {"fisheye": "cosine"}, {"fisheye": "calibrated"}, {"fisheye": "none"}, {"projection": "angular"},
          {"rays": 16}, {"supersample": 2}]


def corridor(entry, **members):
    """The entry is that of cell (2, 1), which begins one unit ahead."""
    save("halves.png", [[RED, BLUE]])
    save("quarters.png", [[RED, GREEN, BLUE, WHITE]])
    return write("corridor.json", {
        "map": ["######", "#.?..#", "######"], "legend": {"?": entry}, "player": {"x": 1, "y": 1.5}, "fov": 90,
        "resolution": [64, 64], "textures": ["#808080", "halves.png", "quarters.png"], "side_shade": 1, **members})


def planes(scene, *options):
    picture = rendered(scene, "--depth", "depth.npy", "--labels", "labels.npy", "--ids", "ids.npy", *options)
    return picture, np.load("depth.npy"), np.load("labels.npy"), np.load("ids.npy")


def where(line, color):
    found = np.flatnonzero((line == color).all(axis=1))
    return (found[0], found[-1]) if found.size else None


def test_a_window_has_a_riser_below_and_above():
    picture, depth, labels, ids = planes(corridor(
        {"floor_height": 0.25, "ceiling_height": 0.75, "riser": "#ff0000", "floor": "#0000ff", "ceiling": "#00ff00"}))
    colors = [tuple(picture[row, 32]) for row in (16, 23, 24, 27, 36, 39, 40, 47)]
    assert colors == [RED, RED, GREEN, GREEN, BLUE, BLUE, RED, RED]
    assert list(labels[[20, 25, 32, 38, 44], 32]) == [WALL, CEILING, WALL, FLOOR, WALL]
    assert list(ids[[20, 25, 32, 38, 44], 32]) == [8, 8, 11, 8, 8]
    assert list(depth[[20, 38, 44], 32]) == pytest.approx([1, 8 / 6.5, 1])


def test_a_pit_shows_its_far_side_in_the_texture_of_the_floor_there():
    picture, depth, labels, _ = planes(corridor({"floor_height": -0.25, "floor": "#0000ff"}, floor="#00ff00"))
    assert where(picture[:, 32], BLUE) == (44, 47)
    assert list(labels[39:45, 32]) == [FLOOR, WALL, WALL, WALL, WALL, FLOOR]
    assert depth[42, 32] == 2
    assert tuple(picture[42, 32]) == GREEN


@pytest.mark.parametrize("lens", LENSES, ids=str)
def test_a_solid_that_fills_its_cell_is_a_wall(lens):
    view = {"player": {"x": 1.1, "y": 1.3, "heading": 12, "pitch": 5}, "fog": {"end": 6}, **lens}
    wall = planes(corridor({"wall": 3}, **view))
    for entry in ({"solids": [{"wall": 3}]}, {"solids": [{"polygon": [[0, 0], [0, 1], [1, 1], [1, 0]], "wall": 3}]}):
        assert all(map(same, planes(corridor(entry, **view)), wall))


def test_a_circle_is_as_wide_and_as_near_as_its_tangents_say():
    picture, depth, _, _ = planes(corridor({"solids": [{"circle": [0.5, 0.5, 0.3], "wall": "#ff0000"}]}))
    slope = (np.arange(64) + 0.5 - 32) / 32
    room = 1.5**2 - (1 + slope**2) * (1.5**2 - 0.3**2)
    assert same((picture[32] == RED).all(axis=1), room > 0)
    assert depth[32, room > 0] == pytest.approx((1.5 - np.sqrt(room[room > 0])) / (1 + slope[room > 0] ** 2))


@pytest.mark.parametrize("player", [{"x": 1, "y": 1.5}, {"x": 4, "y": 1.5, "heading": 180}])
@pytest.mark.parametrize("shape", [
    {"box": [0, 0.25, 1, 0.75]}, {"panel": [[0.5, 0], [0.5, 1]]}, {"panel": [[0.5, 1], [0.5, 0]]},
], ids=str)
def test_textures_read_from_left_to_right_and_keep_their_size(shape, player):
    line = rendered(corridor({"solids": [{**shape, "wall": 3}]}, player=player))[32]
    expected = [None, (24, 31), (32, 39), None] if "box" in shape else [(21, 26), (27, 31), (32, 36), (37, 42)]
    assert [where(line, color) for color in (RED, GREEN, BLUE, WHITE)] == expected


def test_a_texture_goes_round_a_circle_from_the_north():
    line = rendered(corridor({"solids": [{"circle": [0.5, 0.5, 1 / (2 * np.pi)], "wall": 3}]}))[32]
    assert (where(line, RED), where(line, GREEN)) == ((29, 31), (32, 34))


def test_side_shade_follows_the_normal():
    picture = rendered(corridor({"solids": [{"panel": [[0, 0], [1, 1]], "wall": "#c8c8c8"}]}, side_shade=0.5))
    assert tuple(picture[32, 32]) == (150, 150, 150)


def test_a_floating_solid_shows_its_top_or_its_underside():
    solid = {"wall": "#ff0000", "floor": "#0000ff", "ceiling": "#00ff00"}
    line = rendered(
        corridor({"solids": [{**solid, "base": 0.125, "top": 0.25}, {**solid, "base": 0.75, "top": 0.875}]}))[:, 32]
    assert (where(line, GREEN), where(line, BLUE), where(line, RED)) == ((24, 27), (36, 39), (20, 43))


def test_a_frame_covers_the_two_faces_beside_a_door():
    line = rendered(corridor({"door": "#0000ff", "open": 1, "frame": "#ff0000"}))[32]
    assert (where(line[:32], RED), where(line[32:], RED)) == ((16, 23), (8, 15))


@pytest.mark.parametrize("mirror_back, left", [(False, RED), (True, BLUE)])
def test_mirror_back_keeps_the_handle_on_one_edge(mirror_back, left):
    door = {"door": 2, "mirror_back": mirror_back}
    assert tuple(rendered(corridor(door))[32, 28]) == RED
    assert tuple(rendered(corridor(door, player={"x": 4, "y": 1.5, "heading": 180}))[32, 28]) == left


def test_a_wall_pushed_by_whole_cells_is_the_wall_of_that_cell():
    path = {"fps": 1, "keyframes": [{"time": 0}, {"time": 4, "pushes": {"2,1": [2, 0]}}]}
    scene = corridor({"wall": 3}, path=path)
    assert [planes(scene, "--frame", frame)[1][32, 32] for frame in range(5)] == [1, 1.5, 2, 2.5, 3]
    assert planes(scene, "--frame", 3)[3][32, 32] == 8
    assert same(rendered(scene, "--frame", 2), rendered(corridor({"wall": 3}, map=["######", "#..?.#", "######"])))


def test_the_eye_and_sprites_stand_on_the_floor_of_their_cell():
    raised = {"floor_height": 0.25, "ceiling_height": 1.25}
    sprite = {"texture": "#ff0000", "width": 0.5, "height": 0.5}
    listed = rendered(corridor({}, legend={".": raised, "?": raised}, sprites=[{**sprite, "x": 2, "y": 1.5}]))
    assert where(listed[:, 32], RED) == (32, 47)
    assert same(listed, rendered(corridor({}, legend={".": raised, "?": {**raised, "sprite": {**sprite, "x": 0}}})))


def test_probe_knows_solids():
    scene = corridor({"solids": [{"box": [0.25, 0.25, 0.75, 0.75], "wall": "#ff0000"}]})
    hit = json.loads(run("probe", scene, "--column", 32).stdout)
    assert (hit["cell"], hit["face"], hit["depth"], hit["kind"]) == ([2, 1], "west", 1.25, "wall")


def test_the_map_draws_a_solid_at_its_size():
    scene = corridor({"solids": [{"box": [0.25, 0.25, 0.75, 0.75], "wall": "#ff0000"}]})
    run("map", scene, "-o", "map.png")
    picture = pixels("map.png")
    rows, columns = np.nonzero((picture == RED).all(axis=2))
    cell = picture.shape[1] / 6
    bounds = [columns.min() / cell, columns.max() / cell, rows.min() / cell, rows.max() / cell]
    assert bounds == pytest.approx([2.25, 2.75, 1.25, 1.75], abs=0.04)


@pytest.mark.parametrize("time, color", [(0, RED), (0.49, RED), (0.5, GREEN), (1.2, BLUE), (1.5, RED), (-0.1, BLUE)])
def test_an_animation_shows_the_frame_of_its_time(time, color):
    reel = {"frames": ["#ff0000", "#00ff00", "#0000ff"], "fps": 2}
    picture = rendered(corridor({"wall": reel}, floor=reel, sky=reel, time=time))
    assert [tuple(picture[row, 32]) for row in (0, 32, 63)] == [color] * 3


def test_the_frames_of_a_path_have_their_own_times():
    scene = corridor({"wall": {"frames": ["#ff0000", "#00ff00"], "fps": 15}},
                     path={"fps": 30, "keyframes": [{"time": 0}, {"time": 20}]})
    run("path", scene, "-o", "all.npy")
    assert same(np.load("all.npy")[:, 32, 32, 1], np.arange(601) // 2 % 2 * 255)


@pytest.mark.parametrize("heading, color", [(180, RED), (136, RED), (134, GREEN), (90, GREEN), (0, BLUE), (270, WHITE)])
def test_a_sprite_shows_the_view_that_faces_the_camera(heading, color):
    guard = {"views": ["#ff0000", "#00ff00", "#0000ff", "#ffffff"], "x": 3, "y": 1.5, "name": "guard"}
    assert tuple(rendered(corridor({}, sprites=[{**guard, "heading": heading}]))[32, 32]) == color
    turned = corridor({}, sprites=[guard], path={"poses": [{"sprites": {"guard": {"heading": heading}}}]})
    assert tuple(rendered(turned, "--frame", 0)[32, 32]) == color


@pytest.mark.parametrize("filter", ["nearest", "smooth", "anisotropic", "crisp"])
def test_a_color_key_is_clear_and_leaves_no_fringe(filter):
    textures = ["#000000", {"file": "halves.png", "color_key": "#0000ff"}]
    sprites = [{"texture": 2, "x": 2, "y": 1.5}]
    picture = rendered(corridor({}, textures=textures, floor=1, ceiling=1, filter=filter, sprites=sprites))
    assert tuple(picture[32, 18]) == RED
    assert not picture[32, 44].any()
    assert not picture[..., 2].any()


def test_the_sky_fades_into_the_fog_from_the_horizon():
    picture = rendered(corridor({}, map=["..", ".."], sky="#000000", fog={"color": "#ffffff", "end": 9, "sky": 0.5}))
    height = (31.5 - np.arange(32)) / 32
    assert picture[:32, 32, 0] == pytest.approx(255 * np.maximum(0, 1 - height / 0.5), abs=1)


def test_anisotropic_is_nearer_than_smooth_to_the_mean_of_many_samples():
    scene = write("slanted.json", {
        "map": ["###", *["#.#"] * 8, "###"],
        "textures": [{"pattern": "brick", "size": 256}, {"pattern": "tiles", "size": 256}],
        "floor": 2, "ceiling": 2, "player": {"x": 1.5, "y": 1.2, "heading": 90}, "resolution": [320, 240]})
    truth = rendered(scene, "--set", "supersample=12").astype(float)
    error = {name: np.sqrt(np.mean((rendered(scene, "--set", f"filter={name}") - truth) ** 2))
             for name in ("smooth", "anisotropic")}
    assert error["anisotropic"] < 0.7 * error["smooth"], error


def test_anisotropic_is_smooth_where_nothing_is_slanted_or_far():
    assert same(*(rendered(corridor({"wall": 3}, filter=name))[16:48, 16:48] for name in ("smooth", "anisotropic")))
