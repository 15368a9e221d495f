"""The page of `levelwire view`, in Chromium. LEVELWIRE_SCREENSHOTS may name a folder for shots."""

import os
import shutil

import pytest
from driver import Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic disable-background-networking disable-sync"
    flags += " disable-component-update no-first-run window-size=1400,900"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as chrome:
        yield chrome


@pytest.fixture
def page(browser, tmp_path):
    opened = Page(browser, tmp_path)
    opened.resize(1400, 757)
    yield opened
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
