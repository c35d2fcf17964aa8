"""Finding one's way through a large run."""

import json

import pytest
from page import LONG_VALUE
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from support import run, scene, suite


def test_the_overview_has_each_group_with_its_cause_count_and_pictures(page):
    page.open()
    assert page.text("#tally").startswith("999 failed, 1 missing, 1 without a case, 4,000 passed")
    assert page.texts(".group h3")[:2] == ["899 cases: fov changed from 66 to 60",
                                           '96 cases: floor changed from "#707070" to "#204080"']
    pictures = "[...document.querySelectorAll('.thumbnail')[0].querySelectorAll('img')]"
    page.until(lambda: page.value(f"{pictures}.filter(i => i.naturalWidth).length") == 3)
    page.find(".group > p a").click()
    page.until(lambda: page.texts(".group .pager span") == ["1 to 60 of 899"])
    page.find(".group .later").click()
    assert page.texts(".thumbnail .label") == [f"view.{n:04}" for n in range(60, 120)]


def test_every_cause_is_on_the_first_screen_whole_and_with_its_count(page):
    page.resize(1366, 680)
    page.open()
    lines = page.driver.find_elements(By.CSS_SELECTOR, "main :is(a, h3)")
    seen = [" ".join(line.text.split()) for line in lines[:12] if page.is_in_view(line)]
    whole = json.dumps(LONG_VALUE, separators=(",", ":"))
    assert {"899 fov changed from 66 to 60", '96 floor changed from "#707070" to "#204080"',
            "1 side_shade changed from 0.75 to 0.6", "1 resolution changed from [64,48] to [80,40]",
            "1 pixels changed for an unknown reason", "1 there is no golden yet",
            f"1 textures changed from not set to {whole}"} <= set(seen)


def test_a_cause_of_several_groups_is_counted_once_and_leads_to_them(page):
    suite("a", "b", "c")
    scene("scenes/a.json", fov=50)
    scene("scenes/b.json", fov=50, floor="#204080")
    scene("scenes/c.json", ceiling="#204080")
    run("test", status=1)
    page.file = "gridcast-results/report.html"
    page.open()
    assert page.texts("#cause-list a")[0] == "2 fov changed from 66 to 50"
    page.find("#cause-list a").click()
    page.until(lambda: page.texts(".thumbnail .label") == ["a", "b"])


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


def test_search_finds_a_status_or_a_mark(page, mixed_results):
    page.file = f"{mixed_results}/report.html"
    page.open(case="a")
    page.press("a", "j", "r")
    expected = {"broken": ["typo"], "failed": ["a", "b", "c", "d"], "passed": ["same"], "missing": ["new"],
                "accepted": ["a"], "rejected": ["b"], "undecided fov": ["c", "d"]}
    found = {}
    for words in expected:
        page.press("/", words, Keys.ESCAPE)
        found[words] = page.texts("#cases .label")
    assert found == expected


def test_stepping_through_the_groups_meets_and_counts_the_broken_case(page, mixed_results):
    page.file = f"{mixed_results}/report.html"
    page.open()
    met = []
    for _ in range(5):
        page.press("g")
        met.append(page.text("#name"))
    assert met == ["typo", "a", "new", "gone.png", "typo"]
    assert page.text("#progress") == "0 accepted, 0 rejected, 5 undecided, 1 broken"


@pytest.mark.parametrize("key, dialog", [("?", "#keys"), ("c", "#decision")])
def test_keys_do_not_act_behind_a_dialog(page, key, dialog):
    page.open(case="floor.0001")
    page.press(key, "j", "a", "R")
    assert page.find(dialog).is_displayed()
    page.press(Keys.ESCAPE)
    assert page.text("#name") == "floor.0001"
    assert page.text("#progress").startswith("0 accepted, 0 rejected")


def focused(page):
    return " ".join(page.driver.switch_to.active_element.text.split())


def test_the_first_tab_reaches_a_link_that_skips_to_the_content(page):
    page.open(case="size")
    page.press(Keys.TAB)
    assert focused(page) == "Skip to the content"
    assert page.is_in_view("#skip")
    page.press(Keys.ENTER)
    assert focused(page) == "FAIL size"


def test_the_focus_follows_the_case_that_the_keys_act_on(page):
    page.open(case="floor.0001")
    page.find("#cases [aria-current]").send_keys("j")
    assert focused(page) == "FAIL floor.0002"
    assert page.value("document.activeElement.matches('#cases a')")
    page.press(Keys.TAB)
    assert not page.value("document.activeElement.matches('#cases a')")
    page.press("j")
    assert focused(page) == "FAIL floor.0003"


def test_in_the_overview_the_keys_act_on_what_has_the_focus(page):
    page.open()
    page.find(".group + .group .thumbnail:nth-child(2)").send_keys("r", "A")
    assert page.text("#progress").startswith("95 accepted, 1 rejected")
    assert page.texts(".thumbnail [data-mark=reject]") == ["floor.0001"]
