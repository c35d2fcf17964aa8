"""A case's name and golden depend on which file the scene is, never on how its path was typed."""

import json
import os
from pathlib import Path

import pytest
from support import advice, contents, follow, linux_only, refused, result, run, scene, statuses, suite, write


def listed(golden="golden"):
    return json.loads(Path(golden, "gridcast.json").read_text())["scenes"]


@pytest.mark.parametrize("spelling", [
    "{}/scenes/a/room.json", "./scenes//a/./room.json", "scenes/a/../a/room.json", "../{name}/scenes/a/room.json",
    "link.json", "linked/room.json", "top/a/room.json", "hard.json", "{}/scenes/a", "linked/",
    linux_only("links", "linked/../a/room.json"),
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
    assert contents("golden")["room.png"] == before["room.png"]
    assert statuses() == {"a/room": "pass", "room": "pass"}


def test_the_working_folder_makes_no_difference():
    suite("room", "a/room")
    os.chdir("scenes/a")
    for target in ("room.json", "."):
        assert statuses(target, "--golden", "../../golden") == {"a/room": "pass"}


def test_a_scene_behind_a_link_in_the_suite_has_the_links_name():
    suite("room", "more/room")
    os.rename("scenes/more", "elsewhere")
    os.symlink("../elsewhere", "scenes/more")
    for target in ("elsewhere/room.json", "scenes/more/room.json", "elsewhere"):
        assert statuses(target) == {"more/room": "pass"}


def test_a_suite_with_other_folder_names_is_known_by_its_list():
    scene("levels/room.json")
    scene("levels/a/room.json", fov=50)
    run("test", "levels", "--golden", "expected", "--update")
    assert listed("expected") == ["../levels"]
    for part in ("levels/a/room.json", "levels/a"):
        assert statuses(part, "--golden", "expected", "--update") == {"a/room": "pass"}
    assert "--filter" in refused("test", "levels/a", "--golden", "expected", "--update", "--prune")


@pytest.mark.parametrize("way", [0, 1])
def test_a_part_cannot_prune_the_whole_and_the_advice_works(way):
    suite("room", "sub/a", "sub/old")
    os.remove("scenes/sub/old.json")
    before = contents("golden")
    message = refused("test", "scenes/sub", "--update", "--prune")
    assert "--filter" in message
    assert "--golden golden/sub" in message
    assert contents("golden") == before
    assert result("test", "scenes/sub")["orphans"] == ["sub/old.png"]
    assert "1 passed, 0 failed, 1 pruned" in follow(advice(message)[way]).stdout
    assert sorted(contents("golden")) == ["room.png", "sub/a.png"]


@pytest.mark.parametrize("top", ["golden", "expected"])
def test_a_golden_folder_inside_another_is_a_part_of_it(top):
    for name in ("a", "sub/a", "sub/old"):
        scene(f"scenes/{name}.json")
    run("test", "--golden", top, "--update")
    os.remove("scenes/sub/old.json")
    assert statuses("scenes/sub", "--golden", f"{top}/sub", "--update", "--prune", "--fov", 40) == {"sub/a": "updated"}
    assert sorted(contents(top)) == ["a.png", "sub/a.png"]
    run("test", "scenes/sub", "--golden", f"{top}/sub", status=1)
    run("accept", "--all", "--golden", f"{top}/sub")
    assert statuses("--golden", top) == {"a": "pass", "sub/a": "pass"}


def test_a_subfolder_can_be_a_suite_with_goldens_of_its_own():
    suite("a")
    scene("scenes/sub/a.json", fov=50)
    assert statuses("scenes/sub", "--suite", "scenes/sub", "--golden", "own", "--update") == {"a": "updated"}
    assert listed("own") == ["../scenes/sub"]
    assert statuses("scenes/sub/a.json", "--golden", "own") == {"a": "pass"}


def test_the_usual_names_never_get_a_list():
    suite("a", "sub/b")
    for words in (["scenes/sub"], ["scenes/a.json"], ["--suite", "scenes"],
                  ["scenes/sub", "--suite", "scenes/sub", "--golden", "golden/sub"]):
        run("test", *words, "--update")
    assert sorted(contents("golden")) == ["a.png", "sub/b.png"]


@pytest.mark.parametrize("golden", ["golden", "golden/more"])
@pytest.mark.parametrize("writer", ["update", "accept"])
def test_suites_that_share_a_folder_prune_none_of_each_others_goldens(golden, writer):
    suite("room", "old")
    scene("more/m.json", test={"variants": {"v": {}}})
    if writer == "update":
        run("test", "more", "--golden", golden, "--update")
    else:
        follow(advice(run("test", "more", "--golden", golden, status=1).stdout)[-1])
    assert listed(golden) == (["../scenes", "../more"] if golden == "golden" else ["../../more"])
    os.remove("scenes/old.json")
    found = result("test", "--update", "--prune")
    assert (found["orphans"], found["spared"]) == (["old.png"], [])
    run("test", "more", "--golden", golden, "--update", "--prune")
    run("test", "more", "--golden", golden)
    run("test")


@pytest.mark.parametrize("spoil", [lambda: os.rename("more", "moved"), lambda: write("more/m.json", "{")])
def test_a_listed_suite_that_is_missing_or_broken_keeps_its_goldens(spoil):
    suite("room")
    scene("more/m.json", test={"variants": {"v": {}}})
    run("test", "more", "--update")
    spoil()
    assert result("test", "--update", "--prune", status=0 if Path("more").exists() else 2)["orphans"] == []
    assert Path("golden/m.v.png").exists()


@pytest.mark.parametrize("target", ["other", "other/room.json"])
def test_a_scene_from_elsewhere_is_compared_with_a_golden_of_the_suite_but_cannot_take_it(target):
    suite("room", "hall")
    scene("other/room.json", fov=50)
    before = contents("golden")
    assert "scenes/room.json would share one golden" in refused("test", target, "--update", "--prune")
    assert statuses(target, status=1) == {"room": "fail"}
    assert "would share one golden" in refused("accept", "--all", "--prune")
    assert contents("golden") == before


@pytest.mark.parametrize("twin", ["room", "Room"])
def test_two_listed_suites_with_one_case_name_are_an_error(twin):
    suite("room")
    scene("more/m.json")
    run("test", "more", "--update")
    scene(f"more/{twin}.json")
    for words in ([], ["more"], ["scenes/room.json"]):
        assert "would share one golden" in refused("test", *words)


def test_what_may_be_a_part_of_a_suite_cannot_update_until_the_suite_is_named():
    scene("levels/room.json")
    scene("levels/a/room.json", fov=50)
    scene("levels/hall.json")
    run("test", "levels", "--golden", "ref", "--update")
    os.remove("ref/gridcast.json")
    before = contents("ref")
    for part in ("levels/a", "levels/a/room.json"):
        assert "--suite" in refused("test", part, "--golden", "ref", "--update")
        run("test", part, "--golden", "ref", status=1)
        assert "--suite" in refused("accept", "--all", "--golden", "ref")
    assert contents("ref") == before
    assert statuses("levels/a", "--suite", "levels", "--golden", "ref", "--update") == {"a/room": "pass"}
    assert listed("ref") == ["../levels"]


@pytest.mark.parametrize("text", [
    '// "Mine" [\n{"version": 1,\r\n "scenes": [ // "x"\n  "../scenes" // "y"\n ]\n}\n', '\ufeff{"scenes": []}',
    '{"version": 1}', "{}",
])
def test_adding_to_a_list_keeps_its_text(text):
    suite("room")
    write("golden/gridcast.json", text)
    scene("more/m.json")
    run("test", "more", "--suite", "more", "--update")
    after = iter(Path("golden/gridcast.json").read_bytes())
    assert all(byte in after for byte in text.encode())
    assert "listed" not in run("test", "more", "--update").stderr
    assert result("test", "--update", "--prune")["orphans"] == []


@pytest.mark.parametrize("text, place", [
    ("{", "line 1"), ('{"version": 2}', "/version"), ('{"scenes": "../a"}', "/scenes"),
    ('{"scenes": [1]}', "/scenes/0"), ('{"scene": []}', "/scene"), ("[]", "object"),
])
def test_a_bad_list_is_named_and_stays(text, place):
    suite("room")
    write("golden/gridcast.json", text)
    message = refused("test", "--update", "--prune")
    assert "golden/gridcast.json" in message
    assert place in message
    assert Path("golden/gridcast.json").read_text() == text


def test_a_list_among_the_scenes_is_no_case_but_a_scene_of_its_name_is():
    scene("levels/room.json")
    for _ in range(2):
        assert list(statuses("levels", "--golden", "levels", "--update")) == ["room"]
    suite("gridcast")
    assert statuses() == {"gridcast": "pass"}


@pytest.mark.parametrize("suites", [["scenes"], ["levels"], ["levels", "more"]])
def test_the_project_is_found_from_its_subfolders(suites):
    for name in suites:
        scene(f"{name}/deep/{name}.json")
        run("test", name, "--update")
    os.chdir(f"{suites[0]}/deep")
    assert statuses() == {f"deep/{name}": "pass" for name in suites}
    *reproduce, accept = advice(run("test", "--fov", 50, status=1).stdout)
    follow(reproduce[0], status=1)
    follow(accept)
    assert os.listdir() == [f"{suites[0]}.json"]
    os.chdir("../..")
    run("test", "--fov", 50)


def test_the_search_for_the_project_stops_at_the_top_of_a_repository():
    suite("room")
    os.makedirs("inner/deep")
    run("test", cwd="inner/deep")
    write("inner/.git", "gitdir: elsewhere")
    assert "scenes" in refused("test", cwd="inner/deep")


def test_suite_says_where_names_count_from():
    scene("levels/a/room.json")
    assert statuses("levels/a/room.json", "--suite", "levels", "--update") == {"a/room": "updated"}
    assert statuses("levels/a", "--suite", "levels/a", status=1) == {"room": "missing"}
    assert "is not in the folder" in refused("test", "levels", "--suite", "levels/a")


@pytest.mark.parametrize("link, golden", [("sub", "sub/a"), ("sub/a.json", "sub/a")])
@pytest.mark.parametrize("options", [[], ["--filter", "sub/*"], ["--filter", "*/a"]])
@pytest.mark.linux_only("links")
def test_a_broken_link_is_an_error_and_keeps_its_goldens(link, golden, options):
    suite("room", golden)
    os.rename(f"scenes/{link}", "moved")
    os.symlink("nowhere", f"scenes/{link}")
    before = contents("golden")
    assert "link to nowhere is broken" in run("test", "--update", "--prune", *options, status=2).stderr
    assert contents("golden") == before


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


def test_a_folder_called_scenes_above_the_repository_is_not_its_suite():
    os.makedirs("scenes/game/.git")
    scene("scenes/game/levels/a.json")
    run("test", "levels", "--update", cwd="scenes/game")
    assert sorted(contents("scenes/game/golden")) == ["a.png", "gridcast.json"]


def test_a_listed_suite_that_is_missing_is_named_with_its_list():
    write("golden/gridcast.json", {"version": 1, "scenes": ["../levels"]})
    assert "golden/gridcast.json: /scenes: there is no folder levels" in refused("test")
