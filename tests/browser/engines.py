"""WebKit, Firefox and Chromium through Selenium, each by a driver that is already installed."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from tests.browser.conftest import CHROMIUMS

# Firefox looks up no name, and fetches nothing for itself.
QUIET_FIREFOX = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.network.url": "",
}


def installed(*names):
    """Given no path, Selenium would download a program."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This journey needs {names[0]}.")
    return path


@contextmanager
def screen():
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit():
    driver = installed("WebKitWebDriver")
    with screen() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    # As in the oldest Firefox that we serve.
    options.set_preference("layout.css.field-sizing.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = installed(*CHROMIUMS)
    for flag in ("headless", "no-sandbox", "no-proxy-server", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))
