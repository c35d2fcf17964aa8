"""The page of one case."""

from page import ACTUAL, GOLDEN, ODD_NAME
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin


def test_names_stay_text(page):
    page.open(case=ODD_NAME)
    assert page.find("#name").text == ODD_NAME
    assert page.value("document.images.length") == 0
    assert page.texts("figcaption") == ["golden, 64 x 48", "actual, 64 x 48", "difference"]
    assert "wall (3, 2), west face" in page.find("#changes").text
    assert page.value("document.querySelector('#map').offsetHeight") > 0


def test_zoom_is_sharp_and_the_readout_is_current(page):
    page.open(case=ODD_NAME)
    page.press("z")
    assert [page.middle_of_pane(pane) for pane in range(3)] == [GOLDEN, ACTUAL, [255, 0, 0]]
    assert [page.middle_of_pane(right=x) for x in (6, 10)] == [GOLDEN, ACTUAL]
    page.act().move_to_element(page.find("canvas")).move_by_offset(16, 0).perform()
    assert page.find("#readout").text.startswith("(33, 24)")
    page.act().move_by_offset(-16, 0).perform()
    assert page.text("#readout") == "(32, 24) golden 200, 1, 2 actual 16, 32, 48"
    page.act().click_and_hold().move_by_offset(32, 0).release().perform()
    assert page.middle_of_pane(right=32) == GOLDEN
    page.press("k")
    page.shows("floor.0095")
    assert "200, 1, 2" not in page.find("#readout").text


def test_the_divider_is_dragged_and_blink_blinks(page):
    page.open(case=ODD_NAME)
    page.press("z", "2")
    page.act().click_and_hold(page.find("#divider")).move_to_element(page.find("canvas")).release().perform()
    assert [page.middle_of_pane(right=x) for x in (-4, 4)] == [GOLDEN, ACTUAL]
    page.act().drag_and_drop_by_offset(page.find("#divider"), 100, 0).perform()
    assert [page.middle_of_pane(right=x) for x in (-4, 4)] == [GOLDEN, GOLDEN]
    page.find("#divider").send_keys(Keys.HOME)
    assert page.middle_of_pane(right=-4) == ACTUAL
    page.press("3")
    for color in (ACTUAL, GOLDEN):
        page.until(lambda: page.middle_of_pane() == color)


def test_the_wheel_scrolls_the_page_and_zooms_only_with_ctrl(page):
    page.resize(1400, 600)
    page.open(case="sprites")
    zoom, over = page.find("#zoom").text, ScrollOrigin.from_element(page.find("canvas"))
    page.act().scroll_from_origin(over, 0, 60).perform()
    page.until(lambda: page.value("scrollY") > 0)
    assert page.find("#zoom").text == zoom
    page.act().key_down(Keys.CONTROL).scroll_from_origin(over, 0, -120).key_up(Keys.CONTROL).perform()
    page.until(lambda: int(page.find("#zoom").text[:-1]) > int(zoom[:-1]))


def test_a_changed_size_and_an_orphan_say_what_happened_and_what_to_run(page):
    page.open(case="size")
    assert page.texts("figcaption")[:2] == ["golden, 64 x 48", "actual, 80 x 40"]
    assert "resolution changed from [64,48] to [80,40]" in page.find("#causes").text
    assert "gridcast accept" in page.find("#commands").text
    page.screenshot("size")
    page.open(orphan="gone.png")
    assert page.texts("figcaption") == ["golden, 64 x 48"]
    assert "No case has this golden" in page.find("#message").text
    assert "--prune --seen" in page.texts("#commands pre")[0]
