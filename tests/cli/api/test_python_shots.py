"""Shots in the Python module, against the command line and against arithmetic."""

import copy
import importlib
import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import ROOT, WITHOUT_MODULE, manifest, pixels, refused, run, same, write

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gridcast = importlib.import_module("gridcast")
Scene, Error = gridcast.Scene, gridcast.Error

FLOOR, WALL, DOOR, SPRITE = (gridcast.LABELS.index(name) for name in ("floor", "wall", "door", "sprite"))
CHANNELS = ("color", "depth", "labels", "ids")
HALL = {
    "map": ["########",
            "#..D...#",
            "#.####.#",
            "#..2.uu#",
            "########"],
    "legend": {"D": {"door": 3}, "u": {"floor_height": 0.25}},
    "floor": {"frames": [4, 5], "fps": 1},
    "sprites": [{"name": "imp", "views": [6, 7, 8], "x": 5.5, "y": 1.5, "width": 0.5, "solid": True}],
    "lights": [{"name": "lamp", "x": 2, "y": 1.5, "radius": 6}],
    "ambient": 0.5,
    "player": {"x": 1.5, "y": 1.5},
    "resolution": [32, 24],
}
# Each changes the picture.
CHANGES = [
    {"doors": {"3,1": 0.75}}, {"sprites": {"imp": {"x": 4.5}}}, {"sprites": {"0": {"heading": 120, "z": 0.1}}},
    {"lights": {"lamp": {"intensity": 0.3}}}, {"lights": {"0": {"x": 3}}}, {"sprites": {"imp": {"visible": False}}},
    {"time": 1}, {"fov": 100}, {"turn": 10}, {"pitch": 5}, {"y": 3.5, "look_at": [4, 3.5]},
    {"pushes": {"3,3": [0.5, 0]}}, {"x": 6.5, "bearing": 0}, {"sprites": {"imp": {"x": 6.5, "y": 2, "visible": True}}},
    {"z": 0.4}, {"y": 2.7}, {"reset": True},
]


def history():
    """The shot after each of the changes."""
    shot = Scene(HALL).shot()
    return [shot.update(change) or shot.copy() for change in CHANGES]


def replayed(lines, *options):
    write("poses.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    run("path", write("hall.json", HALL), "--poses", "poses.jsonl", "-o", "replay_%d.png", *options)
    return np.array([pixels(f"replay_{number}.png") for number in range(len(lines))])


def test_updates_show_what_the_same_poses_show_on_the_command_line():
    frames = gridcast.render_shots(history())["color"]
    assert [n for n in range(1, len(frames)) if same(frames[n], frames[n - 1])] == []
    assert same(frames, replayed([{"time": int(n >= 6), **change} for n, change in enumerate(CHANGES)]))


@pytest.mark.parametrize("options", [[], ["--stream"]], ids=str)
def test_dicts_replay_to_the_same_pixels_in_any_order(options):
    shots = history()
    shots = [*shots, *shots[::-1], *shots[::3], shots[0].scene.shot()]
    assert same(replayed([shot.to_dict() for shot in shots], *options), gridcast.render_shots(shots)["color"])


def test_the_manifest_of_replayed_dicts_replays_too():
    shots = history()[::-1]
    assert same(replayed(manifest(write("a.json", {**HALL, "path": {"poses": [shot.to_dict() for shot in shots]}}))),
                gridcast.render_shots(shots)["color"])


def test_a_dict_restores_a_shot():
    early, late = history()[1], history()[-2]
    late.update(early.to_dict())
    assert late.to_dict() == early.to_dict()


def test_a_frame_of_a_path_is_a_shot_that_replays():
    crypt = ROOT / "examples/crypt.json"
    scene = Scene.load(crypt, {"resolution": [32, 24]})
    frames = scene.frames[::97]
    shots = [scene.shot(frame=frame) for frame in frames]
    write("poses.jsonl", "".join(json.dumps(shot.to_dict()) + "\n" for shot in shots))
    run("path", crypt, "--size", "32x24", "--poses", "poses.jsonl", "-o", "replay.npy")
    expected = np.array([scene.render(frame=frame) for frame in frames])
    assert same([shot.render() for shot in shots], expected)
    assert same(np.load("replay.npy"), expected)


def test_three_numbers_stand_on_whatever_is_there():
    shot = Scene({**HALL, "legend": {**HALL["legend"], "D": {"solids": [{"top": 0.125}]}}}).shot()
    shot.pose = (5.5, 3.5, -90)
    assert shot.pose.tolist() == [5.5, 3.5, 270, 0.75, 0]
    shot.pose = (3.5, 1.5, 0)
    assert shot.pose[3] == 0.625
    shot.pose = np.array([1.5, 1.5, 0, 0.25, 5], np.float32)
    assert shot.pose.tolist() == [1.5, 1.5, 0, 0.25, 5]


def test_a_camera_can_stand_where_a_wall_was():
    shot = Scene(HALL).shot()
    shot.update({"pushes": {"3,3": [1, 0]}})
    shot.pose = (3.5, 3.5, 0)
    with pytest.raises(Error, match="the camera"):
        shot.update({"pushes": {"3,3": [0, 0]}})


def test_a_sprite_stands_on_the_floor_again_after_a_reset():
    changes = [{"x": 4.5, "y": 3.5, "sprites": {"imp": {"z": 0.5}}},
               {"reset": True, "sprites": {"imp": {"x": 6.5, "y": 3.5}}}]
    shot = Scene(HALL).shot()
    for change in changes:
        shot.update(change)
    assert shot.to_dict()["sprites"]["0"]["z"] == 0.25
    assert manifest(write("a.json", {**HALL, "path": {"poses": changes}}))[1]["sprites"]["0"]["z"] == 0.25


def test_a_wall_cannot_slide_into_a_sprite_but_a_sprite_that_went_into_one_replays():
    push, move = {"pushes": {"3,3": [1, 0]}}, {"sprites": {"imp": {"x": 4.5, "y": 3.5}}}
    shot = Scene(HALL).shot()
    shot.update(move)
    with pytest.raises(Error, match="solid sprite 0"):
        shot.update(push)
    assert "solid sprite 0" in refused("check", write("a.json", {**HALL, "path": {"poses": [move, push]}}))
    shots = [shot.scene.shot(), shot.scene.shot()]
    shots[1].update(push)
    shots[1].update(move)
    assert same(replayed([shot.to_dict() for shot in shots]), gridcast.render_shots(shots)["color"])


def test_a_door_cannot_close_behind_a_wall_that_slid_through_it():
    shot = Scene({"map": [".#D.."], "legend": {"D": {"door": 1}}, "player": {"x": 0.5, "y": 0.5}}).shot()
    shot.update({"doors": {"2,0": 1}, "pushes": {"1,0": [2, 0]}})
    with pytest.raises(Error, match="not open"):
        shot.update({"doors": {"2,0": 0}})


def test_values_and_keys_may_come_from_numpy():
    plain, from_numpy = Scene(HALL).shot(), Scene(HALL).shot()
    plain.update({"sprites": {"0": {"x": 4.5, "visible": False}}, "look_at": [2, 2]})
    from_numpy.update({"sprites": {np.int32(0): {"x": np.float32(4.5), "visible": np.False_}},
                       "look_at": np.array([2, 2])})
    assert from_numpy.to_dict() == plain.to_dict()


BAD_CHANGES = [
    ({"doors": {"3,1": 2}}, "/doors/3,1: found 2"), ({"doors": {"1,1": 1}}, "no door in cell (1, 1)"),
    ({"sprites": {"elf": {}}}, "no sprite has the name"), ({"sprites": {"imp": {"visible": 1}}}, "true or false"),
    ({"lights": {"lamp": {"radius": 1}}}, 'unknown key "radius"'), ({"pushes": {"3,3": [0, 1]}}, "cell (3, 4)"),
    ({"x": 0.5}, "inside the wall"), ({"z": 1}, "ceiling"), ({"fov": 180}, "/fov"), ({"track": [1, 1]}, "unknown key"),
    ({"heading": 0, "turn": 1}, "only one"), ({"reset": 1}, "true or false"),
]


@pytest.mark.parametrize("change, words", BAD_CHANGES, ids=str)
def test_a_bad_change_is_refused_alike_in_a_file_a_stream_and_a_shot(change, words):
    with pytest.raises(Error) as raised:
        Scene(HALL).shot().update(change)
    assert words in str(raised.value)
    command = "path", write("hall.json", HALL), "--poses", write("poses.jsonl", change), "-o", "frames"
    assert words in refused(*command)
    assert words in refused(*command, "--stream")


@pytest.mark.parametrize("change", [change for change, _ in BAD_CHANGES], ids=str)
def test_a_bad_update_changes_nothing(change):
    shot = history()[3]
    before = shot.to_dict()
    with pytest.raises(Error):
        shot.update({"time": 9, "y": 1.25, "doors": {"3,1": 0.1}, "lights": {"lamp": {"z": 0.9}}, **change})
    assert shot.to_dict() == before


def holding_itself():
    changes = {}
    changes["data"] = changes
    return changes


@pytest.mark.parametrize("call, words", [
    (lambda shot: shot.update({"sprites": {"imp": {"x": math.nan}}}), "/sprites/imp/x: found nan"),
    (lambda shot: shot.update({"doors": {(3, 1): 1}}), "/doors: found a key of the type tuple"),
    (lambda shot: shot.update({"x": 1j}), "/x: complex is no part of JSON"),
    (lambda shot: shot.update({"data": "\udcff"}), "UTF-8"),
    (lambda shot: shot.update(holding_itself()), "holds itself"),
    (lambda shot: shot.update([1.5, 1.5, 0]), "expected a pose"),
    (lambda shot: setattr(shot, "pose", (0.5, 0.5, 0)), "inside the wall"),
    (lambda shot: setattr(shot, "pose", (1.5, 1.5)), "3 or 5"),
    (lambda shot: shot.render_map((0, 10)), "size"),
    (lambda shot: shot.render_map((1, 2, 3)), "size"),
    (lambda shot: shot.scene.shot(frame=3), 'no "path"'),
    (lambda shot: shot.scene.route((1.5, 1.5), (math.inf, 1)), "inf"),
    (lambda shot: gridcast.render_shots(shot), "a list of shots"),
    (lambda shot: gridcast.render_shots([shot, None]), "row 1: found NoneType"),
    (lambda shot: gridcast.render_shots([shot, Scene(HALL, {"resolution": [24, 32]}).shot()]), "row 1"),
    (lambda shot: gridcast.move_shots([shot], [[1, 0, 0]] * 2), "2 rows for 1 shots"),
    (lambda shot: gridcast.move_shots([shot, shot], [[1, 0, 0], [math.nan, 0, 0]]), "row 1: found nan"),
    (lambda shot: gridcast.move_shots([shot], [[1, 0, 0]], radius=-1), "radius"),
])
def test_bad_input_raises_an_error_and_leaves_the_shot(call, words):
    shot = Scene(HALL).shot()
    with pytest.raises(Error) as raised:
        call(shot)
    assert words in str(raised.value)
    assert shot.to_dict() == shot.scene.shot().to_dict()


@pytest.mark.parametrize("duplicate", [gridcast.Shot.copy, copy.copy, copy.deepcopy,
                                       lambda shot: pickle.loads(pickle.dumps(shot))])
def test_a_copy_is_the_same_and_changes_on_its_own(duplicate):
    shot = history()[-2]
    twin, frame = duplicate(shot), shot.render()
    shot.update(history()[0].to_dict())
    assert same(twin.render(), frame)


@pytest.mark.parametrize("start", range(len(CHANGES) - 1))
def test_a_pickled_shot_takes_later_changes_as_the_original_does(start):
    shot = pickle.loads(pickle.dumps(history()[start]))
    for change in CHANGES[start + 1:-1]:
        shot.update(change)
    assert shot.to_dict() == history()[-2].to_dict()


def test_shots_in_one_pickle_share_their_scene():
    first, second = pickle.loads(pickle.dumps(history()[:2]))
    assert first.scene is second.scene


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_may_mix_scenes(threads):
    scenes = [Scene(HALL, {"seed": seed, "player.heading": 30 * seed}) for seed in range(3)] * 2
    ids = np.zeros((6, 24, 32), np.int32)
    batch = gridcast.render_shots((scene.shot() for scene in scenes), CHANNELS, threads, out={"ids": ids})
    assert batch["ids"] is ids
    for name in CHANNELS:
        assert same(batch[name], [scene.render_batch([scene.pose], name)[name][0] for scene in scenes]), name


def test_no_shots_give_no_rows():
    assert len(gridcast.render_shots([])["color"]) == 0
    assert len(gridcast.move_shots([], [])["labels"]) == 0


@pytest.mark.parametrize("change, stop, label, touched", [
    ({}, 3.3, DOOR, 11),
    ({"doors": {"3,1": 1}}, 5.05, SPRITE, 0),
    ({"doors": {"3,1": 1}, "sprites": {"imp": {"x": 4.5}}}, 4.05, SPRITE, 0),
    ({"doors": {"3,1": 1}, "sprites": {"imp": {"visible": False}}}, 6.8, WALL, 15),
    ({"y": 3.5}, 2.8, WALL, 27),
    ({"y": 3.5, "pushes": {"3,3": [0.5, 0]}}, 3.3, WALL, 27),
], ids=str)
def test_a_step_stops_at_the_world_as_the_shot_has_it(change, stop, label, touched):
    shot = Scene(HALL).shot()
    shot.update(change)
    contacts = gridcast.move_shots([shot], [(9, 0, 0)])
    assert shot.pose[0] == pytest.approx(stop)
    assert (contacts["labels"].tolist(), contacts["ids"].tolist()) == ([label], [touched])


def test_a_free_step_has_no_contact():
    contacts = gridcast.move_shots([Scene(HALL).shot()], [(1, 0, 0)])
    assert {name: (array.tolist(), array.dtype) for name, array in contacts.items()} == {
        "labels": ([0], np.uint8), "ids": ([-1], np.int32)}


def test_unchanged_shots_move_as_poses_do():
    scene = Scene(HALL)
    shots, poses = [scene.shot() for _ in range(20)], np.tile(scene.pose, (20, 1))
    for steps in np.random.default_rng(1).normal(0, 1, (30, 20, 3)) * [1, 0.5, 90]:
        gridcast.move_shots(shots, steps, 0.3)
        poses = scene.move(poses, steps, 0.3)
    assert same([shot.pose for shot in shots], poses)


def test_a_shot_that_is_listed_twice_takes_both_steps():
    shot = Scene(HALL).shot()
    gridcast.move_shots([shot, shot], [(0.25, 0, 0), (0.5, 0, 0)])
    assert shot.pose[0] == 2.25


def play(shot):
    frames = []
    for change in CHANGES[:8] * 10:
        shot.update(change)
        gridcast.move_shots([shot], [(0, 0, 1)])
        frames += [shot.render(), *gridcast.render_shots([shot], threads=2)["color"]]
    return frames


def test_threads_may_use_different_shots_of_one_scene():
    scene = Scene(HALL)
    expected = play(scene.shot())
    with ThreadPoolExecutor(4) as pool:
        assert all(same(frames, expected) for frames in pool.map(play, [scene.shot() for _ in range(4)]))


def test_threads_may_share_a_shot():
    shot = Scene(HALL).shot()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, [shot] * 4))
    assert shot.pose[2] == 4 * 80


@pytest.mark.parametrize("size, options", [
    (None, []), ((200, 90), ["--map-size", "200x90"]), (120, ["--map-size", "120x120"])], ids=str)
def test_the_view_from_above_is_that_of_the_command_line(size, options):
    file = write("hall.json", {**HALL, "path": {"poses": CHANGES[:12]}})
    run("map", file, "--frame", 11, "-o", "map.png", *options)
    assert same(Scene.load(file).shot(11).render_map(size), pixels("map.png"))


@pytest.mark.parametrize("settings", [{}, {"wall_scale": 20, "supersample": 2}, {"fisheye": "none"}], ids=str)
def test_intrinsics_are_those_of_the_manifest(settings):
    file = write("hall.json", {**HALL, **settings, "path": {"poses": [{"fov": 80, "pitch": 10}]}})
    assert Scene.load(file).shot(0).intrinsics == manifest(file)[0]["intrinsics"]


def test_the_grid_labels_each_cell():
    labels = {"#": WALL, "2": WALL, "D": DOOR, ".": FLOOR, "u": FLOOR}
    grid = Scene(HALL).grid
    assert grid.tolist() == [[labels[symbol] for symbol in row] for row in HALL["map"]]
    assert grid.dtype == np.uint8


BEND = {"map": ["#####", "#.D.#", "###.#", "#.#.#", "#####"], "legend": {"D": {"door": 1}}, "cell_size": [2, 1],
        "player": {"x": 3, "y": 1.5}}


def test_a_route_has_its_corners_in_world_units():
    scene = Scene(BEND)
    assert scene.route(scene.pose, (7, 3.5)).tolist() == [[3, 1.5], [7, 1.5], [7, 3.5]]


@pytest.mark.parametrize("start, goal", [
    ((3, 1.5), (3, 3.5)), ((3, 1.5), (1, 1)), ((1, 1), (3, 1.5)), ((3, 1.5), (-5, 1e9)), ((1e9, 1), (3, 1.5))], ids=str)
@pytest.mark.parametrize("sprites", [[], [{"texture": 1, "x": 1, "y": 1, "solid": True}]], ids=["bare", "solid"])
def test_there_is_no_route_to_a_closed_room_a_wall_or_the_outside(start, goal, sprites):
    assert Scene({**BEND, "sprites": sprites}).route(start, goal) is None


def test_a_route_goes_round_a_solid_sprite():
    yard = {"map": ["....."] * 3, "sprites": [{"texture": 1, "x": 2.5, "y": 1.5, "solid": True}],
            "player": {"x": 0.5, "y": 1.5}}
    corners = Scene(yard).route((0.5, 1.5), (4.5, 1.5))
    points = np.concatenate([np.linspace(start, end) for start, end in zip(corners, corners[1:])])
    assert np.hypot(*(points - (2.5, 1.5)).T).min() > 0.69
