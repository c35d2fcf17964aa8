"""The report as `gridcast review` serves it."""

import os
import shutil

import pytest
from page import ACTUAL, ODD_NAME
from selenium.common.exceptions import JavascriptException
from support import contents, follow, run, scene, statuses, suite


def fail_with(**members):
    for name in ("a", "b", ODD_NAME):
        scene(f"scenes/{name}.json", **members)
    run("test", status=1)


@pytest.fixture
def red_run(page):
    suite("a", "b", ODD_NAME, "gone")
    os.remove("scenes/gone.json")
    fail_with(fov=50)


def says(page, selector, words):
    """Waits for it, over any reloads."""
    def has_words():
        try:
            return words in (page.value(f"document.querySelector('{selector}')?.textContent") or "")
        except JavascriptException:
            return False

    page.until(has_words)


def test_the_button_accepts_and_deletes_just_what_is_marked(page, red_run, launch):
    page.file = launch("review").address
    before = contents(".")
    page.find("#accept-marked").click()
    assert contents(".") == before
    page.open(orphan="gone.png")
    page.press("a")
    page.open(case="b")
    page.press("r", "A")
    assert page.text("#accept-marked") == "Accept 2, delete 1"
    page.screenshot("review")
    page.resize(390, 800, phone=True)
    assert page.is_in_view("#accept-marked")
    page.screenshot("review-phone")
    page.find("#accept-marked").click()
    says(page, "#news", "2 updated, 1 pruned; 1 still red")
    page.shows("b")
    assert page.text("#progress") == "0 accepted, 1 rejected, 0 undecided"
    assert not os.path.exists("golden/gone.png")
    assert statuses(status=1) == {"a": "pass", "b": "fail", ODD_NAME: "pass"}


def test_the_page_follows_a_new_run_and_keeps_only_the_marks_that_still_hold(page, red_run, launch):
    page.file = launch("review").address
    page.open(case="a")
    page.press("A")
    scene("scenes/a.json", fov=40)
    run("test", status=1)
    says(page, "#causes", "from 66 to 40")
    assert page.text("#progress") == "2 accepted, 0 rejected, 1 undecided"
    shutil.rmtree("gridcast-results")
    says(page, "#news", "withdrawn")
    assert page.find("#accept-marked").get_attribute("aria-disabled") == "true"


def test_a_stale_tab_accepts_nothing(page, red_run, launch):
    server = launch("review")
    # It never hears of a later run, as when that ends just before the click.
    page.driver.execute_script("window.fetch = ((plain) => (name, options) => name.startsWith('changes/') ? "
                               "new Promise(() => {}) : plain(name, options))(fetch); document.onvisibilitychange()")
    page.press("j", "A")
    fail_with(fov=40)
    before = contents(".")
    assert "to 50" in page.text("#causes")
    page.find("#accept-marked").click()
    says(page, "#news", "nothing was accepted")
    assert contents(".") == before
    assert "to 40" in page.text("#causes")
    server.stop()
    says(page, "#news", "does not answer")


def test_the_copied_command_names_the_served_folder(page, red_run, launch):
    os.renames("gridcast-results", "</script> it's")
    launch("review", "</script> it's")
    page.press("j", "A")
    follow(page.command())
    says(page, "#news", "These results came")
    assert set(statuses(status=(0, 1)).values()) == {"pass"}


def test_pictures_that_the_page_has_no_room_for_are_served(page, large_results, launch):
    page.file = launch("review", large_results).address
    page.open(case="noise #15")
    page.press("z")
    page.until(lambda: page.middle_of_pane(1) == ACTUAL)


def test_the_file_has_no_such_button(page):
    page.open()
    assert not page.find("#accept-marked").is_displayed()
