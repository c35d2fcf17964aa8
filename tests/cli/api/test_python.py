"""The Python module, against the command line and against arithmetic."""

import importlib
import json
import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from support import (
    ROOM, ROOT, WITHOUT_MODULE, manifest, pixels, refused, rendered, run, same, save, scene, spin, write,
)

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gridcast = importlib.import_module("gridcast")
Scene, Error = gridcast.Scene, gridcast.Error

POSES = np.array([[1.5, 1.5, 0], [2.25, 2.5, 200], [3.5, 1.25, -45]])
CHANNELS = ("color", "depth", "labels", "ids")
YARD = {"map": ["#######"] + ["#.....#"] * 5 + ["#######"], "player": {"x": 1.5, "y": 1.5}}


def test_one_frame_is_that_of_the_command_line():
    file = scene(path=spin(4))
    loaded = Scene.load(file, {"fov": 90, "resolution": (32, np.int64(20)), "fisheye": "cosine"})
    options = "--fov", 90, "--size", "32x20", "--fisheye", "cosine"
    assert same(loaded.render(), rendered(file, *options))
    assert (loaded.width, loaded.height, loaded.frames) == (32, 20, [0, 1, 2, 3])
    assert same(loaded.render(frame=np.int8(2)), rendered(file, *options, "--frame", 2))
    assert same(loaded.render(pose=(2, 2.5, 200)), rendered(file, *options, "--pose", "2,2.5,200"))
    assert same(loaded.render(pose=[2, 2.5, 200, 0.8, -10]),
                rendered(file, *options, "--pose", "2,2.5,200", "--set", "player.z=0.8", "--set", "player.pitch=-10"))


@pytest.mark.parametrize("threads", [1, 3, None])
def test_a_batch_is_that_of_the_command_line(threads):
    run("path", scene(path=spin(9)), "-o", "color.npy",
        *(word for name in CHANNELS[1:] for word in (f"--{name}", f"{name}.npy")))
    loaded = Scene.load("room.json")
    batches = [loaded.render_batch(loaded.poses, CHANNELS, threads),
               loaded.render_batch(channels=CHANNELS, threads=threads)]
    for name in CHANNELS:
        expected = np.load(f"{name}.npy")
        for batch in batches:
            assert same(batch[name], expected), name
            assert batch[name].dtype == expected.dtype, name


def test_poses_may_have_any_type_and_stride():
    room = Scene(ROOM)
    whole = np.array([[1, 1, 0], [2, 2, 100]])
    expected = room.render_batch(whole.astype(float))["color"]
    unaligned = np.frombuffer(b"?" + whole.astype(float).tobytes(), float, offset=1).reshape(2, 3)
    strided = np.asfortranarray(whole), np.repeat(whole, 2, axis=1)[:, ::2], whole[::-1].copy()[::-1]
    for poses in whole.astype(np.uint8), whole.astype(">f4"), whole.tolist(), *strided, unaligned:
        assert same(room.render_batch(poses)["color"], expected)
    assert room.render_batch(np.empty((0, 5)))["color"].shape == (0, 48, 64, 3)


def test_out_is_filled_in_place():
    depth = np.lib.format.open_memmap("depth.npy", "w+", np.float32, (3, 48, 64))
    batch = Scene(ROOM).render_batch(POSES, out={"depth": depth})
    assert list(batch) == ["depth"]
    assert batch["depth"] is depth
    assert depth[0, 24, 32] == pytest.approx(2.5)


def read_only(array):
    array.flags.writeable = False
    return array


SHARED = np.zeros((3, 48, 64), np.float32)


@pytest.mark.parametrize("call, words", [
    (lambda room: room.render_batch([[1.5, 1.5, 0], [0.5, 0.5, 0]]), "row 1: the camera is inside the wall"),
    (lambda room: room.render_batch([[1.5, 1.5, 0]] * 2 + [[1.5, math.nan, 0]]), "row 2: a Pose must be finite"),
    (lambda room: room.render_batch([[1e300, 1.5, 0]]), "row 0: the camera is off the map"),
    (lambda room: room.render_batch([[1.5, 1.5, 0, 0.5, 90]]), "row 0: found the pitch 90"),
    (lambda room: room.render_batch([[1.5, 1.5, 0, 2, 0]]), "ceiling"),
    (lambda room: room.render_batch([[1.5, 1.5, 0], [1.5, 1.5]]), "row 1 is not as long"),
    (lambda room: room.render_batch(np.ones((2, 4))), "N x 3 or N x 5"),
    (lambda room: room.render_batch([1.5, 1.5, 0]), "N x 3"),
    (lambda room: room.render_batch([["1", "1", "0"]]), "real numbers"),
    (lambda room: room.render_batch(POSES * 1j), "real numbers"),
    (lambda room: room.render_batch(), "needs poses"),
    (lambda room: room.render_batch(POSES, ["colour"]), "expected color"),
    (lambda room: room.render_batch(POSES, threads=0), "threads"),
    (lambda room: room.render_batch(POSES, ["color"], out={"ids": SHARED}), "not among"),
    (lambda room: room.render_batch(POSES, out={"depth": np.zeros((2, 48, 64), np.float32)}), "(3, 48, 64)"),
    (lambda room: room.render_batch(POSES, out={"depth": np.zeros((3, 48, 64))}), "float32"),
    (lambda room: room.render_batch(POSES, out={"depth": np.zeros((3, 48, 128), np.float32)[..., ::2]}), "contiguous"),
    (lambda room: room.render_batch(POSES, out={"depth": read_only(SHARED.copy())}), "writable"),
    (lambda room: room.render_batch(POSES, out={"depth": SHARED, "ids": SHARED.view(np.int32)}), "shares its memory"),
    (lambda room: room.render(frame=0), 'no "path"'),
    (lambda room: room.render(frame=2**40), "frame"),
    (lambda room: room.render(frame=0, pose=POSES[0]), "only one"),
    (lambda room: room.render(pose=(1, 1)), "3 or 5"),
    (lambda room: room.move(POSES, np.zeros((2, 3))), "2 rows for 3 poses"),
    (lambda room: room.move(POSES, [[0, 0, 0], [math.inf, 0, 0], [0, 0, 0]]), "row 1: found inf in a step"),
    (lambda room: room.move([[0.5, 0.5, 0]], [[0, 0, 0]]), "row 0: the camera is inside"),
    (lambda room: room.move(POSES, POSES, radius=math.nan), "radius"),
    (lambda room: Scene({**ROOM, "fov": math.nan}), "scene"),
    (lambda room: Scene({**ROOM, "fov": {1}}), "no part of JSON"),
    (lambda room: Scene.load("gone\udcff.json"), "gone"),
    (lambda room: Scene.load("a\0b"), "null character"),
    (lambda room: gridcast.compare(room.render(), np.zeros((48, 64, 3))), "uint8"),
    (lambda room: gridcast.compare(room.render(), room.render(), 0.5), "/tolerance: found 0.5"),
    (lambda room: Scene("room.json"), "Scene.load"),
])
def test_bad_input_raises_an_error(call, words):
    with pytest.raises(Error) as raised:
        call(Scene(ROOM))
    assert words in str(raised.value)


def test_messages_are_those_of_the_command_line():
    with pytest.raises(Error) as raised:
        Scene.load(scene(fov=200))
    assert refused("render", "room.json") == f"gridcast: error: {raised.value}\n"


def test_a_scenes_warning_is_a_user_warning():
    with pytest.warns(UserWarning, match="before it reaches its goal"):
        Scene({**YARD, "path": {"walk": {"frames": 2, "goal": [5, 5]}}})


def first_frame(room):
    return room.render_batch(POSES, threads=2)["color"][0]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_scene_goes_to_other_processes(method, monkeypatch):
    save("art/wall.png", [[[200, 0, 0], [0, 0, 200]]])
    room = Scene({**ROOM, "textures": ["wall.png"] * 2}, {"fov": 100}, folder="art")
    expected = first_frame(room)
    monkeypatch.chdir("/")
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert all(same(frame, expected) for frame in pool.map(first_frame, [room, pickle.loads(pickle.dumps(room))]))


def test_other_threads_run_during_a_batch():
    room, out = Scene({**ROOM, "resolution": [400, 300], "supersample": 4}), np.zeros((300, 300, 400, 3), np.uint8)
    worker = threading.Thread(target=room.render_batch, args=([POSES[0]] * 300,),
                              kwargs={"out": {"color": out}, "threads": 1})
    worker.start()
    was_half_done = False
    while worker.is_alive():
        was_half_done |= bool(out[0, 0, 0, 0] and not out[-1, 0, 0, 0])
        time.sleep(0.001)
    assert was_half_done


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_ends_a_long_batch(threads):
    endless = {**ROOM, "resolution": [8, 8], "supersample": 64, "filter": "anisotropic", "floor": 1}
    code = (f"import gridcast; s = gridcast.Scene({endless}); p = [[1.5, 1.5, 0]] * 500_000; print(flush=True); "
            f"s.render_batch(p, threads={threads})")
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        process.stdout.readline()
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        try:
            assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


@pytest.mark.parametrize("pose, step, expected", [
    ([3, 3, 90], [1, 0.5, -100], [2.5, 4, 350]),
    ([3, 3, 0], [99, 0, 0], [5.8, 3, 0]),
    ([5, 3, 45], [2, 0, 0], [5.8, 3 + math.sqrt(2), 45]),
    ([3, 3, 30], [1e12, 0, 0], [5.8, 5.8, 30]),
    ([1.05, 3, 0], [0, 0, 10], [1.05, 3, 10]),
    ([1.05, 3, 0], [1, 0, 0], [2.05, 3, 0]),
])
def test_a_move_goes_ahead_then_turns_and_slides_along_walls(pose, step, expected):
    tolerance = 0.13 if pose[0] == 1.05 and step[0] else 1e-9
    assert Scene(YARD).move([pose], [step])[0] == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("entry, stop", [
    ({"wall": 1, "height": 0.05}, 2.8), ({"door": 1}, 3.3), ({"door": 1, "open": 1}, 5.5),
    ({"solids": [{"circle": [0.5, 0.5, 0.3]}]}, 3),
    ({"solids": [{"panel": [[0.7, 0], [0.7, 1]], "see_through": True}]}, 3.5),
    ({"solids": [{"box": [0.2, 0, 1, 1], "top": 0.1}]}, 5.5), ({"solids": [{"base": 0.8}]}, 5.5),
    ({"sprite": {"texture": 1, "solid": True, "width": 0.4}}, 3.1), ({"sprite": {"texture": 1}}, 5.5),
    ({"floor_height": 0.3}, 5.5), ({"floor_height": 0.4}, 2.8), ({"floor_height": -1}, 2.8),
    ({"ceiling_height": 0.45}, 2.8),
], ids=str)
def test_a_move_stops_only_at_what_is_in_the_bodys_way(entry, stop):
    corridor = Scene({"map": ["#######", "#..?..#", "#######"], "legend": {"?": entry}, "player": {"x": 1.5, "y": 1.5}})
    assert corridor.move([[1.5, 1.5, 0]], [[4, 0, 0]])[0, 0] == pytest.approx(stop)


def test_the_eye_follows_the_floor():
    stairs = Scene({"map": [".u"], "legend": {"u": {"floor_height": 0.25}}, "player": {"x": 0.5, "y": 0.5}})
    assert stairs.move([[0.5, 0.5, 0, 0.4, 7]], [[1, 0, 0]]).tolist() == [[1.5, 0.5, 0, 0.65, 7]]


def test_stairs_of_solids_lead_up_and_down_but_not_over_their_side():
    steps = [{"box": [n / 3, 0, 1, 1], "top": 0.125 * (n + 1)} for n in range(3)]
    legend = {"s": {"solids": steps}, "u": {"floor_height": 0.5}}
    stairs = Scene({"map": [".su", "..."], "legend": legend, "sky": 1, "player": {"x": 0.5, "y": 0.5}})
    poses = [[0.5, 0.5, 0, 0.5, 0], [2.5, 0.5, 180, 1, 0], [1.75, 0.5, 90, 0.875, 0], [1.75, 1.5, 270, 0.5, 0]]
    moved = stairs.move(poses, [[2, 0, 0]] * 4)
    assert moved[:, [0, 1, 3]] == pytest.approx(
        np.array([[2.5, 0.5, 1], [0.5, 0.5, 0.5], [1.75, 0.8, 0.875], [1.75, 1.2, 0.5]]))


@pytest.mark.parametrize("x", [3.24, 3.26, 3.5])
def test_a_body_that_overlaps_a_sprite_can_move_out_of_it(x):
    barrel = {"texture": 1, "x": 3.5, "y": 1.5, "width": 0.5, "solid": True}
    room = Scene({"map": ["." * 7] * 3, "player": {"x": 1.5, "y": 1.5}, "sprites": [barrel]})
    assert room.move([(x, 1.5, 180)], [(0.25, 0, 0)])[0, 0] <= x - 0.25 + 1e-9


def staircase(step, **player):
    steps = [{"top": step}, {"box": [0.5, 0, 1, 1], "top": 2 * step}]
    return Scene({"map": ["######", "#.Suu#", "######"], "sky": 1, "player": {"x": 1.5, "y": 1.5, **player},
                  "legend": {"S": {"solids": steps}, "u": {"floor_height": 3 * step}}, "resolution": [32, 32]})


@pytest.mark.parametrize("step", [0.245, 0.25, 0.33])
def test_an_agent_climbs_stairs_of_any_height(step):
    stairs = staircase(step)
    assert stairs.move([stairs.pose], [(3, 0, 0)])[0] == pytest.approx([4.5, 1.5, 0, 0.5 + 3 * step, 0])


@pytest.mark.parametrize("player", [{}, {"z": 0.25}], ids=str)
@pytest.mark.parametrize("ahead", [0.75, 1.25, 2])
def test_a_place_has_one_eye_height_however_its_pose_is_written(player, ahead):
    stairs = staircase(0.125, **player)
    short, full = (stairs.move([pose], [(ahead, 0, 180)])[0] for pose in (stairs.pose[:3], stairs.pose))
    assert same(stairs.render(pose=short), stairs.render(pose=full))


@pytest.mark.parametrize("radius", [0, 0.2, 0.45])
@pytest.mark.parametrize("cell", [(1, 1), (1.5, 1)])
def test_random_steps_keep_their_distance_and_cross_nothing(radius, cell):
    rows = ["#########", "#..#.|..#", "#.o..|#.#", "#...#|..#", "#########"]
    legend = {"o": {"solids": [{"circle": [0.5, 0.5, 0.2]}]}, "|": {"solids": [{"panel": [[0.5, 0], [0.5, 1]]}]}}
    room = Scene({"map": rows, "legend": legend, "cell_size": cell, "player": {"x": 1.5 * cell[0], "y": 1.5}})
    walls = np.argwhere(np.array([list(row) for row in rows]) == "#")[:, ::-1] * cell
    rim = (np.array([[math.cos(a), math.sin(a)] for a in np.linspace(0, 2 * math.pi, 400)]) * 0.2 + 2.5) * cell
    random, poses = np.random.default_rng(1), np.tile(room.pose[:3], (60, 1))
    for _ in range(40):
        steps = random.normal(0, 1, (60, 3)) * [1, 0.5, 90]
        before, poses = poses, room.move(poses, steps, radius)
        places = poses[:, None, :2]
        assert np.linalg.norm(places - places.clip(walls, walls + cell), axis=2).min() > radius - 1e-6
        assert np.linalg.norm(places - rim, axis=2).min() > radius - 1e-6
        assert poses[:, 0].max() < 5.5 * cell[0] - radius + 1e-6
        assert (np.hypot(*(poses - before)[:, :2].T) <= np.hypot(*steps[:, :2].T) * 1.05 + 1e-6).all()
    assert poses[:, 0].max() > 3 * cell[0]


@pytest.mark.parametrize("columns", [3, 5])
@pytest.mark.parametrize("file, settings", [
    ("maze", {"map": {"generate": "maze", "size": [15, 15]}, "legend": {}, "sprites": [],
              "player": {"x": 1.01, "y": 1.5}}), ("crypt", {}), ("temple", {}),
])
def test_the_actions_of_a_walk_replay_through_move(file, settings, columns):
    walk = Scene.load(ROOT / f"examples/{file}.json", {**settings, "path": {"walk": {"frames": 500}}})
    poses, steps = walk.poses[:, :columns], np.array([[0.25, 0, 0], [0, 0, -15], [0, 0, 15]])[walk.actions]
    assert len(steps) == 499
    assert same(walk.move(poses[:-1], steps), poses[1:])


def test_actions_are_those_of_the_manifest():
    file = scene(**YARD, path={"walk": {"frames": 50}})
    actions = [gridcast.ACTIONS[action] for action in Scene.load(file).actions]
    assert actions + [None] == [line["action"] for line in manifest(file)]


def test_compare_counts_changed_pixels_and_heeds_its_limits():
    image = Scene(ROOM).render()
    other = image.copy()
    other[3, 5, 1] ^= 2
    found = gridcast.compare(image, other)
    assert (found.same, found.pixels, found.max_delta) == (False, 1, 2)
    assert all(gridcast.compare(image[:, ::-1], other[:, ::-1], **limits).same
               for limits in [{"tolerance": 2}, {"max_pixels": 1}, {"ignore": [(58, 3, 1, 1)]}])
    assert not gridcast.compare(image, image[1:]).same


def test_a_difference_has_no_truth_value():
    image = Scene(ROOM).render()
    found = gridcast.compare(image, image)
    with pytest.raises(TypeError):
        bool(found)


def test_assert_matches_golden_writes_a_golden_only_to_update_a_change(monkeypatch):
    image = Scene(ROOM).render()
    with pytest.raises(AssertionError, match="missing"):
        gridcast.assert_matches_golden(image, "golden/room.png")
    assert same(pixels("gridcast-results/golden/room.actual.png"), image)
    assert not Path("golden").exists()
    monkeypatch.setenv("GRIDCAST_UPDATE", "1")
    gridcast.assert_matches_golden(image, "golden/room.png")
    written = os.stat("golden/room.png").st_ino
    gridcast.assert_matches_golden(image, "golden/room.png")
    assert os.stat("golden/room.png").st_ino == written
    assert same(gridcast.read_image("golden/room.png"), image)
    monkeypatch.delenv("GRIDCAST_UPDATE")
    gridcast.assert_matches_golden(image ^ 1, "golden/room.png", tolerance=1)
    with pytest.raises(AssertionError, match="3,072 of 3,072"):
        gridcast.assert_matches_golden(image ^ 1, "golden/room.png")


def test_the_library_keeps_to_the_rule_for_replacing_files(monkeypatch):
    image = Scene(ROOM).render()
    write("notes.png", "mine")
    with pytest.raises(gridcast.Error, match="not a picture"):
        gridcast.write_image("notes.png", image)
    save("gridcast-results/golden/b.actual.png", ~image)
    with pytest.raises(AssertionError, match="b.actual.gridcast.png"):
        gridcast.assert_matches_golden(image, "golden/b.png")
    os.symlink("a.png", Path(save("golden/a.png", ~image)).with_name("b.png"))
    monkeypatch.setenv("GRIDCAST_UPDATE", "1")
    gridcast.assert_matches_golden(image, "golden/b.png")
    assert Path("notes.png").read_text() == "mine"
    assert same(pixels("gridcast-results/golden/b.actual.png"), ~image)
    assert same(pixels("golden/a.png"), ~image)
    assert same(pixels("golden/b.png"), image)


def test_limits_that_pass_anything_do_not_go_unnoticed(recwarn):
    black = np.zeros((4, 4, 3), np.uint8)
    with pytest.raises(gridcast.Error, match="perceptual"):
        gridcast.compare(black, ~black, perceptual=True)
    assert not gridcast.compare(black, ~black, 254).same
    assert not recwarn
    with pytest.warns(UserWarning, match="any two pictures"):
        gridcast.compare(black, ~black, 255)


def test_a_lossy_golden_is_not_taken_for_accepted(monkeypatch):
    monkeypatch.setenv("GRIDCAST_UPDATE", "1")
    with pytest.raises(AssertionError, match="use PNG"):
        gridcast.assert_matches_golden(Scene(ROOM).render(), "room.jpg")


@pytest.mark.parametrize("work", ["s.render()", "s.render_batch([s.pose] * 3000)", "gridcast.Scene(room)"])
def test_python_can_exit_while_a_daemon_thread_works(work):
    program = f"""import gridcast, threading, time
room = {ROOM!r}
s = gridcast.Scene(room)
def work():
    while True: {work}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_pickle_that_release_1_1_stored_still_loads():
    """Its state was the scene's JSON alone."""
    stored = b"cgridcast._scene\nScene\n)\x81V" + json.dumps(ROOM).encode() + b"\nb."
    assert same(pickle.loads(stored).render(), Scene(ROOM).render())
