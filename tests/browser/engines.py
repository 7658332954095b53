"""Firefox and WebKit as Linux installs them, driven through WebDriver."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"No {names[0]}.")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # So it reaches only loopback.
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    """It has no headless mode, so it gets a virtual screen."""
    program = _program("WebKitWebDriver")
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    """The few things that a learner does, each waiting until it can be done."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1366, 900)

    def until(self, script, *arguments):
        """The script's first true result."""
        wait = WebDriverWait(self.driver, 120, 0.2, [StaleElementReferenceException])
        return wait.until(lambda driver: driver.execute_script(script, *arguments), script)

    def find(self, selector, text=""):
        return self.until(
            """return [...document.querySelectorAll(arguments[0])].find(
                el => el.getClientRects().length && el.textContent.includes(arguments[1]))""",
            selector,
            text,
        )

    def press(self, label):
        self._in_view(self.find("button", label)).click()

    def type(self, label, text):
        field = self._in_view(self.find(f'.cdt-widget input[aria-label="{label}"]'))
        field.click()
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text, Keys.ENTER)

    def _in_view(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element
