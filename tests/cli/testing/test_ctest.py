"""gridcast_add_golden_tests gives ctest every scene that `gridcast test` runs."""

import json
import os
import re
import subprocess

import pytest
from support import (
    GRIDCAST,
    ROOT,
    advice,
    contents,
    follow,
    linux_only,
    refused,
    result,
    run,
    scene,
    suite,
    touch_pixel,
    write,
)


def configure(arguments=""):
    write("CMakeLists.txt", f"""
        cmake_minimum_required(VERSION 3.22)
        project(user NONE)
        add_executable(gridcast::cli IMPORTED)
        set_target_properties(gridcast::cli PROPERTIES IMPORTED_LOCATION [[{GRIDCAST}]])
        include([[{ROOT}/cmake/GridcastGoldenTests.cmake]])
        enable_testing()
        gridcast_add_golden_tests({arguments})""")
    subprocess.run(["cmake", "-S", ".", "-B", "build", "-G", "Ninja"], check=True)


def ctest(*words):
    return subprocess.run(["ctest", "--test-dir", "build", *words], capture_output=True, text=True, errors="replace")


def names():
    return [test["name"] for test in json.loads(ctest("--show-only=json-v1").stdout)["tests"]]


@pytest.mark.parametrize("file, golden", [
    ("scenes/UPPER.JSON", "UPPER"), ("elsewhere/a.json", "linked/a"), ("scenes/a;b [c $d.json", "a;b [c $d"),
    linux_only("names", "scenes/caf\udce9.json", "caf\udce9"),
])
def test_ctest_is_red_whenever_the_suite_is(file, golden):
    suite("room")
    os.mkdir("elsewhere")
    os.symlink("../elsewhere", "scenes/linked")
    configure()
    scene(file)
    run("test", "--update")
    assert re.search("100% tests passed.* out of 2", ctest().stdout)
    touch_pixel(f"golden/{golden}.png")
    assert "1 tests failed out of 2" in ctest().stdout


@pytest.mark.parametrize("spoil", [
    lambda: scene("scenes/Room.json"), linux_only("links", lambda: os.symlink("nowhere", "scenes/more")),
])
def test_a_suite_that_cannot_be_run_fails(spoil):
    suite("room")
    configure()
    spoil()
    assert "1 tests failed" in ctest().stdout


@pytest.mark.parametrize("arguments, prefix", [("", "golden."), ("PREFIX my/", "my/"), ('PREFIX ""', "")])
def test_each_scene_is_one_test_under_the_prefix(arguments, prefix):
    suite("a/b", "c.d", test={"variants": {"one": {}, "two": {}}})
    configure(f"{arguments} OPTIONS --tolerance 1")
    touch_pixel("golden/a/b.one.png")
    assert names() == [f"{prefix}a/b", f"{prefix}c.d"]
    assert ctest().returncode == 0


def test_list_prints_the_cases_and_leaves_the_results():
    suite("a", "sub/b", test={"variants": {"v": {}}})
    assert run("test", "--list").stdout == "a.v\nsub/b.v\n"
    assert json.loads(run("test", "--list", "--json", "--filter", "sub/*").stdout)["scene"] == "scenes/sub/b.json"
    assert os.path.exists("gridcast-results/results.json")


def reported(status):
    return {case["name"]: case["status"] for case in result("report", "build/gridcast-results", status=status)["cases"]}


def test_tests_that_run_side_by_side_leave_one_results_folder_to_accept():
    suite(*"abcdef")
    configure()
    for name in "ad":
        scene(f"scenes/{name}.json", fov=50)
    assert "2 tests failed" in ctest("-j", "6").stdout
    assert [name for name, status in reported(1).items() if status == "fail"] == ["a", "d"]
    follow(advice(run("report", "build/gridcast-results", status=1).stdout)[-1])
    assert ctest("-j", "6").returncode == 0
    assert reported(0) == dict.fromkeys("abcdef", "pass")
    assert [name for name in contents("build/gridcast-results") if name.endswith(".png")] == []


def test_a_part_of_the_tests_keeps_the_results_of_the_others_while_their_scenes_exist():
    suite("a", "b")
    configure()
    scene("scenes/a.json", fov=50)
    ctest()
    ctest("-R", "b$")
    assert "1 case that the last run did not check" in run("report", "build/gridcast-results", status=1).stderr
    assert reported(1) == {"a": "fail", "b": "pass"}
    os.remove("scenes/a.json")
    ctest()
    assert reported(0) == {"b": "pass"}


def test_report_needs_results():
    assert "no results.json" in refused("report")
    assert os.listdir() == []


@pytest.mark.linux_only("programs")
def test_a_run_with_another_back_end_replaces_the_last_but_one_run_may_have_two(monkeypatch):
    suite("a")
    configure("OPTIONS --fov 50")
    ctest()
    monkeypatch.setenv("GRIDCAST_BACKEND", "gl")
    ctest()
    run("accept", "build/gridcast-results", "--all")
    assert list(contents("golden/@gl")) == ["a.png"]
    run("test", "--backend", "vk")
    configure("PREFIX gl. OPTIONS --backend gl)\ngridcast_add_golden_tests(PREFIX vk. OPTIONS --backend vk")
    ctest("-j", "2")
    assert reported(1) == {"@gl/a": "fail", "@vk/a": "pass"}
