"""The golden checks of Python, in pytest runs of their own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import ROOT, WITHOUT_MODULE, contents, follow, pixels, refused, result, run, save, suite, write

if WITHOUT_MODULE:
    pytest.skip("GRIDCAST_BUILD_PYTHON is OFF", allow_module_level=True)

PREAMBLE = """import os, pathlib, gridcast, numpy as np, pytest
def grey(level=None):
    return np.full((8, 8, 3), int(os.environ.get("LEVEL", 10)) if level is None else level, np.uint8)
"""
UI = """
def test_title(golden_image):
    golden_image(grey())
    golden_image(grey(200), "menu")
class TestHud:
    def test_map(self, golden_image):
        golden_image(grey(), tolerance=2)
"""
WITH_AND_WITHOUT_XDIST = pytest.mark.parametrize("workers", [[], ["-n2"]], ids=["alone", "xdist"])


@pytest.fixture(autouse=True)
def project(monkeypatch):
    write("pytest.ini", "[pytest]\n")
    # Other plug-ins would only slow the start.
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("PYTEST_PLUGINS", "gridcast.pytest_plugin,xdist.plugin")


def module(body, name="test_ui.py"):
    write(name, PREAMBLE + body)


def tests(*words, status=0, cwd=None, **variables):
    done = subprocess.run([sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *words], cwd=cwd,
                          env={**os.environ, **variables}, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


tests.__test__ = False


def recorded(folder="gridcast-results"):
    return {case["name"]: case["status"] for case in json.loads(Path(folder, "results.json").read_text())["cases"]}


def accept_commands(text):
    return re.findall(r"gridcast accept .*", text)


@WITH_AND_WITHOUT_XDIST
def test_the_loop_from_no_goldens_to_an_accepted_change(workers):
    module(UI)
    assert tests(*workers, "--gridcast-update").count("updated golden/test_ui/") == 3
    assert sorted(contents("golden/test_ui")) == ["TestHud/test_map.png", "test_title.menu.png", "test_title.png"]
    text = tests(*workers, status=1, LEVEL="90")
    assert "report: gridcast-results/report.html" in text
    assert recorded() == {"test_ui/TestHud/test_map": "fail", "test_ui/test_title": "fail"}
    follow(*accept_commands(text))
    assert pixels("golden/test_ui/test_title.png").max() == 90
    tests(*workers, LEVEL="90")
    assert list(Path("gridcast-results").rglob("*.png")) == []


def test_the_results_are_those_of_two_folders():
    module("def test_a(golden_image): golden_image(grey())")
    tests("--gridcast-update")
    tests(status=1, LEVEL="90")
    save("shots/test_ui/test_a.png", np.full((8, 8, 3), 90))
    expected = result("diff", "golden", "shots", "--out", "expected", status=1)
    found = result("report", status=1)
    for key in ("name", "status", "pixels", "message", "findings", "bounds", "golden"):
        assert found["cases"][0][key] == expected["cases"][0][key]
    assert found["groups"][0]["id"] == expected["groups"][0]["id"]
    assert Path("gridcast-results/.gitignore").read_text() == "*\n"


def test_an_update_writes_only_what_is_missing_unreadable_or_outside_its_limits():
    module(UI)
    tests(GRIDCAST_UPDATE="1")
    write("golden/test_ui/test_title.menu.png", "")
    tests("--gridcast-update", "--junitxml=j.xml", LEVEL="11")
    assert recorded() == {
        "test_ui/TestHud/test_map": "pass", "test_ui/test_title": "updated", "test_ui/test_title.menu": "updated"}
    assert pixels("golden/test_ui/TestHud/test_map.png").max() == 10
    notes = [node.get("value").split(":")[0] for node in ElementTree.parse("j.xml").iter("property")]
    assert notes == ["updated golden/test_ui/test_title.png", "updated golden/test_ui/test_title.menu.png"]


@WITH_AND_WITHOUT_XDIST
def test_every_id_gets_a_golden_of_its_own_inside_the_folder(workers):
    ids = ["a/b", "a%2Fb", "../../x", "16:9", "*", "[1]", "é", "a\nb", "\\", "a::b", "", ".", "x" * 300, "x" * 301]
    module(f"""
@pytest.mark.parametrize("level", range({len(ids)}), ids={ids!r})
def test_a(golden_image, level): golden_image(grey(level), "../n")""")
    follow(*accept_commands(tests(*workers, status=1)))
    names = os.listdir("golden/test_ui")
    assert len(names) == len(contents("golden")) == len(ids)
    assert not re.search(r'[<>:"\\|?*\n]', "".join(names))
    tests(*workers)


def test_modules_of_one_name_have_goldens_of_their_own():
    for folder, level in ("a", 1), ("b", 2):
        module(f"def test_x(golden_image): golden_image(grey({level}))", f"{folder}/test_ui.py")
    tests("--gridcast-update", "--import-mode=importlib")
    assert sorted(contents("golden")) == ["a/test_ui/test_x.png", "b/test_ui/test_x.png"]


def test_a_part_of_the_tests_reports_that_part_and_finds_no_orphans():
    module(UI)
    tests("--gridcast-update")
    tests(status=1, LEVEL="90")
    tests("-k", "Hud")
    assert recorded() == {"test_ui/TestHud/test_map": "pass"}
    assert list(Path("gridcast-results").rglob("*.png")) == []
    run("accept", "--all", "--prune")
    assert len(contents("golden")) == 3


def test_folders_count_from_the_root_wherever_pytest_starts_and_a_test_goes():
    module("def test_a(golden_image, tmp_path):\n os.chdir(tmp_path)\n golden_image(grey())", "tests/test_ui.py")
    (command,) = accept_commands(tests(status=1, cwd="tests"))
    follow(f"cd tests && {command}")
    assert list(contents("golden")) == ["tests/test_ui/test_a.png"]
    assert os.listdir("tests") == ["test_ui.py"]


def test_the_command_to_run_a_test_again_leaves_the_results():
    module("""
@pytest.mark.parametrize("it", ["it's $(x) [1]", "b"])
def test_a(golden_image, it): golden_image(grey())""")
    command = re.search(r"reproduce: (.*)", tests("--gridcast-backend", "gl", status=1))[1]
    before = contents("gridcast-results")
    assert "1 missing, on the back end gl" in follow(command, status=1).stdout
    assert contents("gridcast-results") == before


def test_the_environment_names_the_results_folder(monkeypatch):
    module(UI)
    monkeypatch.setenv("GRIDCAST_RESULTS", "out/r")
    tests(status=1)
    run("accept", "--all")
    assert len(contents("golden")) == 2
    assert not Path("gridcast-results").exists()


def test_a_run_without_golden_checks_touches_nothing():
    suite("room")
    module("def test_a(): pass")
    before = contents(".")
    assert "gridcast" not in tests("-n2")
    assert contents(".") == before


def test_a_run_that_ends_before_its_checks_leaves_no_green_report():
    module("def test_a(golden_image):\n assert os.environ.get('LEVEL') != '0'\n golden_image(grey())")
    tests("--gridcast-update")
    tests(status=1, LEVEL="0")
    assert "no results.json" in refused("report")


TWO_TESTS = """
@pytest.mark.parametrize("level", {levels})
def test_v(level): gridcast.assert_matches_golden(grey(level), "golden/v.png", tolerance=2)
"""


@pytest.mark.parametrize("words, plugins", [
    ([], ""), (["-n2"], "xdist.plugin"), (["-n2"], "gridcast.pytest_plugin,xdist.plugin"),
], ids=["without the plug-in", "xdist without it", "xdist"])
@pytest.mark.parametrize("update", ["0", "1"])
def test_two_tests_that_give_one_golden_different_pictures_are_an_error(words, plugins, update):
    module(TWO_TESTS.format(levels=[10, 200, 10]))
    assert "give one golden different pictures" in tests(*words, status=1, GRIDCAST_UPDATE=update,
                                                         PYTEST_PLUGINS=plugins)
    before = contents("golden")
    run("report", status=2)
    run("accept", "--all", status=2)
    assert contents("golden") == before


def test_two_tests_may_share_a_golden_that_both_match():
    module(TWO_TESTS.format(levels=[10, 10, 11]))
    tests("--gridcast-update")
    assert recorded() == {"v": "updated"}
    tests()


def test_two_pictures_of_one_test_need_names():
    module("def test_a(golden_image):\n golden_image(grey(1))\n golden_image(grey(2))")
    assert "different pictures" in tests("--gridcast-update", status=1)


def test_a_back_end_gets_goldens_only_where_it_is_outside_the_limits():
    module(UI)
    tests("--gridcast-update")
    shared = contents("golden")
    follow(*accept_commands(tests("--gridcast-backend", "gl", status=1, LEVEL="11")))
    tests("--gridcast-update", GRIDCAST_BACKEND="vk", LEVEL="12")
    assert contents("golden").keys() - shared.keys() == {"@gl/test_ui/test_title.png", "@vk/test_ui/test_title.png"}
    assert shared.items() <= contents("golden").items()
    tests("--gridcast-update", LEVEL="11")
    follow(*accept_commands(tests("--gridcast-backend", "gl", LEVEL="11")))
    assert contents("golden/@gl") == {}


def test_a_bad_back_end_is_bad_usage():
    assert "--gridcast-backend" in tests("--gridcast-backend", "../x", status=4)


def test_downloaded_results_are_accepted_in_another_checkout(tmp_path_factory):
    module(UI)
    (command,) = accept_commands(tests(status=1))
    other = tmp_path_factory.mktemp("checkout")
    shutil.copytree("gridcast-results", other / "gridcast-results", ignore=shutil.ignore_patterns(".*"))
    os.chdir(other)
    follow(command)
    assert len(contents("golden")) == 2


def test_the_report_keeps_what_other_programs_have_recorded():
    module(UI)
    other = "import gridcast, numpy; gridcast.assert_matches_golden(numpy.zeros((1, 1), 'B'), 'golden/other.png')"
    assert subprocess.run([sys.executable, "-c", other]).returncode == 1
    tests("--gridcast-update")
    assert [case["name"] for case in result("report", status=1)["cases"] if case["status"] == "missing"] == ["other"]


def test_without_the_plug_in_a_picture_is_saved_in_the_project_and_an_update_is_printed():
    module("""
@pytest.mark.parametrize("folder", ["gl", "vk"])
def test_a(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    gridcast.assert_matches_golden(grey(), pathlib.Path(__file__).parent / "golden" / folder / "ui/title.png")""")
    named = set(re.findall(r"the picture is in (\S*)", tests(status=1, PYTEST_PLUGINS="")))
    assert named == {str(file) for file in Path("gridcast-results").rglob("*.png")}
    assert len(named) == 2
    assert "updated golden/gl/ui/title.png" in tests("-s", PYTEST_PLUGINS="", GRIDCAST_UPDATE="1")


def test_a_region_is_found_across_the_checks_of_several_processes():
    module("""
@pytest.mark.parametrize("level", [40, 80, 120, 160])
def test_a(golden_image, level):
    picture = np.full((64, 64, 3), level, np.uint8)
    picture[2:6, 50:60] = grey()[0, 0]
    golden_image(picture)""")
    tests("--gridcast-update")
    assert "4 cases: the same small region changed, at the top right" in tests("-n2", status=1, LEVEL="250")


@pytest.mark.parametrize("mark, level", [("xfail", 10), ("xfail(True, reason='')", 10), ("xfail(False, reason='')", 7)])
def test_the_picture_of_a_test_that_is_expected_to_fail_is_not_stored_or_offered(mark, level):
    save("golden/test_ui/test_a.png", np.full((8, 8, 3), 10))
    module(f"@pytest.mark.{mark}\ndef test_a(golden_image): golden_image(grey(7))")
    assert accept_commands(tests("--gridcast-update") + tests()) == []
    assert pixels("golden/test_ui/test_a.png").max() == level


def test_two_tests_of_unittest_cannot_share_a_golden_and_the_error_tells_of_the_update():
    module("""import unittest
class T(unittest.TestCase):
    def test_a(self): gridcast.assert_matches_golden(grey(1), "golden/v.png")
    def test_b(self): gridcast.assert_matches_golden(grey(2), "golden/v.png")""")
    env = {**os.environ, "GRIDCAST_UPDATE": "1", "PYTEST_CURRENT_TEST": ""}
    text = subprocess.run([sys.executable, "-m", "unittest", "test_ui"], env=env, capture_output=True, text=True).stderr
    assert "T.test_a and test_ui.T.test_b give one golden different pictures, and the first has updated it" in text


@pytest.mark.parametrize("body, status", [
    ("def test_a(golden_image): os._exit(9)", 9), ("syntax error", 2),
    ("@pytest.mark.skip\ndef test_a(golden_image): pass", 0),
], ids=["killed", "not collected", "skipped"])
def test_a_run_that_checks_nothing_leaves_no_earlier_picture_to_accept(body, status):
    module(UI)
    tests(status=1)
    module(body)
    tests(status=status)
    assert "no results.json" in refused("accept", "--all")


def test_a_run_keeps_its_failure_while_another_back_end_runs_beside_it():
    module("""import subprocess, sys
def test_a(golden_image):
    try:
        golden_image(grey())
    finally:
        if os.environ["GRIDCAST_BACKEND"] == "gl":
            subprocess.run([sys.executable, "-m", "pytest", "--gridcast-update"],
                           env={**os.environ, "GRIDCAST_BACKEND": "vk"}, check=True)""")
    tests(status=1, GRIDCAST_BACKEND="gl")
    assert recorded()["@gl/test_ui/test_a"] == "missing"


@pytest.mark.parametrize("ini, words, golden", [
    ("tests/pytest.ini", ["tests"], "tests/golden/golden/test_ui/test_a.png"),
    ("cfg/pytest.ini", ["-c", "cfg/pytest.ini", "tests"], "cfg/golden/%2E%2E/tests/golden/test_ui/test_a.png"),
    ("pytest.ini", ["--gridcast-backend", "gl"], "golden/@gl/tests/golden/test_ui/test_a.png"),
])
def test_printed_commands_work_wherever_the_root_folder_is(ini, words, golden):
    write(ini, "[pytest]\n")
    module("def test_a(golden_image): golden_image(grey())", "tests/golden/test_ui.py")
    text = tests(*words, status=1)
    follow(*accept_commands(text))
    assert Path(golden).exists()
    follow(re.search(r"reproduce: (.*)", text)[1])


@pytest.mark.parametrize("words", [[], ["-p", "gridcast.pytest_plugin"]])
def test_the_entry_point_of_the_wheel_registers_the_plug_in_once(words, monkeypatch):
    ((name, target),) = re.findall(r'entry-points\.pytest11]\n"(.*)" = "(.*)"', (ROOT / "pyproject.toml").read_text())
    write("gridcast-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: gridcast\nVersion: 1\n")
    write("gridcast-1.dist-info/entry_points.txt", f"[pytest11]\n{name} = {target}\n")
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    module(UI)
    assert "3 updated" in tests(*words, "--gridcast-update", PYTEST_PLUGINS="")
