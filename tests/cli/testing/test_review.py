"""Groups, results folders, accept and merge."""

import json
import os
import re
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest
from support import (
    REPORT_NAMES,
    contents,
    follow,
    linux_only,
    pixels,
    refused,
    result,
    run,
    save,
    scene,
    statuses,
    suite,
    touch_pixel,
    unmark,
    write,
)

NOISE = np.random.default_rng(4).integers(0, 4, (12, 12, 3), np.uint8) * 60


def stored(folder="gridcast-results"):
    return json.loads(Path(folder, "results.json").read_text())


def two_causes(walls=7, views=4):
    """A changed texture and a changed default, beside one case that has neither."""
    save("art/wall.png", NOISE)
    scene("scenes/_view.json", fov=66)
    for n in range(walls):
        scene(f"scenes/wall/{n}.json", textures=["../../art/wall.png"] * 2, fov=50 + n)
    for n in range(views):
        write(f"scenes/view/{n}.json", {"extends": "../_view.json", "seed": n})
    suite("steady")
    save("art/wall.png", NOISE + 30)
    scene("scenes/_view.json", fov=70)


def test_a_run_ends_with_its_groups_and_their_advice_works():
    two_causes(walls=40)
    text = run("test", status=1).stdout
    groups = stored()["groups"]
    sizes = [(group["title"], len(group["cases"])) for group in groups]
    assert sizes == [("the texture art/wall.png changed", 40), ("fov changed from 66 to 70", 4)]
    assert text.count("reproduce:") <= 7
    assert all(group["title"] in "".join(text.splitlines()[-8:]) for group in groups)
    assert all(group["id"] in Path("gridcast-results/summary.md").read_text() for group in groups)
    follow(re.findall("gridcast accept .*", text)[0])
    assert {case["name"] for case in stored()["cases"] if case["status"] == "updated"} == set(groups[0]["cases"])
    assert stored()["groups"] == groups[1:]
    assert result("test", status=1)["groups"] == groups[1:]


def test_without_recipes_groups_follow_the_findings():
    suite("a", "b", "size")
    for name in ("a", "b", "size"):
        unmark(f"golden/{name}.png")
    scene("scenes/size.json", resolution=[8, 8])
    scene("scenes/new.json")
    groups = result("test", "--set", "floor=#000000", status=1)["groups"]
    assert [group["cases"] for group in groups] == [["a", "b"], ["new"], ["size"]]


def test_accept_writes_what_update_would_from_a_downloaded_folder_and_with_no_scene():
    two_causes()
    scene("scenes/new/one.json")
    run("test", status=1)
    shutil.unpack_archive(shutil.make_archive("artifact", "zip", "gridcast-results"), "down load")
    shutil.copytree("golden", "updated")
    run("test", "--update", "--golden", "updated")
    for folder in ("scenes", "art", "gridcast-results"):
        shutil.rmtree(folder)
    run("accept", "down load", "--filter", "wall/*", "--filter", "new/one")
    assert [group["title"] for group in stored("down load")["groups"]] == ["fov changed from 66 to 70"]
    run("accept", "down load", "--all")
    assert contents("golden") == contents("updated")
    assert run("accept", "down load", "--all").stdout == "0 updated, 12 accepted already\n"


@pytest.mark.parametrize("words, cause", [
    ([], "say what to accept"), (["--group", "x"], "no group"), (["--filter", "typo"], "typo"),
    (["--all", "--filter", "wall/1"], "one or the other"), (["nowhere", "--all"], "nowhere"),
    (["--all", "--golden", "art"], "is missing"),
])
def test_accept_needs_a_choice_that_exists(words, cause):
    two_causes()
    run("test", status=1)
    before = contents(".")
    assert cause in refused("accept", *words)
    assert contents(".") == before


@pytest.mark.parametrize("spoil, cause", [
    (lambda: touch_pixel("golden/wall/6.png"), "changed since"), (lambda: os.remove("golden/wall/6.png"), "is missing"),
    (lambda: save("golden/zz.png", NOISE), "added since"),
    (lambda: os.remove("gridcast-results/zz.actual.png"), "zz.actual.png"),
    (lambda: touch_pixel("gridcast-results/zz.actual.png"), "not the picture"),
    linux_only("links", lambda: os.symlink("../outside.png", "golden/zz.png"), "added since"),
])
def test_accept_is_all_or_nothing(spoil, cause):
    two_causes()
    scene("scenes/zz.json")
    run("test", status=1)
    spoil()
    before = contents(".")
    assert cause in refused("accept", "--all")
    assert contents(".") == before


@pytest.mark.parametrize("edit", [
    {"name": "../outside"}, {"name": "a/../../outside"}, {"name": "/outside"},
    linux_only("links", {"name": "link/outside"}),
    {"name": "a\0"}, {"ending": "/../../outside.png"}, {"ending": ".sh"}, {"actual": "../kept.png"},
    {"golden": "elsewhere"}, {"version": 2},
], ids=str)
def test_no_name_in_the_results_leads_out_of_the_golden_folder(edit):
    suite("b")
    scene("scenes/a.json")
    run("test", status=1)
    os.mkdir("elsewhere")
    os.symlink("../elsewhere", "golden/link")
    shutil.copy("gridcast-results/a.actual.png", "kept.png")
    results = stored()
    (key, value), case = *edit.items(), results["cases"][0]
    place = next(place for place in (results, case, case["accept"], case["pictures"]) if key in place)
    place[key] = os.getcwd() + value if value == "/outside" else value
    write("gridcast-results/results.json", results)
    before = contents(".")
    refused("accept", "--all")
    assert contents(".") == before


def test_a_damaged_result_is_named_and_not_guessed():
    suite("a")
    run("test", "--fov", 50, status=1)
    path = Path("gridcast-results/results.json")
    path.write_text(path.read_text().replace('"kind": "wall"', '"kind": "wal"'))
    assert re.search(r"results.json: /cases/0/changes/\d/kind", refused("accept", "--all"))


def test_accept_never_guesses_another_golden_folder():
    scene("tests/scenes/a.json")
    text = run("test", "tests/scenes", "--golden", "tests/golden", status=1).stdout
    assert "--golden" in refused("accept", "--all")
    follow(re.search("gridcast accept .*", text)[0])
    run("test", "tests/scenes", "--golden", "tests/golden")


def test_a_name_that_is_also_a_glob_accepts_no_other_case():
    suite("a[1]", "a1")
    wanted, _ = sorted(result("test", "--fov", 50, status=1)["cases"], key=lambda case: case["name"] != "a[1]")
    assert "a1" in refused("accept", "--filter", "a[1]")
    run("accept", "--filter", wanted["accept"]["filter"])
    assert statuses("--fov", 50, status=1) == {"a[1]": "pass", "a1": "fail"}


def test_another_programs_pictures_do_not_become_goldens():
    suite("a")
    run("test", "--", "sh", "-c", f"cp {save('other.png', NOISE)} $0", "{out}", status=1)
    assert "not from the program" in refused("accept", "--all")


def shards(count=3, status=1):
    for number in range(1, count + 1):
        run("test", "--shard", f"{number}/{count}", "--out", f"shard{number}", status=status)
    return [f"shard{number}" for number in range(1, count + 1)]


def test_merged_shards_are_one_run():
    two_causes()
    shutil.copy("golden/steady.png", "golden/orphan.png")
    run("test", "--junit", "whole.xml", status=1)
    run("merge", *reversed(shards()), "-o", "merged", "--junit", "merged.xml", status=1)
    merged = {name: data.replace(b"accept merged", b"accept") for name, data in contents("merged").items()}
    assert merged == contents("gridcast-results")
    whole, merged = ([(case.get("name"), [part.text for part in case]) for case in xml.parse(file).iter("testcase")]
                     for file in ("whole.xml", "merged.xml"))
    assert whole == merged
    run("accept", "merged", "--all")
    run("merge", *shards(status=0), "-o", "merged")
    assert sorted(contents("merged")) == sorted([".gitignore", *REPORT_NAMES, "orphans.json"])


def test_merge_refuses_what_is_not_one_whole_run_and_leaves_no_old_report():
    suite(*"abcd")
    one, two, three = shards(status=0)
    run("test", "--shard", "3/3", "--out", "other", "--tolerance", 9)
    run("test", "--shard", "1/2", "--out", "half")
    for folders, cause in [([one, three], "shard 2 of 3 is missing"), ([one, two, two, three], "and so is"),
                           ([one, two, "other"], "other cases"), ([one, two, "half"], "one of 3"),
                           ([one, two, "scenes"], "no results.json")]:
        run("merge", one, two, three, "-o", "merged")
        assert cause in refused("merge", *folders, "-o", "merged")
        assert list(contents("merged")) == [".gitignore"]


def test_merge_and_diff_write_no_report_over_an_input():
    suite(*"abcd")
    one, two, three = shards(status=0)
    before = contents(".")
    assert "input" in refused("merge", one, two, three, "-o", two)
    assert "goldens" in refused("merge", one, two, three, "-o", "golden")
    for file in ("golden/a.png", "scenes/a.json"):
        assert file in refused("merge", one, two, three, "-o", "merged", "--junit", file)
        assert file in refused("diff", "golden", "golden", "--junit", file, "--out", "merged")
    assert contents(".") == before


def test_a_broken_case_in_one_shard_breaks_the_merged_run():
    suite("a", "b")
    write("scenes/b.json", "{")
    run("test", "--shard", "1/2", "--out", "one")
    run("test", "--shard", "2/2", "--out", "two", status=2)
    assert "case b" in refused("merge", "one", "two", "-o", "merged")


def test_two_folders_of_screenshots_get_the_same_loop():
    for name in ("same.png", "deep/changed.png", "photo.bmp", "twin.png", "twin.bmp"):
        save(f"a/{name}", NOISE)
        save(f"b/{name}", NOISE + (name != "same.png"))
    save("a/gone.png", NOISE)
    save("b/new.jpg", NOISE)
    text = run("diff", "a", "b", "--out", "out", "--junit", "j.xml", status=1).stdout
    assert {case["name"]: case["status"] for case in stored("out")["cases"]} == {
        "same": "pass", "deep/changed": "fail", "photo": "fail", "twin.png": "fail",
        "twin.bmp": "fail", "new": "missing"}
    assert xml.parse("j.xml").getroot().get("failures") == "6"
    assert pixels("out/photo.diff.png").shape == NOISE.shape
    wanted = contents("b")
    shutil.move("b", "moved")
    for command in re.findall("gridcast accept .*", text):
        follow(command)
    assert contents("a") == wanted
    run("diff", "a", "moved", "--out", "out")
    assert sorted(contents("out")) == [".gitignore", *REPORT_NAMES]
    assert "input" in refused("diff", "a", "moved", "--out", "a/out")
