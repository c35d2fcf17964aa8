"""Small windows, phones and themes."""

import pytest
from page import LONG_NAME, ODD_NAME

PHONE = 360, 740

LEAST_CONTRAST = """(() => {
  const light = (color) => color.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
      .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
      .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (node) => {
    const color = getComputedStyle(node).backgroundColor;
    return color.endsWith(', 0)') ? behind(node.parentElement) : color;
  };
  const texts = [...document.querySelectorAll('body :not(script)')]
      .filter(node => [...node.childNodes].some(c => c.nodeType == 3 && c.data.trim()));
  const ratios = texts.map(node => light(getComputedStyle(node).color) / light(behind(node)));
  return Math.min(...ratios.map(r => Math.max(r, 1 / r)));
})()"""


def is_dark(page):
    return page.value("parseInt(getComputedStyle(document.body).backgroundColor.slice('rgb('.length))") < 128


@pytest.mark.parametrize("name, size", [("wide", (1400, 900)), ("upright", PHONE), ("sideways", PHONE[::-1])])
def test_every_screen_fits_and_is_readable_in_both_themes(page, name, size):
    page.resize(*size, phone=name != "wide")
    for view, address in [("overview", {}), ("case", {"case": "sprites"}), ("odd", {"case": ODD_NAME})]:
        page.open(**address)
        page.press("a")
        for theme in ("dark", "light"):
            page.press("t")
            page.screenshot(f"{name}-{view}-{theme}")
            assert is_dark(page) == (theme == "dark")
            assert page.value("document.documentElement.scrollWidth") <= size[0]
            assert page.value(LEAST_CONTRAST) >= 4.5
            assert page.value("bar.scrollHeight <= bar.offsetHeight")
    if name != "wide":
        page.find("#menu").click()
    page.find("#cases a:has(+ [aria-current])").click()
    page.shows("floor.0095")
    assert page.find("#sidebar").is_displayed() == (name == "wide")


def test_the_theme_of_the_system_is_followed_whatever_was_chosen_before(page):
    page.open()
    page.press("t", "t")
    page.driver.get("about:blank")
    page.driver.set_system_theme("dark")
    page.open()
    assert is_dark(page)
    page.driver.set_system_theme("light")
    page.until(lambda: not is_dark(page))


@pytest.mark.parametrize("view", ["side", "slider"])
@pytest.mark.parametrize("size", [(1366, 680), PHONE])
def test_the_values_of_a_pixel_are_in_view(page, size, view):
    page.resize(*size, phone=size == PHONE)
    page.open(case="sprites", view=view)
    assert page.is_in_view("#readout")


def test_a_tap_reads_a_pixel_and_a_swipe_leaves_its_values(page):
    page.resize(*PHONE, phone=True)
    page.open(case=ODD_NAME, view="blink")
    page.press("z")
    x, y = page.centre_of("#panes canvas")
    page.touch([(x + 16, y)])
    page.until(lambda: page.text("#readout").startswith("(33, 24)"))
    page.touch([(x - 80, y), (x - 48, y), (x - 16, y)])
    assert page.text("#readout").startswith("(33, 24)")
    page.touch([(x, y)])
    page.until(lambda: page.text("#readout").startswith("(28, 24)"))


def test_two_fingers_pinch(page):
    page.resize(*PHONE, phone=True)
    page.open(case=ODD_NAME, view="blink")
    (x, y), zoom = page.centre_of("#panes canvas"), int(page.text("#zoom")[:-1])
    page.touch(*([(x + side * spread, y) for spread in (30, 60, 90)] for side in (-1, 1)))
    page.until(lambda: page.text("#zoom") == f"{3 * zoom}%")


def test_a_thumb_can_step_and_mark_from_the_foot_of_a_phone(page):
    page.resize(*PHONE, phone=True)
    page.open(case="floor.0001")
    for button, name in [("#next", "floor.0002"), ("#case-marks .reject", "floor.0002"), ("#previous", "floor.0001")]:
        x, y = page.centre_of(button)
        assert y > 0.9 * PHONE[1]
        page.touch([(x, y)])
        page.shows(name)
    assert page.text("#progress").startswith("0 accepted, 1 rejected")


@pytest.mark.parametrize("address", [{}, {"case": "floor.0001"}])
def test_buttons_on_a_phone_are_large(page, address):
    page.resize(*PHONE, phone=True)
    page.open(**address)
    assert page.value("""Math.min(...[...document.querySelectorAll('button')].filter(node => node.offsetWidth)
        .flatMap(node => [node.offsetWidth, node.offsetHeight]))""") >= 44


def test_a_long_name_is_not_cut_on_a_phone(page):
    page.resize(*PHONE, phone=True)
    page.open(case=LONG_NAME)
    page.find("#menu").click()
    label = "document.querySelector('#cases [aria-current] .label')"
    assert page.is_in_view("#cases [aria-current]")
    assert page.value(f"{label}.scrollWidth - {label}.clientWidth") == 0
