"""What one system has made serves on the other."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import contents, scene, spin
from systems import linux, paint, stored, windows

BOTH_WAYS = pytest.mark.parametrize("one, other", [(linux, windows), (windows, linux)], ids=["to Windows", "to Linux"])


@pytest.fixture(autouse=True)
def project():
    paint("art/mür 壁.png", 100)
    scene("scenes/_base.json", textures=["../art/mür 壁.png", "#204080"])
    for name in ("cellar/nook", "cellar/größe 😀", "hall"):
        base = "../" * name.count("/") + "_base.json"
        scene(f"scenes/{name}.json", extends=base, path=spin(3), test={"frames": [0, 2]})


def test_both_write_the_same_goldens_results_and_frames():
    made = []
    for gridcast in (linux, windows):
        gridcast("test", "--update")
        printed = json.loads(gridcast("test", "--fov", 80, "--json", status=1))
        gridcast("path", "scenes/hall.json", "-o", "frames/a", "--manifest", "frames/manifest.jsonl")
        pictures = {name: data for name, data in contents("gridcast-results").items() if name.endswith(".png")}
        cases = [{**case, "seconds": 0, "reproduce": ""} for case in printed["cases"] + stored()["cases"]]
        made.append([contents("golden"), contents("frames"), pictures, cases])
        for folder in ("golden", "frames", "gridcast-results"):
            shutil.rmtree(folder)
    assert len(made[0][0]) == 6
    assert made[0] == made[1]


@BOTH_WAYS
def test_goldens_pass_and_their_recipes_name_the_cause(one, other):
    one("test", "--update")
    before = contents("golden")
    assert "6 passed" in other("test", "--update", "--prune")
    assert contents("golden") == before
    paint("art/mür 壁.png", 0)
    other("test", status=1)
    assert {cause["file"] for case in stored()["cases"] for cause in case["causes"]} == {"art/mür 壁.png"}


@BOTH_WAYS
def test_results_are_accepted_and_pruned(one, other):
    one("test", "--update")
    os.rename("scenes/cellar/nook.json", "scenes/cellar/niche.json")
    one("test", "--fov", 80, status=1)
    assert "6 updated, 2 pruned" in other("accept", "--all", "--prune")
    assert "6 passed" in one("test", "--fov", 80)


@BOTH_WAYS
def test_results_that_name_their_goldens_by_a_whole_path_are_accepted(one, other):
    shutil.copytree(".", "ci/checkout")
    whole = ("Z:" if one is windows else "") + os.path.abspath("ci/checkout")
    one("test", f"{whole}/scenes", "--golden", f"{whole}/golden", status=1)
    shutil.rmtree("ci")
    os.mkdir("golden")
    assert "6 updated" in other("accept", "--all")
    assert "6 passed" in other("test")


@BOTH_WAYS
def test_shards_of_both_merge(one, other):
    one("test", "--update")
    one("test", "--fov", 80, "--shard", "1/2", "--out", "one", status=1)
    other("test", "--fov", 80, "--shard", "2/2", "--out", "two", status=1)
    one("merge", "one", "two", "-o", "merged", status=1)
    assert "6 updated" in other("accept", "merged", "--all")
    one("test", "--fov", 80)


@BOTH_WAYS
def test_the_list_of_suites_and_an_imported_level_serve(one, other):
    shutil.copytree("scenes", "levels")
    one("test", "levels", "--golden", "out/golden", "--update")
    assert json.loads(Path("out/golden/gridcast.json").read_text())["scenes"] == ["../../levels"]
    assert "6 passed" in other("test", "--golden", "out/golden")
    sides = "".join(f"{side} art/mür 壁.png\n" for side in ("NO", "SO", "WE", "EA"))
    Path("a.cub").write_text(sides + "F 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n")
    one("import", "a.cub", "-o", "out/a.json")
    other("render", "out/a.json", "-o", "a.png")


@pytest.mark.parametrize("glob", [
    "*", "cellar*0", "*/nook.?????", "*.0000[0-1]", "*[!0]", "*[^2]", "[]c]*", "[a-]*", "[[:upper:]h]*",
    "h\\all*", "[hall*", "*gr????e*", "HALL*", "*l*l*2", "hall.00000\\", "*[\\0]", "**o**o**",
])
def test_a_filter_chooses_the_same_cases(glob):
    scene("scenes/[hall].json")
    scene("scenes/-.json")
    linux("test", "--update")
    chosen = [gridcast("test", "--json", f"--filter={glob}", "--filter=-") for gridcast in (linux, windows)]
    assert len({tuple(case["name"] for case in json.loads(text)["cases"]) for text in chosen}) == 1
