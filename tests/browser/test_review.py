"""Finding one's way through a large run, and deciding."""

import json
import os
import shutil

import pytest
from page import ODD_NAME
from selenium.webdriver import Keys
from support import follow, statuses, suite


def test_the_overview_has_each_group_with_its_cause_count_and_pictures(page):
    page.open()
    assert page.find("#tally").text.startswith("999 failed, 1 missing, 1 without a case, 4,000 passed")
    assert page.texts(".group h3")[:2] == ["900 cases: fov changed from 66 to 60",
                                           '96 cases: floor changed from "#707070" to "#204080"']
    pictures = "[...document.querySelectorAll('.thumbnail')[0].querySelectorAll('img')]"
    page.until(lambda: page.value(f"{pictures}.filter(i => i.naturalWidth).length") == 3)
    page.find(".group p a").click()
    page.until(lambda: len(page.texts(".thumbnail")) == 900)
    assert page.value("document.images.length") < 200


def test_each_case_and_view_has_a_link_and_back_works(page):
    page.open()
    page.find(".thumbnail").click()
    page.shows("view.0000")
    page.press("j", "2")
    page.shows("view.0001")
    assert page.driver.current_url.endswith("#case=view.0001&view=slider")
    page.driver.refresh()
    page.until(lambda: page.texts("figcaption") == ["golden on the left, actual on the right"])
    page.driver.back()
    page.until(lambda: len(page.texts("figcaption")) == 3)
    page.driver.back()
    page.shows("view.0000")
    page.driver.back()
    page.until(page.find("#overview").is_displayed)
    page.open(group="none")
    assert "has no none" in page.find("#overview").text


def test_search_knows_causes_and_findings_and_gives_the_keys_back(page):
    page.open()
    page.press("/", "side_shade", Keys.ENTER)
    page.shows("sprites")
    page.press("/", "colour floor.001", Keys.ENTER, "j")
    page.shows("floor.0011")
    assert len(page.texts("#cases a")) == 10
    page.press("?")
    assert "Next case" in page.find("#keys").text
    page.press("j")
    page.shows("floor.0012")
    assert not page.find("#keys").is_displayed()


def test_marks_outlast_a_reload_and_the_copied_command_accepts_just_those(page, project, tmp_path):
    os.chdir(shutil.copytree(project, tmp_path / "a copy's $HOME"))
    page.file = os.path.abspath("gridcast-results/report.html")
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
    assert page.find("#progress").text == "96 accepted, 901 rejected, 3 undecided, 1 to delete"
    page.driver.execute_cdp_cmd("Browser.grantPermissions",
                                {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
    page.find("#copy").click()
    page.until(lambda: page.find("#copied").text.startswith("Copied"))
    page.screenshot("command")
    command = page.value("navigator.clipboard.readText()")
    assert command.count("--except") == 1
    follow(command)
    assert not os.path.exists("golden/gone.png")
    red = {name for name, status in statuses(status=1).items() if status != "pass"}
    assert red == {f"view.{n:04}" for n in range(900)} | {"floor.0007", "size", "new", "sprites"}

    follow("gridcast test --filter floor.0007 --set floor=#000000", status=1)
    page.driver.refresh()
    assert page.find("#progress").text == "0 accepted, 0 rejected, 1 undecided"


def test_a_copied_command_accepts_nothing_from_a_later_run(page, tmp_path):
    os.chdir(tmp_path)
    suite("a")
    statuses("--fov", 50, status=1)
    page.file = os.path.abspath("gridcast-results/report.html")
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


LEAST_CONTRAST = """(() => {
  const light = (color) => color.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
      .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
      .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (node) => {
    const color = getComputedStyle(node).backgroundColor;
    return color.endsWith(', 0)') ? behind(node.parentElement) : color;
  };
  const texts = [...document.querySelectorAll('body :not(script, #cases a:nth-child(n+1005) *)')]
      .filter(node => [...node.childNodes].some(c => c.nodeType == 3 && c.data.trim()));
  const ratios = texts.map(node => light(getComputedStyle(node).color) / light(behind(node)));
  return Math.min(...ratios.map(r => Math.max(r, 1 / r)));
})()"""


@pytest.mark.parametrize("name, size", [("wide", (1400, 900)), ("upright", (360, 740)), ("sideways", (740, 360))])
def test_every_screen_fits_and_is_readable_in_both_themes(page, name, size):
    page.resize(*size, phone=name != "wide")
    backgrounds = set()
    for view, address in [("overview", {}), ("case", {"case": "sprites"}), ("odd", {"case": ODD_NAME})]:
        page.open(**address)
        page.press("a")
        for _ in range(2):
            page.screenshot(f"{name}-{view}-{page.value('document.documentElement.dataset.theme')}")
            assert page.value("document.documentElement.scrollWidth") <= size[0]
            assert page.value(LEAST_CONTRAST) >= 4.5
            assert page.value("bar.scrollHeight <= bar.offsetHeight")
            backgrounds.add(page.find("body").value_of_css_property("background-color"))
            page.find("#theme").click()
    assert len(backgrounds) == 2
    if name != "wide":
        page.find("#menu").click()
    page.find("#cases a").click()
    page.shows("view.0000")
    assert page.find("#sidebar").is_displayed() == (name == "wide")
