"""Uses each name of the Python module of release 1.1, by position and by keyword. These calls must keep working."""

import importlib
import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest
from corpus import RELEASE_1_1, json_lines
from PIL import Image
from stored import enter_project

if os.environ.get("GRIDCAST_BUILD_PYTHON") == "OFF":
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gridcast = importlib.import_module("gridcast")

FILES = {"color": "colour", "depth": "depth", "labels": "labels", "ids": "ids"}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    enter_project(RELEASE_1_1, tmp_path, monkeypatch)
    monkeypatch.delenv("GRIDCAST_UPDATE", raising=False)


def stored(channel):
    return np.load(f"whole/{FILES[channel]}.npy")


def test_a_scene_comes_from_a_file_a_dict_text_or_a_pickle():
    text = Path("scenes/sign.json").read_text()
    settings = {"player.x": 2.8}
    scenes = [
        gridcast.Scene.load("scenes/sign.json"),
        gridcast.Scene.load(Path("scenes/sign.json"), settings),
        gridcast.Scene.load(file="scenes/sign.json", settings=settings),
        gridcast.Scene(text, settings, folder="scenes"),
        gridcast.Scene(scene=json.loads(text), settings=settings, folder=Path("scenes")),
        pickle.loads(pickle.dumps(gridcast.Scene.load("scenes/sign.json"))),
    ]
    for scene in scenes:
        assert np.array_equal(scene.render(), np.asarray(Image.open("golden/sign.png")))
    with pytest.raises(gridcast.Error):
        gridcast.Scene.load("scenes/sign.json", {"fov": 400})


def test_a_scene_describes_its_walk():
    scene = gridcast.Scene.load("episode.json")
    manifest = json_lines(Path("whole/manifest.jsonl").read_text())
    poses = [[line[key] for key in ("x", "y", "heading", "z", "pitch")] for line in manifest]
    assert (scene.width, scene.height) == (16, 12)
    assert list(scene.frames) == list(range(8))
    assert scene.poses.tolist() == poses
    assert scene.pose.tolist() == poses[0]
    assert [gridcast.ACTIONS[action] for action in scene.actions] == [line["action"] for line in manifest[:-1]]
    assert gridcast.ACTIONS[:3] == ("forward", "left", "right")
    assert gridcast.LABELS[:6] == ("sky", "floor", "ceiling", "wall", "door", "sprite")
    assert isinstance(gridcast.__version__, str)


def test_render_takes_a_frame_or_a_pose():
    scene = gridcast.Scene.load("episode.json")
    for image in scene.render(frame=5), scene.render(pose=scene.poses[5]), scene.render(pose=scene.poses[5, :3]):
        assert image.dtype == np.uint8
        assert np.array_equal(image, stored("color")[5])


@pytest.mark.parametrize("channel", FILES)
def test_render_batch_gives_the_stored_planes(channel):
    scene = gridcast.Scene.load("episode.json")
    first, second = np.zeros_like(stored(channel)), np.zeros_like(stored(channel))
    scene.render_batch(scene.poses, (channel,), 1, {channel: first})
    scene.render_batch(poses=scene.poses[:, :3], channels=(channel,), threads=2, out={channel: second})
    for plane in first, second, scene.render_batch(channels=(channel,))[channel]:
        assert plane.dtype == stored(channel).dtype
        assert np.array_equal(plane, stored(channel))
    assert list(scene.render_batch()) == ["color"]


def test_move_keeps_its_radius_from_a_wall():
    scene = gridcast.Scene({"map": ["####", "#..#", "####"], "player": {"x": 1.5, "y": 1.5}})
    poses, steps = [(1.5, 1.5, 0)], [(5, 0, 90)]
    assert scene.move(poses, steps).round(6).tolist() == [[2.8, 1.5, 90]]
    assert scene.move(poses, steps, 0.25).round(6).tolist() == [[2.75, 1.5, 90]]
    assert scene.move(poses=poses, steps=steps, radius=0.25).round(6).tolist() == [[2.75, 1.5, 90]]


def test_compare_takes_each_limit():
    a, b = np.zeros((2, 4, 4, 3), np.uint8)
    a[1, 1] = b[1, 2] = 9
    difference = gridcast.compare(a=a, b=b)
    assert isinstance(difference, gridcast.Difference)
    assert (difference.same, difference.pixels, difference.max_delta) == (False, 2, 9)
    assert "2 of 16 pixels differ" in difference.summary
    assert gridcast.compare(a, b, 9).same
    for limit in {"tolerance": 9}, {"max_pixels": 2}, {"ignore": [(1, 1, 2, 1)]}, {"shift": 1}, {"perceptual": 0.1}:
        assert gridcast.compare(a, b, **limit).same, limit


def test_images_are_written_and_read():
    image = stored("color")[0]
    gridcast.write_image("first.png", image)
    gridcast.write_image(file=Path("second.png"), image=image)
    assert np.array_equal(gridcast.read_image("first.png"), image)
    assert np.array_equal(gridcast.read_image(file=Path("second.png")), image)


def test_assert_matches_golden_judges_and_updates(monkeypatch):
    image = gridcast.Scene.load("scenes/still.json").render()
    gridcast.assert_matches_golden(image, "golden/still.png")
    gridcast.assert_matches_golden(image=image ^ 1, golden="golden/still.png", tolerance=1)
    with pytest.raises(AssertionError):
        gridcast.assert_matches_golden(image ^ 1, "golden/still.png")
    monkeypatch.setenv("GRIDCAST_UPDATE", "1")
    gridcast.assert_matches_golden(image, "golden/fresh.png")
    assert np.array_equal(np.asarray(Image.open("golden/fresh.png")), image)
