"""A back end has goldens of its own where the shared ones differ, and never changes those."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import (
    GRIDCAST, advice, contents, follow, pixels, refused, result, run, save, scene, statuses, suite, write,
)

GL = ["--backend", "gl"]
PROGRAM = ["--", GRIDCAST, "render", "{scene}", "-o", "{out}", "--set", "side_shade=0.6"]
DIFF = ["diff", "golden", "shots", "--out", "gridcast-results"]


def paint(name, level):
    return save(name, np.full((4, 4, 3), level))


@pytest.fixture
def shared():
    """The case `fixed` draws the same under --set fov, and `a/b` does not."""
    scene("scenes/fixed.json", floor="#102030", ceiling="#102030", textures=["#102030"] * 2, side_shade=1)
    suite("a/b")
    return contents("golden")


def accept_all(*words):
    run("test", *words, status=1)
    run("accept", "--all")


WRITERS = pytest.mark.parametrize("write_goldens", [lambda *words: run("test", "--update", *words), accept_all],
                                  ids=["update", "accept"])


@WRITERS
def test_only_the_goldens_that_differ_are_written_and_only_below_the_name(shared, write_goldens):
    write_goldens(*GL, "--fov", 50)
    assert contents("golden").keys() - shared.keys() == {"@gl/a/b.png"}
    assert shared.items() <= contents("golden").items()
    run("test", *GL, "--fov", 50)
    run("test")
    assert statuses(*GL, status=1) == {"a/b": "fail", "fixed": "pass"}
    assert statuses("--backend", "vk") == {"a/b": "pass", "fixed": "pass"}


def test_accept_writes_the_bytes_of_an_update(shared):
    accept_all(*GL, "--fov", 50)
    accepted = contents("golden")
    shutil.rmtree("golden/@gl")
    run("test", "--update", *GL, "--fov", 50)
    assert contents("golden") == accepted


@WRITERS
def test_a_back_end_that_draws_the_shared_picture_again_loses_its_own(shared, write_goldens):
    run("test", "--update", *GL, "--fov", 50)
    write_goldens(*GL)
    assert contents("golden") == shared


def test_the_results_name_the_back_end_and_the_golden_that_was_used(shared):
    run("test", "--update", *GL, "--fov", 50)
    found = result("test", *GL, "--fov", 60, status=1)
    assert found["backend"] == "gl"
    assert [case["golden"] for case in found["cases"]] == ["@gl/a/b.png", "fixed.png"]
    assert found["groups"][0]["title"] == "fov changed from 50 to 60"


def test_the_environment_names_a_back_end_unless_the_option_does(shared, monkeypatch):
    monkeypatch.setenv("GRIDCAST_BACKEND", "vk")
    run("test", "--update", "--fov", 50)
    run("test", "--update", *GL, "--fov", 60)
    assert contents("golden").keys() - shared.keys() == {"@vk/a/b.png", "@gl/a/b.png"}


def test_the_command_to_run_a_case_again_keeps_the_back_end(shared):
    run("test", "--update", *GL, "--fov", 50)
    (command,) = [line for line in advice(run("test", *GL, status=1).stdout) if line.startswith("gridcast test")]
    follow(command, status=1)


@pytest.mark.parametrize("name", ["../x", "a/b", "..", "a b", "x" * 101])
def test_a_name_that_is_no_plain_folder_is_refused(shared, name):
    assert "--backend" in refused("test", "--update", "--backend", name)
    assert "GRIDCAST_BACKEND" in refused("test", "--update", env={**os.environ, "GRIDCAST_BACKEND": name})
    assert contents("golden") == shared


@pytest.mark.parametrize("prune", [
    lambda *words: run("test", "--update", "--prune", *words),
    lambda *words: (run("test", *words), run("accept", "--prune")),
], ids=["update", "accept"])
def test_pruning_stays_within_the_back_end(shared, prune):
    suite("old")
    for name in ("gl", "vk"):
        run("test", "--update", "--backend", name, "--fov", 50)
    run("test", "--update", "--fov", 50, "--filter", "a/b")
    os.remove("scenes/old.json")
    before = contents("golden").keys()
    prune(*GL, "--fov", 50)
    assert before - contents("golden").keys() == {"@gl/a/b.png", "@gl/old.png"}
    prune("--fov", 50)
    assert sorted(contents("golden")) == ["@vk/a/b.png", "@vk/old.png", "a/b.png", "fixed.png"]


def test_a_copy_of_the_shared_golden_is_kept_if_that_has_changed_since_the_run(shared):
    write("golden/@gl/a/b.png", shared["a/b.png"])
    run("test", *GL)
    run("test", "--update", "--fov", 50, "--out", "other")
    assert "changed since the run" in refused("accept", "--prune")
    run("test", *GL)


def test_accept_stops_if_the_shared_golden_has_changed_since_the_run(shared):
    run("test", *GL, "--fov", 50, status=1)
    run("test", "--update", "--fov", 50, "--out", "other")
    assert "changed since the run" in refused("accept", "--all")
    assert not Path("golden/@gl").exists()


def test_a_command_for_one_back_end_accepts_nothing_of_another(shared):
    command = advice(run("test", *GL, "--fov", 50, status=1).stdout)[-1]
    run("test", "--backend", "vk", "--fov", 50, status=1)
    follow(command, status=2)
    assert contents("golden") == shared


def test_shards_merge_and_are_accepted_under_their_back_end(shared):
    for number, backend in (1, "gl"), (2, "gl"), (2, "vk"):
        run("test", "--backend", backend, "--fov", 50, "--shard", f"{number}/2", "--out", f"{backend}{number}",
            status=(0, 1))
    assert "another back end" in refused("merge", "gl1", "vk2", "-o", "merged")
    run("merge", "gl1", "gl2", "-o", "merged", status=1)
    run("accept", "merged", "--all")
    assert contents("golden").keys() - shared.keys() == {"@gl/a/b.png"}


@WRITERS
def test_a_program_gets_exact_goldens_under_a_back_end(shared, write_goldens):
    write_goldens(*GL, *PROGRAM)
    assert shared.items() <= contents("golden").items()
    run("test", *GL, *PROGRAM)
    (group,) = result_of_program("--fov", 50, "--filter", "a/b")["groups"]
    assert group["title"] == "fov changed from 66 to 50"


def result_of_program(*words):
    return json.loads(run("test", *GL, "--json", *words, *PROGRAM, status=1).stdout)


def test_a_program_never_writes_a_shared_golden(shared):
    assert "--backend" in refused("test", "--update", *PROGRAM)
    run("test", *PROGRAM, status=1)
    run("accept", "--all", status=2)
    assert contents("golden") == shared
    scene("scenes/new.json")
    run("test", "--update", *GL, "--filter", "new", *PROGRAM)
    assert contents("golden").keys() - shared.keys() == {"@gl/new.png"}


@pytest.fixture
def screenshots():
    for name, level in {"golden/a": 1, "golden/b": 2, "golden/@gl/b": 3, "golden/@vk/c": 4, "shots/a": 1}.items():
        paint(f"{name}.png", level)


@pytest.mark.parametrize("words, level", [([], 2), (GL, 3)])
def test_folders_are_compared_with_the_back_ends_golden_or_else_the_shared(screenshots, words, level):
    paint("shots/b.png", level)
    run("diff", "golden", "shots", *words)
    paint("shots/b.png", 5 - level)
    run("diff", "golden", "shots", *words, status=1)


def test_screenshots_are_accepted_below_the_name(screenshots):
    for name in "abn":
        paint(f"shots/{name}.png", 9)
    run(*DIFF, *GL, status=1)
    run("accept", "--all")
    assert contents("golden/@gl") == contents("shots")
    assert [pixels(f"golden/{name}.png").max() for name in "ab"] == [1, 2]


def test_a_back_end_cannot_prune_a_shared_screenshot(screenshots):
    run(*DIFF, *GL, status=1)
    assert "golden/b.png was not deleted" in refused("accept", "--all", "--prune")
    assert sorted(contents("golden")) == ["@vk/c.png", "a.png", "b.png"]


@pytest.mark.parametrize("link, target", [("fixed.png", "@gl/fixed.png"), ("@vk/fixed.png", "../@gl/fixed.png")])
@pytest.mark.linux_only("links")
def test_a_golden_that_a_link_leads_to_is_not_pruned(shared, link, target):
    write("golden/@gl/fixed.png", shared["fixed.png"])
    write(f"golden/{link}", "").unlink()
    os.symlink(target, f"golden/{link}")
    run("test", *GL, "--update", "--prune")
    assert Path("golden", link).read_bytes() == shared["fixed.png"]
