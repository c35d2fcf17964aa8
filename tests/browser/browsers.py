"""Starting Chromium or Firefox, and what each needs said in its own way."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.firefox.service import Service as FirefoxService


class Chromium(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking "
                 "disable-component-update disable-sync")
        for flag in [*flags.split(), *(["no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(f"--{flag}")
        super().__init__(service=ChromeService(shutil.which("chromedriver")), options=options)

    def resize(self, width, height, phone):
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                             {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
        self.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})

    def set_system_theme(self, theme):
        self.execute_cdp_cmd("Emulation.setEmulatedMedia",
                             {"features": [{"name": "prefers-color-scheme", "value": theme}]})

    def clipboard(self):
        self.execute_cdp_cmd("Browser.grantPermissions",
                             {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        return self.execute_script("return navigator.clipboard.readText()")

    def take_script_errors(self):
        return [entry["message"] for entry in self.get_log("browser")
                if entry["level"] == "SEVERE" and entry["source"] not in ("network", "security")]


class Firefox(webdriver.Firefox):
    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.add_argument("--headless")
        options.set_preference("dom.events.testing.asyncClipboard", True)
        # The driver would let one file read another, which no user's Firefox does.
        options.set_preference("security.fileuri.strict_origin_policy", True)
        # On leaving a page, Firefox would cut a running handler short, and report that as a timeout.
        options.set_preference("dom.abort_script_on_child_shutdown", False)
        service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull,
                                 service_args=["--allow-system-access"])
        super().__init__(service=service, options=options)

    def in_own_window(self, script):
        with self.context(self.CONTEXT_CHROME):
            return self.execute_script(script)

    def resize(self, width, height, phone):
        """A window cannot be as narrow as a phone, so this sizes the part that shows the page."""
        self.set_window_size(1500, 1100)
        sizes = "".join(f"{bound}-width: {width}px; {bound}-height: {height}px;" for bound in ("min", "max"))
        self.in_own_window(f"gBrowser.selectedBrowser.style.cssText = '{sizes}'")

    def set_system_theme(self, theme):
        self.in_own_window("Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', "
                           f"{['dark', 'light'].index(theme)})")

    def clipboard(self):
        return self.execute_script("return navigator.clipboard.readText()")

    def take_script_errors(self):
        return self.in_own_window("""
            const errors = Services.console.getMessageArray().filter((message) =>
                message instanceof Ci.nsIScriptError && message.category === 'content javascript');
            Services.console.reset();
            return errors.map(String);""")


BROWSERS = {"chromium": Chromium, "firefox": Firefox}
