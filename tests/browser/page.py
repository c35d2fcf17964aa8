import os
from pathlib import Path
from urllib.parse import urlencode

from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ODD_NAME = "a#1+<b>'<img src=x onerror=alert(1)>$(touch x)*<!--<script>"
LONG_NAME = "levels/the_first_episode/the_corridor_behind_the_great_hall_at_night"
LONG_VALUE = [f"#{n}{n}20f0" for n in range(10)]

# The colours of the one pixel that differs in the case ODD_NAME, and in those of noise.
GOLDEN, ACTUAL = [200, 1, 2], [16, 32, 48]


class Page:
    def __init__(self, driver, file):
        self.driver = driver
        self.file = file  # Or an address.

    def open(self, **address):
        place = self.file if str(self.file).startswith("http:") else Path(self.file).resolve().as_uri()
        self.driver.get(f"{place}#{urlencode(address)}")
        if name := address.get("case", address.get("orphan")):
            self.shows(name)

    def resize(self, width, height, phone=False):
        self.driver.resize(width, height, phone)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(node => node.textContent)")

    def text(self, selector):
        """As it is shown, on one line."""
        return " ".join(self.find(selector).text.split())

    def value(self, script):
        return self.driver.execute_script(f"return {script}")

    def act(self):
        return ActionChains(self.driver, duration=0)

    def press(self, *keys):
        self.act().send_keys(*keys).perform()

    def touch(self, *paths):
        """Puts a finger on the first point of each path, moves it through the others, and lifts it."""
        builder = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger 0"))
        fingers = [*builder.pointer_inputs, *(builder.add_pointer_input("touch", f"finger {n}")
                                              for n in range(1, len(paths)))]
        for finger, path in zip(fingers, paths):
            for step, (x, y) in enumerate(path):
                finger.create_pointer_move(duration=0, x=round(x), y=round(y))
                if step == 0:
                    finger.create_pointer_down(button=0)
            finger.create_pointer_up(0)
        builder.perform()

    def until(self, condition):
        WebDriverWait(self.driver, 20, 0.02).until(lambda _: condition())

    def shows(self, name):
        self.until(lambda: self.value("document.querySelector('#case').dataset.shown") == name
                   and self.find("#case").is_displayed())

    def centre_of(self, selector):
        box = self.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_in_view(self, node):
        """Whether all of an element, or of what a selector finds, is in the window, and nothing covers its middle."""
        return self.driver.execute_script("""
            const {left, top, right, bottom} = arguments[0].getBoundingClientRect();
            return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 1 &&
                arguments[0].contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
            """, self.find(node) if isinstance(node, str) else node)

    def middle_of_pane(self, pane=0, right=0):
        canvas = f"document.querySelectorAll('#panes canvas')[{pane}]"
        area = f"{canvas}.width / 2 + {right}, {canvas}.height / 2, 1, 1"
        return self.value(f"[...{canvas}.getContext('2d').getImageData({area}).data].slice(0, 3)")

    def command(self):
        """The one that accepts what is marked."""
        self.find("#copy").click()
        command = self.find("#command").get_attribute("textContent")
        self.find("#decision button").click()
        return command

    def screenshot(self, name):
        if "SCREENSHOTS" in os.environ:
            self.driver.save_screenshot(f"{os.environ['SCREENSHOTS']}/{name}.png")
