"""One known change to each of many random scenes: nothing false is said, and a recipe names the cause."""

import collections
import copy
import os
import random
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import pixels, result, run, save, scene, spin, suite, unmark, write

SCENES_FOR_EACH = int(os.environ.get("GRIDCAST_EXPLAIN_SCENES", 6))
WALL, DOOR = 3, 4


def random_texture(rng):
    side = rng.choice([4, 8, 16])
    blocks = np.random.default_rng(rng.getrandbits(32)).integers(20, 220, (side, side, 3))
    return np.kron(blocks, np.ones((32 // side, 32 // side, 1), int))


def random_scene(rng, name):
    rows = [[rng.choice("112") if min(x, y) == 0 or max(x, y) == 6 or rng.random() < 0.15 else "." for x in range(7)]
            for y in range(7)]
    rows[3][2:5] = "..."
    save(f"art/{name}.png", random_texture(rng))
    members = {
        # The last row is behind a wall.
        "map": ["".join(row) for row in rows] + ["1111111"],
        "textures": [f"../art/{name}.png",
                     {"pattern": rng.choice(["stone", "brick", "planks"]), "size": 32}, "#806040"],
        "player": {"x": 3.2 + 0.6 * rng.random(), "y": 3.2 + 0.6 * rng.random(), "heading": rng.uniform(0, 360)},
        "sprites": [{"texture": 3, "x": 2.5, "y": 3.5, "height": 0.4}],
        "resolution": [160, 120], "fov": rng.choice([60, 75, 90]),
        "filter": rng.choice(["nearest", "nearest", "smooth"]),
    }
    extra = rng.choice([{}, {}, {"fog": {"end": 9}}, {"floor": 2}, {"supersample": 2}, {"ceiling": 1}])
    return {**members, **extra}


def setting(key, choose):
    def change(rng, members, name):
        *parents, last = (int(step) if step.isdigit() else step for step in key.split("."))
        for step in parents:
            members = members[step]
        members[last] = choose(rng, members.get(last))
        return {"kind": "setting", "key": key, "to": members[last]}
    return change


def texture(edit):
    def change(rng, members, name):
        save(f"art/{name}.png", edit(rng, pixels(f"art/{name}.png").astype(int)))
        return {"kind": "texture", "file": f"art/{name}.png"}
    return change


def change_a_cell(rng, members, name):
    x, y = rng.choice([(2, 2), (3, 2), (4, 2), (2, 4), (3, 4), (4, 4), (4, 3)])
    row = members["map"][y]
    members["map"][y] = row[:x] + rng.choice([symbol for symbol in ".12" if symbol != row[x]]) + row[x + 1:]
    return {"kind": "map", "cells": [[x, y]]}


CHANGES = {
    "fov": setting("fov", lambda rng, old: old + rng.choice([-9, -1, 0.25, 4, 20])),
    "turn": setting("player.heading", lambda rng, old: old + rng.choice([-0.2, 1, 15])),
    "step": setting("player.x", lambda rng, old: old + rng.choice([-0.1, 0.01, 0.15])),
    "pitch": setting("player.pitch", lambda rng, old: rng.choice([-8, 1, 5])),
    "scale": setting("wall_scale", lambda rng, old: rng.choice([70, 100, 110, 150])),
    "fisheye": setting("fisheye", lambda rng, old: "none"),
    "sprite": setting("sprites.0.height", lambda rng, old: 0.7),
    "shade": setting("side_shade", lambda rng, old: rng.choice([0.4, 0.73, 1])),
    "floor": setting("floor", lambda rng, old: rng.choice(["#727272", "#383838", "#a05020"])),
    "seed": setting("seed", lambda rng, old: 5),
    "tint": texture(lambda rng, old: np.clip(old + [rng.randint(-40, 40) for _ in "rgb"], 0, 255)),
    "channels": texture(lambda rng, old: old[..., ::-1]),
    "redrawn": texture(lambda rng, old: random_texture(rng)),
    "mirrored": texture(lambda rng, old: old[:, ::-1]),
    "upside_down": texture(lambda rng, old: old[::-1]),
    "cell": change_a_cell,
}
ONLY_COLOURS = {"shade", "floor", "tint", "channels"}


def plane(folder, name, option):
    run("render", f"{folder}/{name}.json", f"--{option}", "plane.npy")
    return np.load("plane.npy")


def is_moved_by(golden, actual, finding):
    """Up or down, as by a change of pitch."""
    dx, dy, *noise = map(int, re.findall(r"-?\d+", finding))
    errors = np.abs(actual - np.roll(golden, dy, 0))
    return dx == 0 and (errors[dy:] if dy > 0 else errors[:dy]).max() == sum(noise)


def is_true(finding, name):
    """Each kind of statement is judged by what was really changed, or by the two scenes' own geometry."""
    kind = name.split("-")[0]
    if "textures" in finding:
        return {"mirrored": "mirrored", "upside_down": "upside down"}.get(kind, "never") in finding
    if finding == "only edges moved, by a pixel":
        return kind not in ONLY_COLOURS
    golden, actual = (pixels(file).astype(int)
                      for file in (f"golden/{name}.png", f"gridcast-results/{name}.actual.png"))
    if finding.startswith("only noise"):
        return np.abs(actual - golden).max() == int(re.search(r"\d", finding)[0])
    if finding == "red and blue are exchanged":
        return np.array_equal(actual, golden[..., ::-1])
    if finding.startswith("the whole picture moved"):
        return kind == "pitch" and is_moved_by(golden, actual, finding)
    if finding.startswith("the whole picture"):
        return np.array_equal(actual, np.flip(golden, 0 if "upside down" in finding else 1))
    if finding.startswith("surfaces changed colour"):
        direction = -1 if "darker" in finding else 1 if "lighter" in finding else 0
        has_same_depth = np.array_equal(plane("before", name, "depth"), plane("scenes", name, "depth"))
        return has_same_depth and direction in (0, np.sign((actual - golden).sum()))
    if finding.startswith("walls are"):
        before, after = (np.isin(plane(folder, name, "labels"), [WALL, DOOR]).sum(0) for folder in ("before", "scenes"))
        claims = re.findall(r"(shorter|taller)\D*(\d+)", finding)
        return claims and all((after < before if way == "shorter" else after > before).sum() >= int(count)
                              for way, count in claims)
    if finding.startswith("every change is on a face"):
        return np.isin(plane("scenes", name, "labels")[(golden != actual).any(2)], [WALL, DOOR]).all()
    return False


@pytest.mark.parametrize("recipes", [True, False])
def test_nothing_false_is_said_and_a_recipe_names_the_cause(recipes):
    rng = random.Random(13)
    scenes = {f"{kind}-{n}": random_scene(rng, f"{kind}-{n}") for kind in CHANGES for n in range(SCENES_FOR_EACH)}
    for name, members in scenes.items():
        write(f"scenes/{name}.json", members)
        write(f"before/{name}.json", members)
    run("test", "--update")
    causes = {}
    for name, members in copy.deepcopy(scenes).items():
        causes[name] = CHANGES[name.split("-")[0]](rng, members, name)
        # Two changes that cannot show.
        write(f"scenes/{name}.json", {**members, "calibration_height": 77, "map": members["map"][:-1] + ["1212121"]})
        if not recipes:
            unmark(f"golden/{name}.png")

    failed = [case for case in result("test", status=1)["cases"] if case["status"] == "fail"]
    assert len(failed) > 0.7 * len(scenes)
    false = [(case["name"], finding) for case in failed
             for finding in case["findings"] if not is_true(finding, case["name"])]
    said = collections.Counter((case["name"].split("-")[0], topic) for case in failed for topic in case["topics"])
    print(f"{len(failed)} failures, {said.total()} findings, {len(false)} false", *sorted(said.items()), sep="\n")
    assert false == []
    for case in failed:
        found = [{key: value for key, value in cause.items() if key != "from"} for cause in case["causes"]]
        assert found == [causes[case["name"]] if recipes else {"kind": "unknown"}], case["name"]
    for kind, words in [("mirrored", "mirrored"), ("upside_down", "upside down"), ("shade", "changed colour"),
                        ("scale", "walls are")]:
        assert any(name == kind and words in topic for name, topic in said), kind


def causes(*options):
    return [case["causes"] for case in result("test", *options, status=1)["cases"] if case["status"] == "fail"]


def test_two_changes_are_both_named_with_their_values():
    suite("a")
    assert causes("--fov", 50, "--set", "floor=#102030") == [[
        {"kind": "setting", "key": "floor", "from": "#707070", "to": "#102030"},
        {"kind": "setting", "key": "fov", "from": 66, "to": 50}]]


def test_a_texture_that_changed_out_of_sight_is_not_named():
    for name in "ab":
        save(f"art/{name}.png", np.full((4, 4, 3), 90))
    suite("a", textures=["../art/a.png", "../art/b.png"], map=["1111", "2..1", "1111"], player={"x": 1.5, "y": 1.5})
    save("art/b.png", np.full((4, 4, 3), 200))
    assert [cause["key"] for cause in causes("--set", "floor=#000000")[0]] == ["floor"]
    save("art/a.png", np.full((4, 4, 3), 200))
    assert causes() == [[{"kind": "texture", "file": "art/a.png"}]]


def test_the_same_recipe_with_other_pixels_blames_the_renderer_or_the_golden():
    suite("a")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("gridcast recipe", Image.open("golden/a.png").text["gridcast recipe"], zip=True)
    save("golden/a.png", pixels("golden/a.png") ^ 1, pnginfo=notes)
    assert causes() == [[{"kind": "renderer"}]]
    assert causes("--fov", 50)[0][-1] == {"kind": "unknown"}


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "settings": {"fov": []}, "map": 3}'])
def test_a_recipe_that_cannot_be_read_counts_as_none(text):
    suite("a")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("gridcast recipe", text, zip=True)
    save("golden/a.png", pixels("golden/a.png"), pnginfo=notes)
    before = Path("golden/a.png").read_bytes()
    run("test", "--update")
    assert Path("golden/a.png").read_bytes() == before
    assert causes("--fov", 50) == [[{"kind": "unknown"}]]


def test_two_machines_write_the_same_golden():
    for home in ("one", "two/deeper"):
        art = Path(save(f"{home}/t.png", np.full((4, 4, 3), 90))).resolve()
        scene(f"{home}/scenes/a.json", textures=[str(art)] * 2,
              map=str(write(f"{home}/map.txt", "###\n#.2\n###").resolve()))
        run("test", "--update", cwd=home)
    assert Path("one/golden/a.png").read_bytes() == Path("two/deeper/golden/a.png").read_bytes()


def test_a_cause_is_found_in_a_large_map_file_and_in_a_path():
    rows = ["#" * 300] + ["#" + "." * 298 + "#"] * 298 + ["#" * 300]
    write("map.txt", "\n".join(rows))
    suite("large", map="../map.txt", player={"x": 250.5, "y": 250.5})
    suite("path", path=spin(3), test={"frames": [1]})
    rows[250] = rows[250][:253] + "2" + rows[250][254:]
    write("map.txt", "\n".join(rows))
    scene("scenes/path.json", path={**spin(3), "keyframes": [{"time": 0}, {"time": 2, "turn": 200, "x": 2.5}]},
          test={"frames": [1]})
    assert causes() == [[{"kind": "map", "cells": [[253, 250]]}],
                        [{"kind": "setting", "key": "path.keyframes.1.turn", "from": 300, "to": 200}]]


def test_mirroring_is_found_when_the_other_picture_is_half_a_pixel_off():
    art = random_texture(random.Random(1))
    save("art.png", art[:, ::-1])
    suite("a", textures=["../art.png"] * 2, resolution=[320, 240],
          player={"x": 1.5, "y": 1.5, "heading": 30.1, "z": 0.502})
    unmark("golden/a.png")
    scene("scenes/a.json", textures=["../art.png"] * 2, resolution=[320, 240])
    assert not any("mirrored" in finding for finding in result("test", status=1)["cases"][0]["findings"])
    save("art.png", art)
    assert any("mirrored left to right" in finding for finding in result("test", status=1)["cases"][0]["findings"])


def test_changes_that_show_only_together_are_named_beside_one_that_shows_alone():
    room = {"map": ["#####", "#...A", "#####"], "legend": {"A": "#ff0000"}, "player": {"x": 1.5, "y": 1.5}}
    suite("a", **room)
    scene("scenes/a.json", **{**room, "map": ["#####", "#...B", "#####"], "legend": {"B": "#0000ff"}})
    assert [cause.get("key", cause.get("cells")) for cause in causes("--fov", 70)[0]] == ["fov", "legend.A", [[4, 1]]]
    scene("scenes/a.json", **{**room, "map": ["#####", "#...B", "#####"], "legend": {"B": "#ff0000"}})
    assert [cause.get("key") for cause in causes("--fov", 70)[0]] == ["fov"]


def test_a_texture_that_is_no_longer_drawn_is_not_named():
    members = {"textures": ["#404040", "#808080", "../s.png"]}
    save("s.png", np.full((4, 4, 3), 90))
    suite("a", **members, sprites=[{"texture": 3, "x": 2.5, "y": 1.9}])
    save("s.png", np.full((4, 4, 3), 200))
    assert [cause["kind"] for cause in causes("--fov", 70)[0]] == ["setting", "texture"]
    scene("scenes/a.json", **members)
    assert [cause.get("key") for cause in causes()[0]] == ["sprites"]


def test_what_failures_share_is_told_only_when_no_cause_explains_them():
    suite("plain")
    suite("a", "b", fog={"end": 5})
    for name in "ab":
        scene(f"scenes/{name}.json", fog={"end": 5}, fov=50)
    assert result("test", status=1)["common_cause"] is None
    unmark("golden/a.png")
    assert "have fog" in result("test", status=1)["common_cause"]
