"""A case's name and golden depend on which file the scene is, never on how its path was typed."""

import os
from pathlib import Path

import pytest
from support import advice, contents, follow, refused, result, run, scene, statuses, suite, write


@pytest.mark.parametrize("spelling", [
    "{}/scenes/a/room.json", "./scenes//a/./room.json", "scenes/a/../a/room.json", "../{name}/scenes/a/room.json",
    "link.json", "linked/room.json", "top/a/room.json", "linked/../a/room.json", "hard.json", "{}/scenes/a", "linked/",
])
def test_any_spelling_names_the_same_case(spelling):
    suite("room")
    scene("scenes/a/room.json", fov=50, map="map.txt")
    write("scenes/a/map.txt", "###\n#.#\n###\n")
    os.symlink("scenes/a/room.json", "link.json")
    os.symlink("scenes/a", "linked")
    os.symlink("scenes", "top")
    os.link("scenes/a/room.json", "hard.json")
    before = contents("golden")
    assert statuses(spelling.format(Path.cwd(), name=Path.cwd().name), "--update") == {"a/room": "updated"}
    assert contents("golden")["room.png"] == before["room.png"] and statuses() == {"a/room": "pass", "room": "pass"}


def test_the_working_folder_makes_no_difference():
    suite("room", "a/room")
    os.chdir("scenes/a")
    assert statuses("room.json", "--golden", "../../golden") == statuses(".", "--golden", "../../golden") == {"a/room": "pass"}


def test_a_scene_behind_a_link_in_the_suite_has_the_links_name():
    suite("room", "more/room")
    os.rename("scenes/more", "elsewhere")
    os.symlink("../elsewhere", "scenes/more")
    assert statuses("elsewhere/room.json") == statuses("scenes/more/room.json") == statuses("elsewhere") == {"more/room": "pass"}


def test_a_suite_with_other_folder_names_is_known_by_its_goldens():
    scene("levels/room.json")
    scene("levels/a/room.json", fov=50)
    run("test", "levels", "--golden", "expected", "--update")
    for part in ("levels/a/room.json", "levels/a"):
        assert statuses(part, "--golden", "expected", "--update") == {"a/room": "pass"}
    assert "--filter" in refused("test", "levels/a", "--golden", "expected", "--update", "--prune")


@pytest.mark.parametrize("way", [0, 1])
def test_a_part_cannot_prune_the_whole_and_the_advice_works(way):
    suite("room", "sub/a", "sub/old")
    os.remove("scenes/sub/old.json")
    before = contents("golden")
    message = refused("test", "scenes/sub", "--update", "--prune")
    assert "--filter" in message and "--golden golden/sub" in message and contents("golden") == before
    assert result("test", "scenes/sub")["orphans"] == ["sub/old.png"]
    assert "1 passed, 0 failed, 1 pruned" in follow(advice(message)[way]).stdout
    assert sorted(contents("golden")) == ["room.png", "sub/a.png"]


@pytest.mark.parametrize("golden", ["golden/sub", "own"])
def test_a_subfolder_with_its_own_goldens_keeps_its_short_names(golden):
    suite("a")
    scene("scenes/sub/a.json", fov=50)
    scene("scenes/sub/b.json")
    for fov in (40, 45):
        assert statuses("scenes/sub", "--golden", golden, "--update", "--prune", "--fov", fov) == {"a": "updated", "b": "updated"}
    assert statuses("scenes/sub/a.json", "--golden", golden, "--fov", 45) == {"a": "pass"}


def test_goldens_that_a_subfolder_stored_under_short_names_are_still_found():
    scene("scenes/sub/a.json")
    run("render", "scenes/sub/a.json", "-o", "golden/a.png")
    assert statuses("scenes/sub") == {"a": "pass"}


@pytest.mark.parametrize("target", ["other", "other/room.json"])
def test_a_scene_from_elsewhere_cannot_take_a_golden_of_the_suite(target):
    suite("room", "hall")
    scene("other/room.json", fov=50)
    before = contents("golden")
    message = refused("test", target, "--update", "--prune")
    assert "scenes/room.json" in message and contents("golden") == before
    follow(advice(message)[0])
    assert statuses(status=1) == {"hall": "pass", "room": "fail"}


def test_suite_says_where_names_count_from():
    scene("levels/a/room.json")
    assert statuses("levels/a/room.json", "--suite", "levels", "--update") == {"a/room": "updated"}
    assert statuses("levels/a", "--suite", "levels/a", status=1) == {"room": "missing"}
    assert "is not in the folder" in refused("test", "levels", "--suite", "levels/a")


@pytest.mark.parametrize("link, golden", [("sub", "sub/a"), ("sub/a.json", "sub/a")])
@pytest.mark.parametrize("options", [[], ["--filter", "sub/*"], ["--filter", "*/a"]])
def test_a_broken_link_is_an_error_and_keeps_its_goldens(link, golden, options):
    suite("room", golden)
    os.rename(f"scenes/{link}", "moved")
    os.symlink("nowhere", f"scenes/{link}")
    before = contents("golden")
    assert "link to nowhere is broken" in run("test", "--update", "--prune", *options, status=2).stderr
    assert contents("golden") == before


@pytest.mark.parametrize("first, second", [("scenes/a", "scenes/b"), ("one", "two")])
def test_folders_that_share_goldens_keep_off_each_others(first, second):
    scene(f"{first}/room.json", fov=40)
    scene(f"{first}/hall.json", fov=45)
    scene(f"{second}/room.json", fov=50)
    run("test", first, "--golden", "ref", "--update")
    before = contents("ref")
    assert f"golden of {first}/room.json" in refused("test", second, "--golden", "ref", "--update", "--prune")
    assert contents("ref") == before
    for fov in (51, 52):
        assert statuses(second, "--golden", "own", "--update", "--fov", fov) == {"room": "updated"}


def test_the_scene_that_draws_a_golden_decides_whose_it_is():
    for name, fov in (("room", 40), ("hall", 41), ("sub/room", 50), ("sub/hall", 51)):
        scene(f"scenes/{name}.json", fov=fov)
    run("test", "scenes/sub", "--golden", "own", "--update")
    os.remove("scenes/sub/hall.json")
    assert result("test", "scenes/sub", "--golden", "own")["orphans"] == ["hall.png"]
    assert statuses("scenes/sub", "--golden", "own", "--update", "--fov", 30) == {"room": "updated"}


def test_a_layout_that_stays_in_doubt_gets_a_warning():
    scene("levels/room.json")
    run("test", "levels", "--golden", "ref", "--update")
    scene("levels/a/room.json")
    assert "--suite says which" in run("test", "levels/a/room.json", "--golden", "ref").stderr
    assert run("test", "levels", "--golden", "ref", "--filter", "room").stderr == ""


@pytest.mark.parametrize("way", [0, 1])
def test_advice_on_pruning_keeps_to_the_filter(way):
    suite("room", "a/x", "a/y")
    follow(advice(refused("test", "scenes/a", "--filter", "*/x", "--update", "--prune", "--fov", 50))[way])
    assert statuses(status=1) == {"a/x": "fail", "a/y": "pass", "room": "pass"}


def test_a_run_from_another_folder_is_told_where_the_goldens_are():
    suite("room")
    assert "warning" not in run("test").stderr
    os.chdir("scenes")
    assert "add --golden ../golden" in run("test", ".", status=1).stderr
    assert "warning" not in run("test", "room.json", "--golden", "../golden").stderr
    os.rename("../golden", "../other")
    assert "warning" not in run("test", "room.json", status=1).stderr
