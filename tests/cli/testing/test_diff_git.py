"""diff --git compares a folder with its past, and leaves the checkout alone."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import contents, linux_only, pixels, refused, result, run, same, save, scene, suite, unmark, write


def git(*words, cwd=None):
    return subprocess.run(["git", *words], cwd=cwd, check=True, capture_output=True, text=True).stdout.strip()


def commit():
    git("add", "-A")
    git("commit", "-qm", "change")


def paint(name, level):
    return save(f"golden/{name}.png", np.full((4, 4, 3), level))


def changes(*words, status=1):
    found = result("diff", "--git", *words, status=status)
    summary = {"changed": [file["name"] for file in found["files"] if file["result"] != "same"],
               "added": found["only_in_b"], "removed": found["only_in_a"],
               "renamed": [(pair["from"], pair["to"]) for pair in found["renamed"]]}
    return {key: names for key, names in summary.items() if names}


def titles():
    return [group["title"] for group in result("diff", "--git", "main", status=1)["groups"]]


@pytest.fixture(autouse=True)
def repository(empty_folder, plain_git):
    """The branch `work` has just left `main`, where a, b and sub/c are goldens."""
    git("init", "-q")
    for level, name in enumerate(["a", "b", "sub/c"]):
        paint(name, 10 * level)
    commit()
    git("checkout", "-qb", "work")


def on_main():
    commit()
    git("branch", "-f", "main")


@pytest.mark.parametrize("store", [lambda: None, lambda: git("add", "-A"), commit], ids=["files", "index", "commit"])
def test_each_kind_of_change_is_found_wherever_it_is_stored(store):
    assert changes("main", status=0) == {}
    paint("a", 99)
    paint("@gl/new", 98)
    os.remove("golden/b.png")
    os.rename("golden/sub", "golden/moved")
    store()
    before = contents(".")
    assert changes("main") == {"changed": ["a.png"], "added": ["@gl/new.png"], "removed": ["b.png"],
                               "renamed": [("sub/c.png", "moved/c.png")]}
    assert contents(".") == before


def test_the_results_show_both_sides_and_accept_nothing():
    paint("a", 99)
    os.remove("golden/b.png")
    text = run("diff", "--git", "main", "--out", "review", "--junit", "j.xml", status=1).stdout
    assert "1 changed, 0 added, 1 removed, 0 renamed, 1 the same, from main to the working tree" in text
    assert [pixels(f"review/a.{side}.png").max() for side in ("golden", "actual")] == [0, 99]
    assert 'failures="2"' in Path("j.xml").read_text()
    assert "| b.png | removed |" in Path("review/summary.md").read_text().replace("\\", "")
    assert "gridcast accept" not in text + Path("review/summary.md").read_text()
    assert "nothing to accept" in refused("accept", "review", "--all", "--prune")
    assert run("report", "review", status=1).stdout.splitlines()[-1] == text.splitlines()[-1]


def test_the_same_pixels_in_other_bytes_are_no_change():
    save("golden/a.png", pixels("golden/a.png"), compress_level=0)
    assert git("status", "--short")
    assert changes("main", status=0) == {}


def test_a_scene_that_moved_is_a_rename_although_its_golden_has_another_mark():
    suite("room")
    on_main()
    os.rename("scenes/room.json", "scenes/hall.json")
    run("test", "--update", "--prune")
    assert changes("main", status=0) == {"renamed": [("room.png", "hall.png")]}


def test_a_picture_that_moved_and_changed_is_no_rename_and_a_copy_is_added():
    os.remove("golden/a.png")
    paint("z", 1)
    shutil.copy("golden/b.png", "golden/copy.png")
    assert changes("main") == {"added": ["copy.png", "z.png"], "removed": ["a.png"]}


def test_equal_pictures_that_move_keep_their_file_names():
    for name in "xy":
        paint(f"old/{name}", 5)
    on_main()
    for name, folder in ("x", "2"), ("y", "1"):
        os.renames(f"golden/old/{name}.png", f"golden/{folder}/{name}.png")
    assert changes("main", status=0) == {"renamed": [("old/x.png", "2/x.png"), ("old/y.png", "1/y.png")]}


def test_ranges_mean_what_they_mean_to_git():
    paint("a", 99)
    commit()
    git("checkout", "-q", "main")
    paint("b", 99)
    commit()
    paint("sub/c", 99)
    for revisions in ("work", "main..work", "main...work", "work...main", "work..", "...work", "HEAD~1"):
        expected = [name.removeprefix("golden/") for name in git("diff", "--name-only", revisions).split()]
        assert changes(revisions) == {"changed": expected}, revisions


@pytest.mark.parametrize("change, title", [
    (lambda: scene("scenes/room.json", fov=70, textures=["_t.png"] * 2), "fov changed from 66 to 70"),
    (lambda: save("scenes/_t.png", np.full((2, 2, 3), 200)), "the texture _t.png changed"),
    (lambda: scene("scenes/room.json", map=["#####", "#..#2", "#..##", "#####"], textures=["_t.png"] * 2),
     "the map changed at (3, 1)"),
])
def test_a_group_is_named_by_what_differs_between_the_recipes(change, title):
    save("scenes/_t.png", np.full((2, 2, 3), 50))
    suite("room", textures=["_t.png"] * 2)
    on_main()
    change()
    run("test", "--update")
    shutil.rmtree("scenes")
    assert titles() == [title]


def test_a_difference_of_recipes_is_not_called_a_cause_and_needs_both():
    suite("room")
    on_main()
    run("test", "--update", "--fov", 70)
    assert "recipes: fov changed from 66 to 70" in run("diff", "--git", "main", status=1).stdout
    unmark("golden/room.png")
    assert "fov" not in titles()[0]


def test_limits_come_from_flags_and_never_from_the_branch():
    paint("a", 1)
    write("golden/gridcast.json", {"limits": {"*": {"tolerance": 9}}})
    assert changes("main") == {"changed": ["a.png"]}
    assert changes("main", "--tolerance", 1, status=0) == {}


def test_it_works_from_a_subfolder_and_in_a_work_tree(tmp_path_factory):
    tree = tmp_path_factory.mktemp("tree")
    git("worktree", "add", "-q", "--detach", tree)
    os.chdir(tree)
    paint("sub/c", 99)
    os.chdir("golden/sub")
    assert changes("main") == {"changed": ["sub/c.png"]}
    assert changes("main", ".") == {"changed": ["c.png"]}


def test_a_change_that_git_was_told_to_overlook_is_found():
    git("update-index", "--assume-unchanged", "golden/a.png")
    git("update-index", "--skip-worktree", "golden/b.png", "golden/sub/c.png")
    paint("a", 99)
    paint("b", 99)
    os.remove("golden/sub/c.png")
    assert changes("main") == {"changed": ["a.png", "b.png"]}


def test_a_linked_golden_changes_with_its_target():
    os.symlink("a.png", "golden/link.png")
    os.symlink("nowhere.png", "golden/broken.png")
    on_main()
    assert changes("main", status=0) == {}
    paint("a", 99)
    assert changes("main") == {"changed": ["a.png", "link.png"]}


@pytest.mark.parametrize("name", ["-x", "a b", "é",
                                  *(linux_only("names", name) for name in ('q"\\', "two\nlines", ":(glob)*"))])
def test_any_name_of_a_file_or_folder_works(name):
    save(f"./{name}/{name}.png", np.zeros((2, 2, 3)))
    on_main()
    save(f"./{name}/{name}.png", np.ones((2, 2, 3)))
    assert changes("main", f"./{name}") == {"changed": [f"{name}.png"]}


@pytest.mark.parametrize("revision", ["--output=x", "main..--output=x", "main\nmain", "main:golden", "nope", "$(id>x)"])
def test_a_revision_stays_text(revision):
    assert refused("diff", f"--git={revision}").startswith("gridcast: error: --git: ")
    assert sorted(os.listdir()) == [".git", "golden"]


def test_outside_a_repository_or_without_pictures_the_message_says_so(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    assert "not a git repository" in refused("diff", "--git", "main", cwd=elsewhere, env={**os.environ, "LC_ALL": "C"})
    assert "not in the repository" in refused("diff", "--git", "main", elsewhere)
    assert "no image" in refused("diff", "--git", "main", "typo")
    assert "also an input" in refused("diff", "--git", "main", "--out", "golden/review")


@pytest.mark.parametrize("revision", ["main", "origin/main", "HEAD~1", "main...HEAD", "origin/main..", "hash", "short"])
def test_a_shallow_clone_gets_the_command_that_fetches_what_it_lacks(revision, tmp_path_factory):
    revision = {"hash": git("rev-parse", "main"), "short": git("rev-parse", "--short", "main")}.get(revision, revision)
    paint("a", 99)
    commit()
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), clone)
    os.chdir(clone)
    command = re.search(r"shallow clone; fetch it with: (.*?)(  |$)", refused("diff", "--git", revision))[1]
    subprocess.run(command, shell=True, check=True)
    assert changes(revision) == {"changed": ["a.png"]}


def test_a_branch_that_only_the_remote_has_is_named(tmp_path_factory):
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "-q", ".", clone)
    assert 'but there is "origin/main"' in refused("diff", "--git", "main", cwd=clone)


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="Git LFS is not installed")
def test_pictures_in_git_lfs_are_compared_and_fetched(tmp_path_factory):
    git("lfs", "install")
    git("lfs", "track", "*.png")
    git("add", "--renormalize", ".")
    assert changes("main", status=0) == {}
    on_main()
    assert git("show", "main:golden/a.png").startswith("version https://git-lfs")
    paint("a", 99)
    assert changes("main") == {"changed": ["a.png"]}
    commit()
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "-q", Path.cwd().as_uri(), clone)
    run("diff", "--git", "origin/main..work", "--out", "review", status=1, cwd=clone)
    assert same(pixels(clone / "review/a.golden.png"), np.zeros((4, 4, 3)))
    assert git("status", "--short", cwd=clone) == ""


def test_the_number_of_git_processes_does_not_grow_with_the_pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    write(folder / "git", f'#!/bin/sh\necho >> {folder}/calls\nexec {shutil.which("git")} "$@"\n').chmod(0o755)

    def count_calls(pictures):
        for number in range(pictures):
            paint(f"{pictures}/{number}", 1)
        on_main()
        for number in range(pictures):
            paint(f"{pictures}/{number}", 2)
        write(folder / "calls", "")
        run("diff", "--git", "main", status=1, env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"})
        return len((folder / "calls").read_text())

    assert count_calls(1) == count_calls(40) > 0
