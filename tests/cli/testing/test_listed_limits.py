"""The `limits` of gridcast.json hold for single pictures, in every kind of check."""

import json
import shutil

import pytest
from support import advice, follow, pixels, refused, result, run, save, scene, statuses, suite, write


def list_limits(text):
    write("golden/gridcast.json", f'{{"version": 1, "limits": {text}}}')


@pytest.fixture(autouse=True)
def goldens_that_are_two_levels_off():
    suite("ui/menu", "ui/title", "water")
    shutil.copytree("golden", "shots")
    for name in ("ui/menu", "ui/title", "water"):
        save(f"golden/{name}.png", pixels(f"golden/{name}.png") ^ 2)


@pytest.mark.parametrize("words", [["test"], ["diff", "golden", "shots", "--out", "results"]])
@pytest.mark.parametrize("limits, passing", [
    ('{"ui/*": {"tolerance": 2}}', ["ui/menu", "ui/title"]),
    ('{"ui/title": {"tolerance": 1}, "ui/*": {"tolerance": 2}}', ["ui/menu", "ui/title"]),
    ('{"ui/*": {"tolerance": 2}, "*title": {"tolerance": 1}}', ["ui/menu"]),
    ('{"water": {"tolerance": 2}, "*": {"ignore": [[0, 0, 1, 1]]}}', ["water"]),
], ids=["a glob", "the later is wider", "the later is narrower", "other keys stay"])
def test_the_last_entry_that_has_a_key_wins(words, limits, passing):
    list_limits(limits)
    assert [case["name"] for case in result(*words, status=1)["cases"] if case["status"] == "pass"] == passing


def test_a_scenes_keys_win_over_the_list_and_flags_over_both():
    list_limits('{"*": {"tolerance": 2}}')
    scene("scenes/water.json", test={"tolerance": 0})
    assert statuses(status=1) == {"ui/menu": "pass", "ui/title": "pass", "water": "fail"}
    assert set(statuses("--tolerance", 1, status=1).values()) == {"fail"}
    run("test", "--tolerance", 2)


def test_names_count_from_the_list_also_for_a_subfolder():
    list_limits('{"ui/*": {"tolerance": 2}}')
    run("diff", "golden/ui", "shots/ui")
    run("test", "scenes/ui", "--golden", "golden/ui")


def test_the_command_to_compare_one_pair_again_has_its_limits():
    list_limits('{"water": {"tolerance": 1}}')
    (water,) = [case for case in result("diff", "golden", "shots", "--out", "out", status=1)["cases"]
                if case["name"] == "water"]
    assert "(tolerance 1)" in follow(water["reproduce"], status=1).stdout


def test_listing_a_suite_keeps_the_limits():
    list_limits('{"*": {"tolerance": 2}}')
    scene("more/m.json")
    follow(advice(run("test", "more", status=1).stdout)[-1])
    assert json.load(open("golden/gridcast.json"))["scenes"] == ["../scenes", "../more"]
    run("test")


def test_shards_with_other_limits_are_not_merged():
    run("test", "--shard", "1/2", "--out", "one", status=1)
    list_limits('{"*": {"tolerance": 2}}')
    run("test", "--shard", "2/2", "--out", "two")
    assert "limits" in refused("merge", "one", "two", "-o", "merged")


@pytest.mark.parametrize("words", [["test"], ["diff", "golden", "shots"]])
@pytest.mark.parametrize("limits, place", [
    ("[]", "/limits"), ('{"a": 2}', "/limits/a"), ('{"a": {"tolerence": 2}}', "tolerence"),
    ('{"a": {"frames": [1]}}', "frames"), ('{"a": {"shift": 99}}', "/limits/a/shift"),
])
def test_a_bad_entry_is_named(words, limits, place):
    list_limits(limits)
    message = refused(*words)
    assert "golden/gridcast.json" in message
    assert place in message
