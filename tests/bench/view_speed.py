"""view_speed.py GRIDCAST [SCENE [OPTION...]]: how fast `gridcast view` is in headless Chromium.

By default it takes the courtyard at 960 x 540. It needs what scripts/browser_test.sh installs.
"""

import os
import statistics
import sys
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
os.environ["GRIDCAST"] = sys.argv[1]
sys.path += [str(TESTS / "cli"), str(TESTS / "browser")]

from browsers import Chromium  # noqa: E402
from page import Page  # noqa: E402
from selenium.webdriver import Keys  # noqa: E402
from served import Served  # noqa: E402

SECONDS = 5

# It notes when keys go down, when a frame is drawn, and when the browser next updates the screen.
WATCH = """
    window.times = {keys: [], drawn: [], shown: []};
    addEventListener('keydown', (event) => times.keys.push(event.timeStamp), true);
    const show = Picture.prototype.show;
    Picture.prototype.show = function(frame) {
        show.call(this, frame);
        times.drawn.push(performance.now());
        requestAnimationFrame(() => times.shown.push(performance.now()));
    };"""


def settle(page):
    page.until(lambda: page.find("#picture").get_attribute("aria-busy") == "false")


def take_times(page):
    return page.driver.execute_script("const taken = times; times = {keys: [], drawn: [], shown: []}; return taken")


def processor_seconds(server):
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def frames_a_second(page):
    page.act().key_down(Keys.ARROW_RIGHT).key_down("w").perform()
    time.sleep(SECONDS)
    page.act().key_up(Keys.ARROW_RIGHT).key_up("w").perform()
    settle(page)
    drawn = take_times(page)["drawn"]
    return 1000 * (len(drawn) - 1) / (drawn[-1] - drawn[0])


def milliseconds_to_picture(page):
    page.act().pause(0.1).key_down(Keys.ARROW_LEFT).pause(0.1).key_up(Keys.ARROW_LEFT).pause(0.1).perform()
    settle(page)
    times = take_times(page)
    return times["shown"][0] - times["keys"][0]


def main():
    words = sys.argv[2:] or [TESTS.parent / "examples/courtyard.json", "--size", "960x540"]
    with Served("view", *words) as server, Chromium() as driver:
        page = Page(driver, server.address)
        page.resize(1400, 800)
        page.open()
        settle(page)
        driver.execute_script(WATCH)
        print("frames a second, in three runs:", *(f"{frames_a_second(page):.1f}" for _ in range(3)))
        delays = [milliseconds_to_picture(page) for _ in range(30)]
        print(f"from a key to the screen's next update: median {statistics.median(delays):.0f} ms, "
              f"longest {max(delays):.0f} ms, of {len(delays)}")
        time.sleep(1)
        before = processor_seconds(server)
        time.sleep(SECONDS)
        print(f"still: {processor_seconds(server) - before:.2f} s of the server's processor time in {SECONDS} s, "
              f"and {len(take_times(page)['drawn'])} frames")


if __name__ == "__main__":
    main()
