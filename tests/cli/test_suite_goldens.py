"""gridcast deletes or overwrites only what it knows to be its own or was told to write."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import GRIDCAST, advice, contents, follow, pixels, refused, result, run, save, scene, statuses, suite, touch_pixel, unmark, write

ART = np.full((8, 8, 3), 99)


@pytest.mark.parametrize("golden", ["scenes", ".", "assets"])
def test_in_a_mixed_folder_only_known_goldens_are_pruned(golden):
    suite("room", "old")
    write(f"{golden}/music.ogg", "la")
    write("scenes/_draft.json", {"textures": [f"../{golden}/draft.png"]})
    mine = [save(f"{golden}/{name}.png", ART) for name in ("logo", "art/wall", "draft")]
    run("test", "--golden", golden, "--update")
    mine += [shutil.copy(f"{golden}/room.png", f"{golden}/screenshot.png"), "golden/old.png", "golden/room.png"]
    os.remove("scenes/old.json")
    text = run("test", "--golden", golden, "--update", "--prune").stdout
    assert "1 passed, 0 failed, 1 pruned" in text and f"spared  {golden}/logo.png" in text
    assert not Path(golden, "old.png").exists() and all(Path(file).exists() for file in mine)


def test_a_folder_of_pictures_is_not_taken_for_goldens():
    scene("scenes/room.json")
    save("art/logo.png", ART)
    for _ in range(2):
        assert result("test", "--golden", "art", "--update", "--prune")["spared"] == ["logo.png"]


@pytest.mark.parametrize("golden", ["golden", "expected"])
def test_orphans_without_a_mark_go_where_the_goldens_have_none(golden):
    scene("scenes/room.json")
    for name in ("room", "old"):
        run("render", "scenes/room.json", "-o", f"{golden}/{name}.png")
    write(f"{golden}/.gitattributes", "")
    found = result("test", "--golden", golden, "--update", "--prune")
    assert (found["orphans"], found["pruned"]) == (["old.png"], True) and sorted(contents(golden)) == [".gitattributes", "room.png"]


@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_in_golden_a_users_picture_is_spared_and_one_from_the_first_release_goes(is_from_first_release):
    stored = Path(__file__).parents[1] / "pins/release-1/project/golden"
    suite("room")
    if is_from_first_release:
        run("render", "scenes/room.json", "-o", "golden/room.png", "--png", "small")
    shutil.copy(min(stored.iterdir()), "golden/old.png")
    save("golden/logo.png", ART)
    save("golden/screenshot.png", pixels("golden/room.png"))
    found = result("test", "--update", "--prune")
    assert (found["orphans"], found["spared"]) == (["old.png"], ["logo.png", "screenshot.png"])
    assert sorted(contents("golden")) == ["logo.png", "room.png", "screenshot.png"]


def test_another_suites_goldens_in_a_subfolder_are_spared():
    suite("room")
    scene("other/a.json")
    run("test", "other", "--golden", "golden/other", "--update")
    assert result("test", "--update", "--prune")["spared"] == ["other/a.png"]


def test_sidecars_of_macos_are_no_orphans():
    suite("room")
    write("golden/._room.png", b"\0\5\x16\7")
    write("scenes/._room.json", b"\0\5\x16\7")
    assert result("test", "--update", "--prune")["orphans"] == [] and Path("golden/._room.png").exists()


@pytest.mark.parametrize("user, members", [
    ("room", {"textures": ["brick.png"] * 2}), ("_draft", {"sky": "./brick.png"}),
    ("room", {"test": {"variants": {"v": {"textures": [{"file": "brick.png"}] * 2}}}}), ("room", {}),
])
@pytest.mark.parametrize("target", [["scenes"], ["scenes/brick.json"], ["--filter", "brick"]])
def test_update_overwrites_no_texture(user, members, target):
    scene("scenes/brick.json", resolution=[8, 8] if members else [64, 48])
    scene(f"scenes/{user}.json", **members)
    before = Path(save("scenes/brick.png", ART)).read_bytes()
    message = refused("test", *target, "--golden", "scenes", "--update")
    assert ("also an input" if members else "does not look like a golden") in message
    assert Path("scenes/brick.png").read_bytes() == before


def test_goldens_beside_their_scenes_can_be_updated():
    scene("scenes/room.json")
    run("test", "--golden", "scenes", "--update")
    assert statuses("--golden", "scenes", "--update", "--size", "9x9") == {"room": "updated"}
    unmark("scenes/room.png")
    assert statuses("--golden", "scenes", "--update", "--size", "9x9", "--fov", 20) == {"room": "updated"}


def test_a_golden_that_two_cases_share_by_a_link_is_not_updated_through_it():
    suite("a")
    scene("scenes/b.json", fov=50)
    os.symlink("a.png", "golden/b.png")
    assert "link to another golden" in refused("test", "--update") and statuses("--filter", "a") == {"a": "pass"}


@pytest.mark.parametrize("output", ["scenes/_base.json", "scenes/_unused.json", "new/../scenes/a.json", "scenes/_t.png", "golden/b.png", "link", "draw.sh"])
def test_no_report_overwrites_an_input(output):
    save("scenes/_t.png", ART)
    scene("scenes/_base.json", textures=["_t.png"] * 2)
    scene("scenes/_unused.json")
    write("scenes/a.json", {"extends": "_base.json"})
    suite("b")
    os.symlink("scenes/b.json", "link")
    write("draw.sh", f'{GRIDCAST} render "$1" -o "$2"')
    shutil.rmtree("gridcast-results")
    before = contents(".")
    assert "also an input" in refused("test", "--filter", "a", "--junit", output, "--", "sh", "draw.sh", "{scene}", "{out}")
    assert contents(".") == before


@pytest.mark.parametrize("name", ["new", "n*w [1]", "-new", "tab\there", "line\nbreak\n", "it's $(x)", "\udcff"])
def test_advice_concerns_one_case_and_works_as_written(name):
    suite("changed", "new2")
    for other in ("changed", "new2"):
        touch_pixel(f"golden/{other}.png")
    scene(f"scenes/{name}.json")
    accept, reproduce = advice("\n".join(run("test", "--fov", 66, status=1).stdout.split("missing ")[1].splitlines()[:3]))
    assert "0 passed, 0 failed, 1 missing" in follow(reproduce, status=1).stdout
    follow(accept)
    assert "1 passed, 2 failed;" in run("test", status=1).stdout


def test_an_orphans_advice_accepts_no_failure():
    suite("changed", "old one")
    touch_pixel("golden/changed.png")
    os.remove("scenes/old one.json")
    follow(advice(run("test", status=1).stdout)[-1])
    assert statuses(status=1) == {"changed": "fail"} and list(contents("golden")) == ["changed.png"]


def test_a_draft_that_is_no_valid_json_still_protects_its_textures():
    suite("room")
    save("golden/t.png", ART)
    write("scenes/_draft.json", '{"textures": ["../golden/t.png"],}')
    run("test", "--update", "--prune")
    assert Path("golden/t.png").exists()


def test_beside_unmarked_goldens_a_picture_of_another_size_is_spared():
    run("render", scene("scenes/room.json"), "-o", "art/room.png")
    save("art/logo.png", ART)
    assert result("test", "--golden", "art", "--update", "--prune")["spared"] == ["logo.png"]


def test_another_suites_unmarked_goldens_are_spared():
    suite("room")
    run("render", scene("gpu/b.json"), "-o", "golden/gpu/b.png")
    assert result("test", "--update", "--prune")["spared"] == ["gpu/b.png"]
