"""draw_view.py PICTURE: photographs the page of `view`, with the helpers of the browser tests."""

import io
import sys

from browsers import Chromium
from page import Page
from PIL import Image
from selenium.webdriver import Keys
from served import Served


def main() -> None:
    with Served("view", "examples/harbour.json") as server, Chromium() as driver:
        page = Page(driver, server.address)
        page.resize(1344, 628)
        page.open()
        page.until(lambda: "frames" in page.text("#moment"))
        page.find("#scrubber").send_keys(Keys.END)
        page.act().move_to_element_with_offset(page.find("#picture"), 270, -5).click().perform()
        page.until(lambda: "Pixel" in page.text("#probe"))
        Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB").save(sys.argv[1], quality=75)


if __name__ == "__main__":
    main()
