"""The page of `levelwire edit`, in Chromium, with the program as its server."""

import pytest
from editor_driver import Editor


@pytest.fixture
def editor(browser, tmp_path):
    opened = Editor(browser, tmp_path)
    opened.resize(1400, 850)
    yield opened
    log = browser.get_log("browser")
    opened.close()
    browser.get_log("browser")
    # A refused request is logged too, and the tests that cause one look at its message.
    assert [entry for entry in log if "status of 400" not in entry["message"]] == []
