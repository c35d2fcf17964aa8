"""report.html, from a run of 1,000 cases with 100 failures, as a person would use it."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support import ROOT, pixels, run, save, scene, write

ODD_NAME = "a#1+<b>'<img src=x onerror=alert(1)><!--<script>"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    os.chdir(folder)
    for n in range(998):
        scene(f"scenes/room/{n:03}.json", seed=n)
    scene(f"scenes/{ODD_NAME}.json", textures=["#102030"] * 2)
    write("scenes/sprites.json", {"extends": str(ROOT / "scenes/world/sprites.json"), "resolution": [640, 480]})
    run("test", "--update")
    for n in range(900, 998):
        scene(f"scenes/room/{n:03}.json", seed=n, fov=60)
    golden = pixels(f"golden/{ODD_NAME}.png")
    golden[24, 32] = [200, 1, 2]
    save(f"golden/{ODD_NAME}.png", golden)
    write("scenes/sprites.json", {"extends": str(ROOT / "scenes/world/sprites.json"), "resolution": [640, 480], "side_shade": 0.6})
    run("test", status=1)
    # Alone in a folder, as after unpacking a CI artifact with nothing else.
    return shutil.copy("gridcast-results/report.html", tmp_path_factory.mktemp("artifact"))


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    for flag in [*flags.split(), "window-size=1400,1050", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def value(self, script):
        return self.driver.execute_script(f"return {script}")

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def until(self, condition):
        WebDriverWait(self.driver, 20, 0.02).until(lambda _: condition())

    def shows(self, name):
        self.until(lambda: self.value("document.body.dataset.shown") == name)

    def middle_of_pane(self, pane=0, right=0):
        canvas = f"document.querySelectorAll('#panes canvas')[{pane}]"
        return self.value(f"[...{canvas}.getContext('2d').getImageData({canvas}.width / 2 + {right}, {canvas}.height / 2, 1, 1).data].slice(0, 3)")

    def screenshot(self, name):
        if "SCREENSHOTS" in os.environ:
            self.driver.save_screenshot(f"{os.environ['SCREENSHOTS']}/{name}.png")


@pytest.fixture
def page(browser, report):
    browser.get(f"file://{report}")
    page = Page(browser)
    page.shows(ODD_NAME)
    yield page
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
    assert page.value("performance.getEntriesByType('resource').length") == 0


def test_failures_come_first_and_names_stay_text(page):
    assert page.value("[...document.querySelectorAll('#cases .badge')].map(b => b.textContent)") == ["fail"] * 100 + ["pass"] * 900
    assert page.find("#name").text == ODD_NAME and page.value("document.images.length") == 1
    assert page.value("[...document.querySelectorAll('figcaption')].map(c => c.textContent)") == ["golden", "actual", "difference"]
    assert "wall (3, 2), west face" in page.find("#changes").text and page.value("document.images[0].naturalWidth") > 0


def test_zoom_is_sharp_and_gives_both_values(page):
    page.press("z")
    assert [page.middle_of_pane(pane) for pane in range(3)] == [[200, 1, 2], [16, 32, 48], [255, 0, 0]]
    assert [page.middle_of_pane(right=x) for x in (6, 10)] == [[200, 1, 2], [16, 32, 48]]
    ActionChains(page.driver).move_to_element(page.find("canvas")).move_by_offset(16, 0).perform()
    assert page.find("#readout").text.startswith("(33, 24)")
    ActionChains(page.driver).move_by_offset(-16, 0).perform()
    assert page.find("#readout").text == "(32, 24) golden 200, 1, 2 actual 16, 32, 48"
    page.screenshot("zoom")


def test_slider_and_blink(page):
    page.press("z", "2")
    assert [page.middle_of_pane(right=x) for x in (-4, 4)] == [[200, 1, 2], [16, 32, 48]]
    page.find("#slider").send_keys(Keys.END)
    assert page.middle_of_pane(right=4) == [200, 1, 2]
    page.press("3")
    for color in ([16, 32, 48], [200, 1, 2]):
        page.until(lambda: page.middle_of_pane() == color)


def test_keys_and_search(page):
    page.press("j", "j", "k")
    page.shows("room/900")
    page.press("/", "fail 95")
    page.shows("room/950")
    assert page.value("document.querySelectorAll('#cases li:not([hidden])').length") == 11
    page.press(Keys.ARROW_DOWN)
    page.shows("room/951")


def test_light_and_dark(page):
    page.press("/", "sprites", Keys.ESCAPE)
    page.shows("sprites")
    light = page.find("body").value_of_css_property("background-color")
    page.screenshot("light")
    page.press("t", "2")
    page.screenshot("dark")
    assert page.find("body").value_of_css_property("background-color") != light
