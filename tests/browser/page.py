import os
from pathlib import Path
from urllib.parse import urlencode

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ODD_NAME = "a#1+<b>'<img src=x onerror=alert(1)>$(touch x)*<!--<script>"


class Page:
    def __init__(self, driver, file):
        self.driver = driver
        self.file = file

    def open(self, **address):
        self.driver.get(f"{Path(self.file).as_uri()}#{urlencode(address)}")
        if name := address.get("case", address.get("orphan")):
            self.shows(name)

    def resize(self, width, height, phone=False):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(node => node.textContent)")

    def value(self, script):
        return self.driver.execute_script(f"return {script}")

    def act(self):
        return ActionChains(self.driver, duration=0)

    def press(self, *keys):
        self.act().send_keys(*keys).perform()

    def until(self, condition):
        WebDriverWait(self.driver, 20, 0.02).until(lambda _: condition())

    def shows(self, name):
        self.until(lambda: self.value("document.querySelector('#case').dataset.shown") == name
                   and self.find("#case").is_displayed())

    def middle_of_pane(self, pane=0, right=0):
        canvas = f"document.querySelectorAll('#panes canvas')[{pane}]"
        area = f"{canvas}.width / 2 + {right}, {canvas}.height / 2, 1, 1"
        return self.value(f"[...{canvas}.getContext('2d').getImageData({area}).data].slice(0, 3)")

    def screenshot(self, name):
        if "SCREENSHOTS" in os.environ:
            self.driver.save_screenshot(f"{os.environ['SCREENSHOTS']}/{name}.png")
