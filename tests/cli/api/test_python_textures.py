"""Textures from arrays, and scenes that outlive their files."""

import copy
import importlib
import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import ROOM, WITHOUT_MODULE, rendered, same, save, scene, write

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)
gridcast = importlib.import_module("gridcast")
Scene, Error = gridcast.Scene, gridcast.Error

NOISE = np.random.default_rng(1).integers(0, 256, (6, 8, 4), np.uint8)
RGB = NOISE[..., :3]
SPRITE = {"sprites": [{"texture": 1, "x": 2.5, "y": 2, "width": 0.5}]}


@pytest.mark.parametrize("array", [NOISE, RGB, NOISE[..., 0], NOISE[::-1, ::2], np.asfortranarray(RGB)],
                         ids=["rgba", "rgb", "grey", "strided", "fortran"])
def test_an_array_draws_what_its_file_draws(array):
    save("a.png", array)
    assert same(Scene({**ROOM, **SPRITE, "textures": [array, "#ff0000"]}).render(),
                rendered(scene(**SPRITE, textures=["a.png", "#ff0000"])))


@pytest.mark.parametrize("place", [
    lambda it: {"textures": {"a": it}, "legend": {"#": "a", "2": "a"}},
    lambda it: {"textures": ({"file": it, "flip": ["vertical"], "crop": [1, 1, 4, 4]}, it)},
    lambda it: {"textures": [{"atlas": it, "tile": [4, 6]}]},
    lambda it: {"sky": it},
    lambda it: {"sky": {"file": it, "flip": ["horizontal"]}},
], ids=["by name", "file", "atlas", "sky", "sky file"])
def test_an_array_stands_wherever_a_file_may(place):
    expected = rendered(scene(**place(save("a.png", RGB))))
    os.remove("a.png")
    assert same(Scene({**ROOM, **place(RGB)}).render(), expected)
    assert same(Scene.load(scene(), place(RGB)).render(), expected)


def test_a_setting_replaces_one_texture_with_an_array():
    assert same(Scene({**ROOM, "textures": [RGB, RGB]}, {"textures.1": ~RGB}).render(),
                Scene({**ROOM, "textures": np.stack([RGB, ~RGB])}).render())


def test_other_arrays_are_lists():
    assert Scene({**ROOM, "map": np.pad(np.zeros((2, 3), np.uint8), 1, constant_values=1)}).grid.shape == (4, 5)


def test_a_scene_keeps_the_pixels_that_an_array_had():
    array = RGB.copy()
    first = Scene({**ROOM, "textures": [array] * 2})
    before = first.render()
    array[:] = 255
    assert same(first.render(), before)
    assert same(Scene({**ROOM, "textures": [array] * 2}).render(), rendered(scene(textures=["#ffffff"] * 2)))


@pytest.mark.parametrize("array, words", [
    (RGB / 255, "/textures/1: found an array of float64"), (NOISE[..., :2], "(6, 8, 2)"), (RGB[:0], "(0, 8, 3)"),
    (RGB[0, 0], "(3,)"), (np.zeros((1, 16385), np.uint8), "/textures/1"),
], ids=["floats", "two channels", "empty", "one colour", "too wide"])
def test_a_bad_array_is_refused_with_its_place(array, words):
    with pytest.raises(Error) as raised:
        Scene({**ROOM, "textures": [RGB, array]})
    assert words in str(raised.value)


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


DUPLICATES = [copy.copy, copy.deepcopy, unpickled, lambda it: unpickled(unpickled(it)), lambda it: unpickled(it.shot())]


def scene_of_files(folder):
    save(f"{folder}/wall.png", RGB)
    save(f"{folder}/sky.png", ~RGB)
    write(f"{folder}/map.txt", "// A room\n" + "\n".join(ROOM["map"]))
    write(f"{folder}/base.json", {**ROOM, "map": "map.txt", "textures": ["wall.png", "#00ff00"], "sky": "sky.png"})
    return Scene.load(write(f"{folder}/a.json", {"extends": "base.json", **SPRITE}), {"textures.1": NOISE})


@pytest.mark.parametrize("folder", ["art", "caf\udce9"], ids=["art", "not UTF-8"])
@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_copy_needs_no_file(duplicate, folder):
    original = scene_of_files(folder)
    shutil.rmtree(folder)
    assert same(duplicate(original).render(), original.render())


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_copy_ignores_what_has_become_of_the_files(duplicate):
    original = scene_of_files("art")
    save("art/wall.png", ~RGB)
    write("art/map.txt", "###\n#.#\n###")
    assert same(duplicate(original).render(), original.render())


@pytest.mark.parametrize("name", ["clouds", "clouds.png"])
def test_a_sky_that_names_a_texture_is_not_taken_for_a_file_of_that_name(name):
    Path(name).mkdir()
    original = Scene({**ROOM, "textures": [{"color": "#102030", "name": name}, "#405060"], "sky": name})
    assert same(unpickled(original).render(), original.render())


def test_a_new_scene_sees_a_changed_file_of_the_same_size_and_time():
    file = scene(textures=[save("wall.bmp", RGB)] * 2)
    Scene.load(file)
    before = os.stat("wall.bmp")
    save("wall.bmp", ~RGB)
    os.utime("wall.bmp", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert same(Scene.load(file).render(), rendered(file))


@pytest.mark.parametrize("change", [
    {"side_shade": 0.5}, {"filter": "smooth"}, {"shade_rounding": "down"}, {"floor_flip": ["diagonal"]},
    {"face_gain": {"floor": 0.5}}, {"seed": 1}, {"textures": [{"file": "a.png", "flip": ["vertical"]}, "a.png"]},
], ids=str)
def test_a_scene_takes_no_texture_from_an_earlier_one_that_differs(change):
    members = {**SPRITE, "textures": [save("a.png", NOISE), {"pattern": "brick"}], "floor": 1}
    earlier = Scene.load(scene(**members)).render()
    expected = rendered(scene(**members | change))
    assert not same(earlier, expected)
    assert same(Scene.load("room.json").render(), expected)


def test_the_memory_that_outlives_scenes_is_bounded():
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    before = megabytes()
    for level in range(40):  # Kept without a bound, each would leave 16 MiB.
        Scene({"map": ["."], "sky": {"color": f"#0000{level:02x}", "size": [2048, 1024]}, "player": {"x": 0, "y": 0}})
    assert megabytes() - before < 200
