"""The runs whose reports the tests look at, and a browser. GRIDCAST_BROWSER may name Firefox."""

import contextlib
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from browsers import BROWSERS
from page import LONG_NAME, LONG_VALUE, ODD_NAME, Page
from served import Served
from support import ROOT, pixels, run, save, scene, suite, write


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """5,000 cases, of which 1,000 await a decision."""
    folder = tmp_path_factory.mktemp("it's a suite")
    os.chdir(folder)
    sprites = {"extends": str(ROOT / "scenes/world/sprites.json"), "resolution": [640, 480]}
    for name, count in [("room", 4000), ("view", 899), ("floor", 96)]:
        scene(f"scenes/{name}.json",
              test={"variants": {f"{n:04}": {"player": {"heading": n / 100}} for n in range(count)}})
    scene(f"scenes/{ODD_NAME}.json", textures=["#102030"] * 2)
    for name in ("size", "gone", LONG_NAME):
        scene(f"scenes/{name}.json")
    write("scenes/sprites.json", sprites)
    run("test", "--update")

    for name, change in [("view", '"fov": 60'), ("floor", '"floor": "#204080"')]:
        path = folder / f"scenes/{name}.json"
        path.write_text(path.read_text().replace("{", f"{{{change}, ", 1))
    golden = pixels(f"golden/{ODD_NAME}.png")
    golden[24, 32] = [200, 1, 2]
    save(f"golden/{ODD_NAME}.png", golden)
    scene("scenes/size.json", resolution=[80, 40])
    scene(f"scenes/{LONG_NAME}.json", textures=LONG_VALUE)
    os.rename("scenes/gone.json", "scenes/new.json")
    write("scenes/sprites.json", {**sprites, "side_shade": 0.6})
    run("test", status=1)
    return folder


@pytest.fixture(scope="session")
def mixed_results(tmp_path_factory):
    """A case of each status, and an orphan."""
    os.chdir(tmp_path_factory.mktemp("mixed"))
    suite("a", "b", "c", "d", "same", "gone")
    for name in "abcd":
        scene(f"scenes/{name}.json", fov=50)
    os.rename("scenes/gone.json", "scenes/new.json")
    write("scenes/typo.json", "{")
    run("test", status=2)
    return os.path.abspath("gridcast-results")


@pytest.fixture(scope="session")
def report(project, tmp_path_factory):
    """Alone in a folder, since it must need no other file."""
    return shutil.copy(project / "gridcast-results/report.html", tmp_path_factory.mktemp("artifact"))


@pytest.fixture(scope="session")
def large_results(tmp_path_factory):
    """One group of more noise than a page can hold, and a small one after it. Each differs at (300, 100)."""
    os.chdir(tmp_path_factory.mktemp("large"))
    noise = np.random.default_rng(1).integers(0, 256, (480, 640, 3))
    noise[100, 300] = [200, 1, 2]
    save("golden.png", noise, compress_level=0)
    noise[100, 300] = [16, 32, 48]
    save("actual.png", noise, compress_level=0)
    for folder, picture in [("golden", "golden.png"), ("shots", "actual.png")]:
        os.mkdir(folder)
        for n in range(16):
            shutil.copy(picture, f"{folder}/noise #{n:02}.png")
    save("shots/small.png", noise[:8, :8])
    run("diff", "golden", "shots", "--out", "results", status=1)
    return os.path.abspath("results")


@pytest.fixture(scope="session")
def browser():
    with BROWSERS[os.environ.get("GRIDCAST_BROWSER", "chromium")]() as driver:
        yield driver


@pytest.fixture
def page(browser, report, tmp_path):
    os.chdir(tmp_path)
    page = Page(browser, report)
    page.resize(1400, 900)
    browser.set_system_theme("light")
    yield page
    browser.execute_script("try { localStorage.clear(); } catch (denied) {}")
    browser.get("about:blank")
    assert browser.take_script_errors() == []


@pytest.fixture
def launch(page):
    """Starts `view` or `review` with these words, and opens its page."""
    with contextlib.ExitStack() as servers:
        def start(*words):
            server = servers.enter_context(Served(*words))
            page.driver.get(server.address)
            return server

        yield start


@pytest.fixture
def serve():
    """Serves a folder on this computer. It gives the report's address, and a list that collects the requests."""
    servers = []

    def start(folder, policy=None):
        requests = []

        class Handler(SimpleHTTPRequestHandler):
            def end_headers(self):
                requests.append(self.path)
                if policy:
                    self.send_header("Content-Security-Policy", policy)
                super().end_headers()

        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}/report.html", requests

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
