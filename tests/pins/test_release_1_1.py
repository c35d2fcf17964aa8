"""Holds this build to the files that release 1.1 made. A failure here is a broken promise, not a stale pin.

The stored project is green. After the edits in files/edits, the release made `red` of it, and `shard-1` and `shard-2`.
Accepting all of `red` gave files/accepted. `compared` is from `diff before after`. The shards lack report.html, which
is large and which `merge` does not read.
"""

import json
import os
import shutil
from pathlib import Path

import interface
import numpy as np
import pytest
from corpus import RELEASE_1_1, json_lines
from PIL import Image
from stored import GRIDCAST, enter_project, pinned, run

STORED = RELEASE_1_1 / "project"
TOUR = ["tour.foggy.00000", "tour.foggy.00002", "tour.plain.00000", "tour.plain.00002"]
RED = ["cellar/new", "cellar/nook", "sign", *TOUR]


@pytest.fixture
def project(tmp_path, monkeypatch):
    enter_project(RELEASE_1_1, tmp_path, monkeypatch)


@pytest.fixture
def edited(project):
    interface.edit_project_1_1(Path.cwd())


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def pixels(file):
    with Image.open(file) as image:
        return np.asarray(image).tolist()


def goldens(folder):
    """A golden is its pixels and its recipe. A later release may encode them in other bytes."""
    files = Path(folder).rglob("*.png")
    return {str(file.relative_to(folder)): (pixels(file), interface.recipe_of(file)) for file in files}


def goldens_after_accepting(names):
    accepted = goldens(RELEASE_1_1 / "files/accepted")
    return goldens(STORED / "golden") | {f"{name}.png": accepted[f"{name}.png"] for name in names}


def results(folder):
    return json.loads(Path(folder, "results.json").read_text())


def statuses(outcome):
    return {case["name"]: case["status"] for case in outcome["cases"]}


def groups(outcome):
    return {group["id"]: group["cases"] for group in outcome["groups"]}


def test_stored_goldens_pass_and_are_not_rewritten(project):
    assert "8 passed, 0 failed" in run("test").stdout
    run("test", "--update", "--prune")
    assert contents("golden") == contents(STORED / "golden")


def test_a_stored_recipe_names_the_cause(edited):
    outcome = json.loads(run("test", "--json", status=1).stdout)
    causes = {case["name"]: case["causes"] for case in outcome["cases"] if case["status"] == "fail"}
    expected = {
        "cellar/nook": {"kind": "map", "cells": [[3, 1]]},
        "sign": {"kind": "texture", "file": "art/sign.png"},
        **dict.fromkeys(TOUR, {"kind": "setting", "key": "side_shade", "from": 0.8, "to": 0.5}),
    }
    assert causes.keys() == expected.keys()
    for name, cause in expected.items():
        assert [{key: found.get(key) for key in cause} for found in causes[name]] == [cause], name


def test_the_same_causes_give_the_stored_group_ids(edited):
    assert groups(json.loads(run("test", "--json", status=1).stdout)) == groups(results("red"))


def test_a_stored_golden_is_pruned_when_its_scene_is_gone(project):
    Path("scenes/cellar/gone.json").unlink()
    run("test", "--update", "--prune")
    expected = contents(STORED / "golden")
    del expected["cellar/gone.png"]
    assert contents("golden") == expected


def test_accepting_all_of_stored_results_gives_the_goldens_of_the_release(edited):
    run("accept", "red", "--all")
    assert goldens("golden") == goldens(RELEASE_1_1 / "files/accepted")
    assert statuses(results("red")) == {"still": "pass", **dict.fromkeys(RED, "updated")}
    assert "8 passed, 0 failed" in run("test").stdout


@pytest.mark.parametrize("group, names", groups(results(STORED / "red")).items())
def test_a_group_is_accepted_by_its_stored_id(edited, group, names):
    run("accept", "red", "--group", group)
    assert goldens("golden") == goldens_after_accepting(names)


def test_stored_results_are_accepted_by_a_filter(edited):
    run("accept", "red", "--filter", "tour.foggy.*", "--filter", "cellar/new")
    assert goldens("golden") == goldens_after_accepting([*TOUR[:2], "cellar/new"])


def test_stored_results_do_not_replace_a_golden_that_has_changed_since(edited):
    shutil.copy("golden/still.png", "golden/sign.png")
    before = contents("golden")
    run("accept", "red", "--all", status=2)
    assert contents("golden") == before


def test_accepting_a_stored_comparison_copies_the_files(project):
    shutil.rmtree("after")
    run("accept", "compared", "--all", "--golden", "before")
    assert contents("before") == contents(STORED / "after")


def test_stored_shards_merge_into_the_whole_run(edited):
    run("merge", "shard-1", "shard-2", "-o", "merged", status=1)
    merged, whole = results("merged"), results("red")
    assert statuses(merged) == statuses(whole)
    assert groups(merged) == groups(whole)
    assert merged["orphans"] == ["cellar/gone.png"]
    run("accept", "merged", "--all")
    assert goldens("golden") == goldens(RELEASE_1_1 / "files/accepted")


@pytest.mark.parametrize("folder, command", [("red", ["test"]), ("compared", ["diff", "after", "copy"])])
def test_a_green_run_clears_the_pictures_from_stored_results(project, folder, command):
    shutil.copytree("after", "copy")
    assert list(Path(folder).rglob("*.png")) != []
    run(*command, "--out", folder)
    assert list(Path(folder).rglob("*.png")) == []
    assert not Path(folder, "orphans.json").exists()
    assert set(statuses(results(folder)).values()) == {"pass"}


def test_a_red_run_replaces_the_pictures_in_stored_results(project):
    run("test", "--out", "red", "--fov", "100", "--filter", "sign", status=1)
    run("render", "scenes/sign.json", "--fov", "100", "-o", "wide.png")
    assert results("red")["cases"][0]["pictures"]["actual"] == "sign.actual.png"
    assert pixels("red/sign.actual.png") == pixels("wide.png")


def test_a_stored_manifest_of_a_walk_replays(project):
    run("path", "episode.json", "--poses", "whole/manifest.jsonl", "-o", "again.npy")
    assert np.array_equal(np.load("again.npy"), np.load("whole/colour.npy"))


def test_the_walk_takes_the_stored_steps(project):
    def steps(manifest):
        return [[pose[key] for key in ("frame", "x", "y", "heading", "action")] for pose in json_lines(manifest)]

    stored = Path("whole/manifest.jsonl").read_text()
    assert steps(run("path", "episode.json", "--manifest", "-").stdout) == steps(stored)


def test_stored_frames_resume(project):
    summary = run("path", "episode.json", "--resume", "-o", "frames", "--labels", "frames/labels_%d.npy").stderr
    assert "rendered 5 frames" in summary
    assert "kept 3" in summary
    assert np.array_equal([pixels(f"frames/frame_{n:05}.png") for n in range(8)], np.load("whole/colour.npy"))
    assert np.array_equal([np.load(f"frames/labels_{n}.npy") for n in range(8)], np.load("whole/labels.npy"))


def test_json_output_keeps_its_keys_and_commands_their_statuses(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    assert sorted(pinned(RELEASE_1_1 / "json_keys.txt") - interface.json_shapes_1_1(GRIDCAST, tmp_path)) == []


@pytest.mark.linux_only("library")
def test_the_library_keeps_its_symbols():
    assert sorted(pinned(RELEASE_1_1 / "symbols.txt") - interface.public_symbols(os.environ["GRIDCAST_LIBRARY"])) == []
