"""Findings for screenshots that have no scene: their names, their groups, and what results store of them."""

import json
import sys
from pathlib import Path

import numpy as np
from support import contents, result, run, save, suite, write

FAULTS = {
    "noise": lambda shot: shot ^ np.random.default_rng(1).integers(0, 2, shot.shape) * [1, 1, 1, 0],
    "channels": lambda shot: shot[..., [2, 1, 0, 3]],
    "blank": lambda shot: np.full_like(shot, 255),
    "moved": lambda shot: np.roll(shot, (2, -5), (0, 1)),
    "alpha": lambda shot: shot | [0, 0, 0, 255],
    "premultiplied": lambda shot: np.dstack([shot[..., :3] * shot[..., 3:] // 255, shot[..., 3]]),
    "tone": lambda shot: np.rint(shot * [0.6, 0.6, 0.6, 1]),
    "region": lambda shot: np.vstack([np.hstack([shot[:6, :20, ::-1], shot[:6, 20:]]), shot[6:]]),
}

# Draws what gridcast does, and then spoils it as the case's name says.
PROGRAM = """
import os, subprocess, sys
from PIL import Image
scene, out, name = sys.argv[1:]
subprocess.run([os.environ["GRIDCAST"], "render", scene, "-o", out], check=True)
picture = Image.open(out).convert("RGB")
if name.startswith("blank"):
    picture.paste("black", (0, 0, *picture.size))
else:
    picture.paste("white", (50, 2, 62, 8))
picture.save(out)
"""


def screenshot(seed):
    return np.kron(np.random.default_rng(seed).integers(10, 250, (12, 16, 4)), np.ones((4, 4, 1), int))


def plant_faults(seeds):
    for kind, fault in FAULTS.items():
        for seed in seeds:
            save(f"old/{kind}-{seed}.png", screenshot(seed))
            save(f"new/{kind}-{seed}.png", fault(screenshot(seed)))
    return result("diff", "old", "new", "--out", "results", status=1)


def kinds(outcome):
    return {case["name"]: case["finding_kinds"] for case in outcome["cases"]}


def groups(outcome):
    return {group["id"]: group["cases"] for group in outcome["groups"]}


def test_each_fault_has_its_kind_and_a_group_of_its_own():
    outcome = plant_faults(range(3))
    assert kinds(outcome) == {f"{kind}-{seed}": [kind] for kind in FAULTS for seed in range(3)}
    assert sorted(groups(outcome).values()) == [[f"{kind}-{seed}" for seed in range(3)] for kind in sorted(FAULTS)]


def test_more_pictures_with_the_same_faults_give_the_same_group_ids():
    assert groups(plant_faults(range(3))).keys() == groups(plant_faults(range(3, 7))).keys()


def test_accepting_the_noise_leaves_the_other_faults_as_they_were():
    before = plant_faults(range(3))
    noise = next(group for group in before["groups"] if "noise" in group["title"])
    run("accept", "results", "--group", noise["id"], "--golden", "old")
    old, new = contents("old"), contents("new")
    assert sorted(name for name in old if old[name] == new[name]) == ["noise-0.png", "noise-1.png", "noise-2.png"]
    after = json.loads(Path("results/results.json").read_text())
    assert kinds(after) == kinds(before)
    assert after["groups"] == [group for group in before["groups"] if group != noise]


def test_merged_shards_find_the_region_of_the_whole_run():
    suite("blank", "clock-1", "clock-2", "clock-3", "clock-4", "clock-5")
    program = ["--", sys.executable, write("program.py", PROGRAM), "{scene}", "{out}", "{name}"]
    whole = json.loads(run("test", "--json", *program, status=1).stdout)
    assert kinds(whole) == {"blank": ["blank"], **{f"clock-{n}": ["region"] for n in range(1, 6)}}
    for number in (1, 2):
        run("test", "--shard", f"{number}/2", "--out", f"shard-{number}", *program, status=1)
    assert kinds(json.loads(Path("shard-1/results.json").read_text()))["clock-2"] != ["region"]
    merged = result("merge", "shard-1", "shard-2", "-o", "merged", status=1)
    assert [case["findings"] for case in merged["cases"]] == [case["findings"] for case in whole["cases"]]
    assert groups(merged) == groups(whole)


def test_findings_divide_the_cases_that_the_renderer_changed():
    suite("blank", "clock")
    program = ["--", sys.executable, write("program.py", PROGRAM), "{scene}", "{out}", "{name}"]
    outcome = json.loads(run("test", "--json", *program, status=1).stdout)
    assert [case["causes"] for case in outcome["cases"]] == [[{"kind": "renderer"}]] * 2
    assert list(groups(outcome).values()) == [["blank"], ["clock"]]


def test_results_keep_the_findings_that_a_region_replaced():
    for name in "abc":
        for folder, right in (("old", 10), ("new", 11)):
            shot = np.zeros((48, 64, 3))
            shot[2:22, 4:right] = 255
            save(f"{folder}/{name}.png", shot)
    run("diff", "old", "new", "--out", "results", status=1)
    run("accept", "results", "--filter", "a", "--golden", "old")
    case = json.loads(Path("results/results.json").read_text())["cases"][1]
    assert case["finding_kinds"] == ["region"]
    assert case["superseded"]["finding_kinds"] == ["edges"]
