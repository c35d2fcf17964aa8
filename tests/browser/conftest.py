"""One run of 5,000 cases with 1,000 failures, and Chromium to look at its report."""

import os
import shutil

import pytest
from page import ODD_NAME, Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from support import ROOT, pixels, run, save, scene, write


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's a suite")
    os.chdir(folder)
    sprites = {"extends": str(ROOT / "scenes/world/sprites.json"), "resolution": [640, 480]}
    for name, count in [("room", 4000), ("view", 900), ("floor", 96)]:
        scene(f"scenes/{name}.json",
              test={"variants": {f"{n:04}": {"player": {"heading": n / 100}} for n in range(count)}})
    scene(f"scenes/{ODD_NAME}.json", textures=["#102030"] * 2)
    scene("scenes/size.json")
    scene("scenes/gone.json")
    write("scenes/sprites.json", sprites)
    run("test", "--update")

    for name, change in [("view", '"fov": 60'), ("floor", '"floor": "#204080"')]:
        path = folder / f"scenes/{name}.json"
        path.write_text(path.read_text().replace("{", f"{{{change}, ", 1))
    golden = pixels(f"golden/{ODD_NAME}.png")
    golden[24, 32] = [200, 1, 2]
    save(f"golden/{ODD_NAME}.png", golden)
    scene("scenes/size.json", resolution=[80, 40])
    os.rename("scenes/gone.json", "scenes/new.json")
    write("scenes/sprites.json", {**sprites, "side_shade": 0.6})
    run("test", status=1)
    return folder


@pytest.fixture(scope="session")
def report(project, tmp_path_factory):
    """Alone in a folder, since it must need no other file."""
    return shutil.copy(project / "gridcast-results/report.html", tmp_path_factory.mktemp("artifact"))


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update "
             "disable-sync")
    for flag in [*flags.split(), *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def page(browser, report):
    page = Page(browser, report)
    page.resize(1400, 900)
    yield page
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
    assert page.value("performance.getEntriesByType('resource').length") == 0
    page.value("localStorage.clear()")
    browser.get("about:blank")
