"""Deciding, and the command that carries it out."""

import json
import os
import shutil

import numpy as np
import pytest
from page import LONG_NAME, ODD_NAME
from selenium.webdriver import Keys
from support import contents, follow, run, save, scene, statuses, suite


def test_accepting_a_group_leaves_its_rejections(page):
    page.open(case="floor.0001")
    page.press("r", "j", "r")
    page.find("#case-group .accept").click()
    assert page.text("#progress").startswith("94 accepted, 2 rejected")


def test_space_does_not_press_a_button_that_was_clicked(page):
    page.open(case="floor.0001")
    page.find("#case-marks .accept").click()
    page.press(Keys.SPACE)
    assert page.text("#progress").startswith("1 accepted")


def test_marking_is_undone_step_by_step(page):
    page.open(case="floor.0001")
    page.press("r", "A", "R")
    page.find("#case-group .clear").click()
    for marks in ["0 accepted, 96 rejected", "95 accepted, 1 rejected", "0 accepted, 1 rejected"]:
        page.press("u")
        assert page.text("#progress").startswith(marks)
    page.find("#undo").click()
    assert page.text("#progress").startswith("0 accepted, 0 rejected")


def test_a_group_is_marked_only_as_far_as_the_search_shows_it(page):
    page.open()
    page.press("/", "floor.001", Keys.ENTER, "A")
    assert page.text("#progress").startswith("10 accepted")
    page.press("/", "floor.002", Keys.ESCAPE, "o")
    page.find(".group .reject").click()
    assert page.text("#progress").startswith("10 accepted, 10 rejected")


def test_marks_outlast_a_reload_and_the_copied_command_accepts_just_those(page, project):
    os.chdir(shutil.copytree(project, "a copy's $HOME"))
    page.file = "gridcast-results/report.html"
    page.open()
    page.find(".group .reject").click()
    page.find(".group:nth-child(2) .accept").click()
    page.open(case="floor.0007")
    page.press("r")
    page.open(case=ODD_NAME)
    page.find("#case-marks .accept").click()
    page.open(orphan="gone.png")
    page.press("a")
    page.driver.refresh()
    assert page.text("#progress") == "96 accepted, 900 rejected, 4 undecided, 1 to delete"
    page.find("#copy").click()
    page.until(lambda: page.text("#copied").startswith("Copied"))
    page.screenshot("command")
    follow(page.driver.clipboard())
    assert not os.path.exists("golden/gone.png")
    red = {name for name, status in statuses(status=1).items() if status != "pass"}
    assert red == {f"view.{n:04}" for n in range(899)} | {"floor.0007", "size", "new", "sprites", LONG_NAME}

    follow("gridcast test --filter floor.0007 --set floor=#000000", status=1)
    page.driver.refresh()
    assert page.text("#progress") == "0 accepted, 0 rejected, 1 undecided"


def compare_folders(page, changed, gone=()):
    """Each changed picture is given with its new width, which decides its group."""
    for name in [*changed, *gone]:
        save(f"golden/{name}.png", np.zeros((2, 2, 3)))
    for name, width in changed.items():
        save(f"shots/{name}.png", np.full((2, width, 3), 200))
    run("diff", "golden", "shots", "--out", "results", status=1)
    page.file = "results/report.html"


def touched_by(command):
    before = contents("golden")
    follow(command)
    after = contents("golden")
    return {name.removesuffix(".png") for name in before if after.get(name) != before[name]}


def choice_in(command):
    """Without the folder and the digest."""
    return [word for word in command.split()[3:-2] if not word.startswith("/")]


def test_a_group_but_for_some_cases_makes_a_short_command(page):
    names = [f"level {level}/{n:02}" for level in "abc" for n in range(20)]
    compare_folders(page, {**dict.fromkeys(names, 2), "other": 3})
    page.open(case="level a/07")
    page.press("r", "/", "b/", Keys.ENTER, "R", "/", "level", Keys.ENTER, "A")
    command = page.command()
    assert " --except='level a/07' --except='level b/*' --seen " in command
    assert touched_by(command) == {name for name in names if "b/" not in name} - {"level a/07"}


def test_many_groups_but_for_two_cases_make_a_short_command(page):
    compare_folders(page, {f"screen{n:02}": n for n in range(3, 23)}, gone=["gone"])
    page.open()
    page.press("gR" * 2, "gA" * 18)
    command = page.command()
    assert choice_in(command) == ["--all", "--except=screen03", "--except=screen04", "--except=gone.png"]
    assert touched_by(command) == {f"screen{n:02}" for n in range(5, 23)}


@pytest.mark.parametrize("odd", ["a*", "a[0]", "a\\", "a\x1b", "a\N{GRINNING FACE}"])
def test_globs_in_a_command_take_just_the_marked_cases(page, odd):
    wanted = {odd, f"{odd}1", *(f"a{n}" for n in range(8))}
    compare_folders(page, dict.fromkeys([*wanted, *(f"z{n}" for n in range(12))], 2))
    page.open()
    page.press("j", "aj" * len(wanted))
    assert touched_by(page.command()) == wanted


def test_one_case_and_many_orphans_make_two_short_commands(page):
    gone = [f"{letter} is a picture that is no longer taken" for letter in "abcdefgh"]
    changed = ["a1", "a2", "a3", *(f"{letter} stays, and is changed" for letter in "abcdefgh")]
    compare_folders(page, dict.fromkeys(changed, 2), gone)
    page.open(case="a2")
    page.press("a", "g", "A")
    command = page.command()
    assert command.count("gridcast accept") == 2
    assert touched_by(command) == {"a2", *gone}


def test_a_back_end_is_named_and_its_copy_of_a_shared_golden_can_be_deleted(page):
    suite("own", "shared", "copy")
    run("test", "--backend", "gl", "--update", "--filter", "own", "--fov", 40)
    shutil.copy("golden/copy.png", "golden/@gl/copy.png")
    scene("scenes/shared.json", fov=50)
    run("test", "--backend", "gl", status=1)
    page.file = "gridcast-results/report.html"
    page.open()
    assert "on the back end gl" in page.text("#tally")
    page.open(case="own")
    assert "its own golden @gl/own.png" in page.text("#golden-used")
    page.open(case="shared")
    assert "the shared golden shared.png" in page.text("#golden-used")
    page.open(orphan="@gl/copy.png")
    assert "equals the shared golden copy.png" in page.text("#message")
    page.find("#case-marks .accept").click()
    assert touched_by(page.command()) == {"@gl/copy"}


def test_a_copied_command_accepts_nothing_from_a_later_run(page):
    suite("a")
    statuses("--fov", 50, status=1)
    page.file = "gridcast-results/report.html"
    page.open(case="a")
    accept, reproduce = page.texts("#commands pre")
    follow(reproduce, status=1)
    statuses("--fov", 51, status=1)
    assert "--seen" in follow(accept, status=2).stderr
    statuses("--fov", 50, status=1)
    follow(accept)


def test_any_word_survives_the_shell(page):
    page.open()
    for word in ["", "a b", "it's", "$(x)`y`!*", "line\nbreak\n1", "\x1b[31m'", "é\x85%s\\n"]:
        quoted = page.value(f"shellWord({json.dumps(word)})")
        assert quoted.isprintable()
        assert follow(f"printf %s {quoted}").stdout == word
