"""Drives, backslashes, letter case, and the names that Windows cannot store."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import contents, pixels, refused, result, run, scene, spin, statuses, suite, whole_path, write
from systems import linux, paint, stored, windows


def test_backslashes_and_drive_letters_reach_the_same_files_and_are_printed_with_slashes():
    suite("cellar/a", path=spin(2))
    whole = whole_path().replace("/", "\\")
    for folder in (".", whole, whole.lower(), whole.upper(), whole[2:]):
        report = result("test", f"{folder}\\scenes\\cellar", "--golden", f"{folder}\\golden")
        assert [(case["name"], case["status"]) for case in report["cases"]] == [("cellar/a", "pass")]
        assert "\\" not in json.dumps(report)
    run("path", "scenes\\cellar\\a.json", "-o", "out\\%d\\a.png", "--manifest", f"{whole}\\out\\m.jsonl")
    assert json.loads(Path("out/m.jsonl").read_text().splitlines()[1])["file"] == "1/a.png"


def test_scenes_goldens_and_frames_may_lie_on_two_drives(tmp_path):
    drive = Path(os.environ["WINEPREFIX"], "drive_c", tmp_path.name)
    other = f"C:/{drive.name}"
    scene("scenes/a.json", path=spin(2))
    try:
        run("test", "scenes", "--golden", f"{other}/pictures", status=1)
        run("accept", "--all", "--golden", f"{other}/pictures")
        assert statuses("--golden", f"{other}/pictures") == {"a": "pass"}
        run("path", "scenes/a.json", "-o", f"{other}/f", "--manifest", "m.jsonl")
        assert json.loads(Path("m.jsonl").read_text().splitlines()[0])["file"] == f"{other}/f/frame_00000.png"
    finally:
        shutil.rmtree(drive)


def test_a_path_may_be_longer_than_260_characters():
    name = "/".join(["a folder with a long name"] * 12)
    suite(name)
    run("test", "--fov", 80, status=1)
    run("accept", "--all")
    assert statuses("--fov", 80) == {name: "pass"}


IMPOSSIBLE = [
    ("a:b.png", "colon"), ("kept.png:b.png", "colon"), ("kept.png::$DATA/a.png", "colon"), ("CON.png", "devices"),
    ("nul/a.png", "devices"), ("com1.a.png", "devices"), ("a./b.png", "at the end"), ("a /b.png", "at the end"),
    ("a?.png", "none of"), ("a\tb.png", "control character"), ("\\\\.\\Z:\\a.png", "two slashes"),
]


@pytest.mark.parametrize("name, reason", IMPOSSIBLE)
def test_an_impossible_name_is_refused_with_the_reason(name, reason):
    run("render", scene(), "-o", "kept.png")
    before = contents(".")
    assert reason in refused("render", "room.json", "-o", name)
    assert reason in refused("diff", "kept.png", name)
    assert contents(".") == before
    assert sorted(os.listdir()) == ["kept.png", "room.json"]


@pytest.mark.parametrize("name", ["kept.png.", "kept.png "])
def test_a_dot_or_space_at_the_end_does_not_reach_another_file(name):
    run("render", scene(), "-o", "kept.png")
    assert "at the end" in refused("diff", "kept.png", name)
    assert "at the end" in run("path", scene(path=spin(2)), "-o", name, status=2).stderr


def test_a_case_with_an_impossible_name_is_an_error_and_blocks_no_other():
    scene("scenes/room.json", test={"variants": {"x:y": {}, "plain": {}}})
    for words in (["test"], ["test", "--update"]):
        done = run(*words, status=2)
        assert "colon" in done.stdout + done.stderr
    assert os.listdir("golden") == ["room.plain.png"]


def test_accept_leaves_red_what_only_linux_can_store():
    for name in ("ab:c", "con", "dot./a", "plain"):
        scene(f"scenes/{name}.json")
    linux("test", status=1)
    message = run("accept", "--all", status=2).stderr
    assert all(reason in message for reason in ("colon", "devices", "at the end"))
    assert list(contents("golden")) == ["plain.png"]


@pytest.mark.parametrize("key", ["name", "actual", "removal", "folder"])
@pytest.mark.parametrize("way", ["..\\outside", "a\\..\\..\\outside", "{drive}/outside", "{root}\\outside", "Z:outside",
                                 ".. /outside"])
def test_no_name_in_the_results_leads_out_of_its_folder(key, way):
    paint("golden/gone.png", 1)
    paint("shots/a.png", 2)
    run("diff", "golden", "shots", "--out", "gridcast-results", status=1)
    way = way.format(drive=whole_path(), root=os.getcwd().replace("/", "\\"))
    results = stored()
    case = results["cases"][0]
    if key == "name":
        case["name"] = way
    elif key == "folder":
        case["place"] = {"name": "a", "folder": way}
    elif key == "actual":
        case["pictures"]["actual"] = way + ".png"
        shutil.copy("gridcast-results/a.actual.png", "outside.png")
    else:
        results["orphans"] = [way + ".png"]
        results["removals"][0]["name"] = way + ".png"
        shutil.copy("golden/gone.png", "outside.png")
    write("gridcast-results/results.json", results)
    before = contents(".")
    run("accept", "--prune" if key == "removal" else "--all", status=2)
    assert contents(".") == before


@pytest.mark.parametrize("old, new", [("Room", "room"), ("Élan", "élan"), ("Cellar/a", "cellar/a")])
def test_a_golden_in_another_letter_case_neither_passes_nor_is_replaced_or_pruned(old, new):
    suite(old, "other")
    shutil.rmtree("scenes")
    scene(f"scenes/{new}.json")
    scene("scenes/other.json")
    before = contents("golden")
    assert statuses(status=2)[new] == "error"
    assert "rename one" in stored()["cases"][new > "other"]["message"]
    run("test", "--update", "--prune", "--fov", 80, "--filter", new, status=2)
    assert contents("golden") == before


def test_cases_that_differ_only_in_letter_case_are_refused():
    scene("scenes/a.json", test={"variants": {"é": {}, "É": {"fov": 80}}})
    assert "ignore letter case" in refused("test", "--update")
    assert not os.path.exists("golden")


def test_accept_refuses_two_pictures_from_linux_for_one_file():
    os.mkdir("golden")
    paint("shots/a.png", 1)
    paint("shots/A.png", 2)
    linux("diff", "golden", "shots", "--out", "results", status=1)
    assert "two cases" in refused("accept", "results", "--all")
    assert contents("golden") == {}


@pytest.mark.parametrize("compare", [linux, windows], ids=["on Linux", "on Windows"])
def test_a_picture_renamed_only_in_letter_case_keeps_its_golden(compare):
    paint("golden/A.png", 1)
    paint("shots/a.png", 1)
    before = contents("golden")
    compare("diff", "golden", "shots", "--out", "results", status=1)
    assert "A.png was not deleted" in run("accept", "results", "--all", "--prune", status=2).stderr
    assert contents("golden") == before


def test_letter_case_hides_no_input_and_no_second_output():
    paint("wall.png", 1)
    scene(textures=["wall.png"] * 2, path=spin(2))
    before = contents(".")
    assert "also an input" in refused("render", "room.json", "-o", "WALL.png")
    assert "one place" in refused("render", "room.json", "-o", "ü.png", "--depth", "Ü.png")
    assert "one place" in refused("path", "room.json", "-o", "f/%d.png", "--depth", "F/%d.png")
    scene("scenes/a.json")
    assert "other than" in refused("test", "--golden", "new", "--out", "NEW")
    assert contents(".").keys() - before.keys() == {"scenes/a.json"}
    assert pixels("wall.png").shape == (8, 8, 3)


def test_nul_takes_any_output():
    run("path", scene(path=spin(2)), "-o", "NUL")
    assert os.listdir() == ["room.json"]
