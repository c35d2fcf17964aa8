"""gridcast deletes or overwrites only what it knows to be its own or was told to write."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import (
    FLOORS,
    GRIDCAST,
    ROOT,
    advice,
    contents,
    follow,
    linux_only,
    pixels,
    refused,
    result,
    run,
    same,
    save,
    scene,
    spin,
    statuses,
    suite,
    touch_pixel,
    unmark,
    write,
)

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
    assert "1 passed, 0 failed, 1 pruned" in text
    assert f"spared  {golden}/logo.png" in text
    assert not Path(golden, "old.png").exists()
    assert all(Path(file).exists() for file in mine)


def test_a_folder_of_pictures_is_not_taken_for_goldens():
    scene("scenes/room.json")
    save("art/logo.png", ART)
    for _ in range(2):
        assert result("test", "--golden", "art", "--update", "--prune")["spared"] == ["logo.png"]


@pytest.mark.parametrize("golden", ["golden", "expected"])
def test_an_orphan_without_its_own_mark_is_spared_whatever_it_looks_like(golden):
    scene("scenes/room.json")
    scene("scenes/old.json")
    run("test", "--golden", golden, "--update")
    os.remove("scenes/old.json")
    shutil.copy(min((ROOT / "tests/pins/release-1/project/golden").iterdir()), f"{golden}/first.png")
    shutil.copy(f"{golden}/room.png", f"{golden}/copy.png")
    run("render", "scenes/room.json", "-o", f"{golden}/rendered.png", "--png", "small")
    unmark(f"{golden}/room.png")
    found = result("test", "--golden", golden, "--update", "--prune")
    assert found["orphans"] == ["old.png"]
    assert found["spared"] == ["copy.png", "first.png", "rendered.png"]
    assert sorted(contents(golden)) == ["copy.png", "first.png", "rendered.png", "room.png"]


def test_options_that_leave_cases_out_do_not_make_their_goldens_orphans():
    suite("a", test={"variants": {"one": {}, "two": {}}}, path=spin(3))
    run("test", "--update", "--prune", "--set", "test.frames=[1]")
    assert {"a.one.png", "a.two.png"} <= set(contents("golden"))


def test_sidecars_of_macos_are_no_orphans():
    suite("room")
    write("golden/._room.png", b"\0\5\x16\7")
    write("scenes/._room.json", b"\0\5\x16\7")
    found = result("test", "--update", "--prune")
    assert (found["orphans"], found["spared"]) == ([], [])
    assert Path("golden/._room.png").exists()


@pytest.mark.parametrize("user, members", [
    ("room", {"textures": ["brick.png"] * 2}), ("_draft", {"sky": "./brick.png"}),
    ("room", {"test": {"variants": {"v": {"textures": [{"file": "brick.png"}] * 2}}}}),
])
@pytest.mark.parametrize("target", [["scenes"], ["scenes/brick.json"], ["--filter", "brick"]])
def test_update_overwrites_no_texture(user, members, target):
    scene("scenes/brick.json", resolution=[8, 8])
    scene(f"scenes/{user}.json", **members)
    before = Path(save("scenes/brick.png", ART)).read_bytes()
    message = refused("test", *target, "--golden", "scenes", "--update")
    assert "also an input" in message
    assert Path("scenes/brick.png").read_bytes() == before


def test_goldens_beside_their_scenes_can_be_updated():
    scene("scenes/room.json")
    run("test", "--golden", "scenes", "--update")
    assert statuses("--golden", "scenes", "--update", "--size", "9x9") == {"room": "updated"}
    unmark("scenes/room.png")
    assert statuses("--golden", "scenes", "--update", "--size", "9x9", "--fov", 20) == {"room": "updated"}


@pytest.mark.parametrize("target", ["a.png", "../mine.png"])
def test_a_linked_golden_becomes_a_file_and_what_it_led_to_stays(target):
    suite("a")
    save("mine.png", ART)
    scene("scenes/b.json", fov=50)
    os.symlink(target, "golden/b.png")
    before = Path("golden", target).read_bytes()
    assert statuses("--update") == {"a": "pass", "b": "updated"}
    assert not Path("golden/b.png").is_symlink()
    assert Path("golden", target).read_bytes() == before


@pytest.mark.parametrize("both_change", [False, True])
@pytest.mark.linux_only("links")
def test_a_linked_golden_is_compared_after_the_one_that_it_leads_to(both_change):
    suite("a", "z")
    os.remove("golden/a.png")
    os.symlink("z.png", "golden/a.png")
    for name in ["a", "z"] if both_change else ["z"]:
        scene(f"scenes/{name}.json", fov=50)
    run("test", "--update", "--threads", 1)
    assert Path("golden/a.png").is_symlink() == both_change
    run("test")


@pytest.mark.linux_only("links")
def test_a_linked_folder_does_not_let_one_case_replace_the_golden_of_another():
    suite("gl/a")
    scene("scenes/vk/a.json", fov=50)
    os.symlink("gl", "golden/vk")
    before = contents("golden")
    assert "the same file as golden/gl/a.png" in refused("test", "--update")
    run("test", status=1)
    assert "the same file as golden/gl/a.png" in refused("accept", "--all")
    assert contents("golden") == before


@pytest.mark.parametrize("output", [
    "scenes/_base.json", "scenes/_unused.json", "new/../scenes/a.json", "scenes/_t.png", "golden/b.png", "link",
    "draw.sh",
])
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
    message = refused("test", "--filter", "a", "--junit", output, "--", "sh", "draw.sh", "{scene}", "{out}")
    assert ("not a JUnit report" if output == "golden/b.png" else "also an input") in message
    assert contents(".") == before


@pytest.mark.parametrize("name", [
    "new", "-new", "it's $(x)",
    *(linux_only("names", name) for name in ("n*w [1]", "tab\there", "line\nbreak\n", "\udcff")),
])
def test_advice_concerns_one_case_and_works_as_written(name):
    suite("changed", "new2")
    for other in ("changed", "new2"):
        touch_pixel(f"golden/{other}.png")
    scene(f"scenes/{name}.json")
    accept, reproduce = advice(
        "\n".join(run("test", "--fov", 66, status=1).stdout.split("missing ")[1].splitlines()[:4]))
    assert "0 passed, 0 failed, 1 missing" in follow(reproduce, status=1).stdout
    follow(accept)
    assert "1 passed, 2 failed;" in run("test", status=1).stdout


def test_an_orphans_advice_accepts_no_failure():
    suite("changed", "old one")
    touch_pixel("golden/changed.png")
    os.remove("scenes/old one.json")
    follow(next(command for command in advice(run("test", status=1).stdout) if "--prune" in command))
    assert statuses(status=1) == {"changed": "fail"}
    assert list(contents("golden")) == ["changed.png"]


def test_a_draft_that_is_no_valid_json_still_protects_its_textures():
    suite("room", "t", "old")  # They have the mark, without which no file is pruned.
    os.remove("scenes/t.json")
    os.remove("scenes/old.json")
    write("scenes/_draft.json", '{"textures": ["../golden/t.png"],}')
    run("test", "--update", "--prune")
    assert sorted(contents("golden")) == ["room.png", "t.png"]


@pytest.mark.parametrize(("base", "most"), [
    (FLOORS, 0.95), (FLOORS.with_name("walls.json"), 1.1), (ROOT / "examples/dungeon.json", 1.1),
    (ROOT / "examples/courtyard.json", 1.1),
], ids=["few colours", "plain", "fog", "shaded"])
def test_a_golden_is_about_as_small_as_a_small_png_and_accept_writes_the_same(base, most):
    write("scenes/a.json", {"extends": str(base), "resolution": [640, 360], "test": None})
    run("render", "scenes/a.json", "-o", "small.png", "--png", "small")
    run("test", status=1)
    run("accept", "--all")
    accepted = contents("golden")
    os.remove("golden/a.png")
    run("test", "--update")
    assert contents("golden") == accepted
    assert same(pixels("golden/a.png"), pixels("small.png"))
    assert len(accepted["a.png"]) <= most * os.path.getsize("small.png")
