"""The page of `gridcast view`."""

import base64
import io
import json
import re

import numpy as np
import pytest
from page import ODD_NAME
from selenium.webdriver import Keys
from served import made_by
from support import pixels, rendered, run, same, save, scene, write

HALL = {
    "map": ["#########", "#...#...#", "#...D.s.#", "#...#...#", "#########"],
    "legend": {"#": "brick", "D": {"door": "wood"}, "s": {"floor_height": 0.2}},
    "textures": {"brick": {"pattern": "brick"}, "wood": {"pattern": "planks"}},
    "player": {"x": 3.5, "y": 2.5},
    "resolution": [160, 120],
}


class View:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.settle()

    def settle(self):
        self.page.until(lambda: self.page.find("#picture").get_attribute("aria-busy") == "false")

    def pose(self):
        return {key: float(value) for key, value in re.findall(r"(\w+) ([-\d.]+)", self.page.text("#pose"))}

    def hold(self, key, until):
        self.page.act().key_down(key).perform()
        self.page.until(lambda: until(self.pose()))
        self.page.act().key_up(key).perform()
        self.settle()

    def press(self, *keys):
        self.page.press(*keys)
        self.settle()

    def choose(self, group, name):
        self.page.driver.find_element("xpath", f"//*[@id='{group}']/button[.='{name}']").click()
        self.settle()

    def click(self, selector, across, down):
        """At these shares of its size."""
        node = self.page.find(selector)
        right, below = (across - 0.5) * node.rect["width"], (down - 0.5) * node.rect["height"]
        self.page.act().move_to_element_with_offset(node, round(right), round(below)).click().perform()
        self.settle()

    def go_to(self, x, y):
        self.click("#map", x / 9, y / 5)

    def patch(self, script):
        """Firefox's driver sees no class of the page, so this adds a script to it."""
        self.page.driver.execute_script(
            "document.body.append(Object.assign(document.createElement('script'), {text: arguments[0]}))",
            f"{{{script}}}")

    def clear_note(self):
        self.page.driver.execute_script("document.querySelector('#note').textContent = ''")

    def copied(self, button):
        self.clear_note()
        self.page.find(button).click()
        self.page.until(lambda: self.page.text("#note").startswith("Copied"))
        return self.page.driver.clipboard()

    def picture(self):
        address = self.page.value("document.querySelector('#picture').toDataURL()")
        return pixels(io.BytesIO(base64.b64decode(address.split(",")[1])))

    def frames_fetched(self):
        return self.page.value("performance.getEntriesByType('resource').filter(e => e.name.endsWith('/frame')).length")


@pytest.fixture
def view(page, launch):
    return View(page, launch("view", scene(**HALL)))


def test_keys_walk_through_a_door_up_a_step_and_along_a_wall(page, view):
    view.hold("w", lambda pose: pose["x"] == 4.3)
    view.press("w", "w")
    assert view.pose()["x"] == 4.3
    view.press("e")
    view.hold(Keys.ARROW_UP, lambda pose: pose["x"] == 7.8)
    view.press(Keys.ARROW_RIGHT)
    assert 0 < view.pose()["heading"] < 90
    view.hold("w", lambda pose: pose["y"] > 2.52)
    assert view.pose()["x"] == 7.8
    view.go_to(6.5, 2.5)
    assert view.pose()["z"] == 0.7
    view.press(Keys.HOME)
    assert view.pose() == {"x": 3.5, "y": 2.5, "z": 0.5, "heading": 0, "pitch": 0}


def test_a_drag_turns_and_so_does_a_finger(page, view):
    page.act().click_and_hold(page.find("#picture")).move_by_offset(100, -40).release().perform()
    view.settle()
    turned = view.pose()
    assert min(turned["heading"], turned["pitch"]) > 1
    assert "Pixel" not in page.text("#probe")
    view.press("l")
    assert view.pose()["pitch"] == 0
    page.resize(390, 800, phone=True)
    page.until(lambda: page.value("innerWidth") == 390 and page.is_in_view("#picture"))
    x, y = page.centre_of("#picture")
    page.touch([(x, y), (x + 30, y), (x + 60, y)])
    view.settle()
    assert view.pose()["heading"] > turned["heading"] + 10
    if page.value("matchMedia('(pointer: coarse)').matches"):  # Firefox cannot be told that it is on a phone.
        page.touch([page.centre_of("[data-push=back]")])
        page.until(lambda: view.pose()["x"] < 3.5)
    assert page.value("document.documentElement.scrollWidth <= innerWidth")
    page.screenshot("view-phone")


def test_the_map_moves_the_camera_and_flight_passes_walls(page, view):
    view.go_to(4.5, 1.5)
    assert "inside the wall in cell (4, 1)" in page.text("#note")
    view.go_to(3.7, 1.5)
    assert [view.pose()["x"], view.pose()["y"]] == pytest.approx([3.7, 1.5], abs=0.05)
    page.find("#fly").click()
    view.hold("w", lambda pose: pose["x"] > 5)
    view.hold("r", lambda pose: pose["z"] > 0.6)
    view.press("f")
    assert view.pose()["z"] == 0.5


def test_the_copied_command_makes_the_pixels_on_the_screen(page, view):
    view.press("e", "s", "a", Keys.ARROW_LEFT, Keys.PAGE_UP)
    seen = [view.picture()]
    for change in [lambda: view.press("1"), lambda: view.choose("projection", "angular"),
                   lambda: view.click("#fov", 0.7, 0.5), lambda: view.choose("fisheye", "cosine"),
                   lambda: view.choose("filter", "smooth"), lambda: view.click("#rays", 0.2, 0.5),
                   lambda: view.choose("channel", "depth"), lambda: view.choose("channel", "labels")]:
        change()
        assert page.text("#problem") == ""
        assert not same(view.picture(), seen[-1])
        seen.append(view.picture())
        assert same(made_by(view.copied("#copy-command")), seen[-1])
    view.choose("channel", "color")
    page.find("#reset").click()
    view.settle()
    assert same(view.picture(), seen[0])

    view.clear_note()
    shot = pixels(io.BytesIO(page.find("#picture").screenshot_as_png))
    scale = shot.shape[1] // 160
    assert same(shot, made_by(view.copied("#copy-command")).repeat(scale, 0).repeat(scale, 1))


def test_the_copied_player_gives_the_same_picture(view):
    view.press("s", "d", Keys.ARROW_RIGHT)
    player = json.loads(f"{{{view.copied('#copy-player')}}}")
    assert player["player"] == view.pose()
    assert same(rendered(scene("pasted.json", **{**HALL, **player})), view.picture())


def test_a_click_tells_what_probe_would(page, view):
    view.click("#picture", 0.5, 0.5)
    column = re.match(r"Pixel \((\d+),", page.text("#probe"))[1]
    hit = json.loads(run("probe", "room.json", "--column", column).stdout)
    assert f"door in cell (4, 2), west face, distance {hit['distance']:.5g}, texture wood" in page.text("#probe")
    view.press("s")
    assert not page.find("#spot").is_displayed()


def test_a_saved_file_shows_and_a_broken_one_leaves_the_picture(page, view):
    view.press("s", Keys.ARROW_LEFT)
    pose, before = view.pose(), view.picture()
    write("room.json", '{"map": }')
    page.until(lambda: "room.json: line 1" in page.text("#problem"))
    assert same(view.picture(), before)
    page.screenshot("view-broken")
    page.press("c")
    assert "No command" in page.text("#note")
    save("wood.png", np.full((2, 2, 3), 200))
    scene(**{**HALL, "textures": {**HALL["textures"], "wood": "wood.png"}})
    page.until(lambda: page.text("#problem") == "")
    save("wood.png", np.full((2, 2, 3), [0, 0, 200]))
    page.until(lambda: view.picture()[60, 100, :2].max() == 0)
    assert view.pose() == pose
    view.server.stop()
    page.until(lambda: "does not answer" in page.text("#problem"))


@pytest.mark.parametrize("key", ["k", "p"])
def test_a_dropped_path_plays_and_is_copied_as_it_played(page, view, key):
    view.press(key, "e", key)
    view.go_to(2.5, 1.5)
    view.press(key)
    page.driver.find_elements("css selector", "#stops .remove")[0 if key == "p" else 2].click()
    page.driver.refresh()
    view.settle()
    view.go_to(5.5, 2.5)
    view.press(key)
    assert len(page.texts("#stops li")) == 3
    if key == "k":
        view.click("#stops li:last-child input", 0.2, 0.5)
        view.press(Keys.END, *Keys.BACKSPACE * 3, "1.5", Keys.ENTER)
        assert page.text("#moment") == "46 frames"
    view.click("#scrubber", 0.6, 0.5)
    frame = re.match(r"frame (\d+)", page.text("#moment"))[1]
    pasted = scene("pasted.json", **HALL, **json.loads(f"{{{view.copied('#copy-path')}}}"))
    assert same(rendered(pasted, "--frame", frame), view.picture())
    page.screenshot(f"view-{key}")
    view.click("#scrubber", 0.9, 0.5)
    page.press(Keys.SPACE)
    page.until(lambda: page.text("#play") == "Play" and view.pose()["x"] == pytest.approx(5.5, abs=0.05))
    page.find("#stops li:first-child .where").click()
    page.until(lambda: view.pose()["x"] == 3.5)


@pytest.mark.parametrize("milliseconds, most", [(0, 2), (40, 1)])
def test_frames_never_queue_up_and_none_comes_while_all_is_still(page, view, milliseconds, most):
    view.patch(f"const slowness = {milliseconds};" + """
        const [plainFetch, plainShow] = [fetch, Picture.prototype.show];
        window.counts = {open: 0, most: 0};
        window.fetch = (name, options) => {
            if (name === 'frame') counts.most = Math.max(counts.most, ++counts.open);
            return plainFetch(name, options);
        };
        Picture.prototype.show = function(frame) {
            for (const end = performance.now() + slowness; performance.now() < end;);
            plainShow.call(this, frame);
            counts.open--;
        };""")
    view.press("s")
    page.driver.execute_script("counts.most = 0")
    view.hold(Keys.ARROW_RIGHT, lambda pose: pose["heading"] > 30)
    assert 1 <= page.value("counts.most") <= most
    fetched = view.frames_fetched()
    page.driver.execute_async_script("const wait = (n) => n ? requestAnimationFrame(() => wait(n - 1)) : "
                                     "arguments[0](); wait(10)")
    assert view.frames_fetched() == fetched


def test_a_slow_way_gets_png_with_the_same_pixels(page, launch):
    view = View(page, launch("view", scene(**HALL), "--size", "400x300"))
    view.patch("""
        const plain = Download.prototype.finish;
        Download.prototype.finish = function() {
            return new Promise((resolve) => setTimeout(resolve, 200)).then(() => plain.call(this));
        };""")
    view.press("s")
    view.press("s")
    sizes = page.value("performance.getEntriesByType('resource').map(e => e.encodedBodySize)")
    assert sizes[-1] < 400 * 300 * 3 < sizes[0]
    assert same(made_by(view.copied("#copy-command")), view.picture())


def test_a_browser_that_cannot_read_into_given_memory_shows_the_same(page, view):
    view.patch("""
        const plain = ReadableStream.prototype.getReader;
        ReadableStream.prototype.getReader = function(options) {
            if (options) throw new TypeError('not supported');
            return plain.call(this);
        };""")
    view.press("s")
    assert view.pose()["x"] < 3.5
    assert same(made_by(view.copied("#copy-command")), view.picture())


def test_names_stay_text(page, launch):
    name = ODD_NAME.replace("#", "")
    sprites = [{"texture": name, "name": name, "x": 3, "y": 1.5}]
    scene(f"{name}.json", textures={name: {"pattern": "brick"}}, legend={"#": name}, sprites=sprites,
          map=["#####", "#...#", "#####"], player={"x": 1.5, "y": 1.5})
    view = View(page, launch("view", f"{name}.json"))
    view.click("#picture", 0.5, 0.5)
    assert page.text("#probe").count(name) == 2
    assert page.text("#file") == f"{name}.json"
    write(f"{name}.json", {name: 1})
    page.until(lambda: f"{name}.json: /{name}" in page.text("#problem"))
    assert page.texts("img, b") == []
    assert page.value("performance.getEntriesByType('resource').every(e => e.name.startsWith(location.href))")
