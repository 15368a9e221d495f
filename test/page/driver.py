"""Makes a page with `levelwire view`, and uses it as a person would."""

import os
import re
import subprocess
from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

SAMPLES = Path(__file__).resolve().parents[2] / "samples"

DOOR = """<button name="Left"/><button name="Right"/><door name="Door"/><relay name="Bell"/>
<script>both = @Left.state and @Right.state
@Door::open <- both
@Bell::in <- rise(both)</script>"""
PRESSES = 'emit @Left.state 1\nemit @Right.state 1\nwait 2\nemit @Left.state ""'


def bottom_of(element):
    return element.rect["y"] + element.rect["height"]


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def open(self, level, play, *options, status=0):
        file = self.folder / "page.html"
        command = ["levelwire", "view", level.name, "-o", file, "--play", play.name, *options]
        ended = subprocess.run(command, check=False, timeout=60, cwd=level.parent)
        assert ended.returncode == status
        self.browser.get(file.as_uri())

    def open_sample(self, name, *options):
        self.open(SAMPLES / name / f"{name}.level.xml", SAMPLES / name / f"{name}.play", *options)

    def open_text(self, contents, steps, status=0):
        (self.folder / "a.level.xml").write_text(f"<level>{contents}</level>")
        (self.folder / "a.play").write_text(steps)
        self.open(self.folder / "a.level.xml", self.folder / "a.play", status=status)

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def data(self, name):
        script = "return JSON.parse(document.getElementById('data').textContent)[arguments[0]]"
        return self.run(script, name)

    def wait_until(self, condition):
        WebDriverWait(self.browser, 20, poll_frequency=0.05).until(lambda _: condition())

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def with_text(self, selector, text):
        return self.all(selector)[self.texts(selector).index(text)]

    def card(self, name):
        """The title of that card."""
        return self.with_text(".card .title", name)

    def row(self, title):
        """Of the timeline."""
        return self.with_text("#rows .text", title)

    def rows(self, kind="li"):
        return self.texts(f"#rows {kind} .text")

    def current(self):
        """The title of the timeline's current row."""
        (title,) = self.rows(".current")
        return title

    def go_to(self, title, skip=0):
        """Moves the scrubber to a wave whose title has that text."""
        found = [at for at, wave in enumerate(self.data("waves")) if title in wave["title"]]
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.run(script, self.one("#scrubber"), found[skip])

    def values_of(self, name):
        """The values that a card shows, each after its channel."""
        script = """
            return [...arguments[0].parentNode.querySelectorAll(".row")]
              .filter((row) => row.querySelector(".payload").textContent)
              .map((row) => row.textContent);"""
        return self.run(script, self.card(name))

    def facts(self):
        """What the inspector says of the chosen thing."""
        return dict(zip(self.texts("#facts dt"), self.texts("#facts dd"), strict=True))

    def mouse(self):
        return ActionChains(self.browser, duration=0)

    def press(self, *keys):
        self.mouse().send_keys(*keys).perform()

    def click(self, element):
        self.mouse().click(element).perform()

    def click_at(self, x, y):
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def double_click(self, element):
        self.mouse().double_click(element).perform()

    def find(self, text):
        """Searches, goes to the first match, and leaves the search box."""
        self.press("/", text, Keys.ENTER)
        self.run("document.activeElement.blur()")

    def view(self):
        return self.one("#world").get_dom_attribute("transform")

    def scale(self):
        return float(re.search(r"scale\((.*)\)", self.view())[1])

    def readable(self, selector="#world text"):
        """The texts that are wholly on the screen, in letters of eight pixels or more."""
        script = """
            const screen = document.getElementById("graph").getBoundingClientRect();
            return [...document.querySelectorAll(arguments[0])].filter((text) => {
              const { left, right, top, bottom, width } = text.getBoundingClientRect();
              const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
              return width > 0 && size >= 8 && left >= screen.left && right <= screen.right &&
                top >= screen.top && bottom <= screen.bottom;
            }).map((text) => text.textContent);"""
        return self.run(script, selector)

    def shoot(self, name):
        if folder := os.environ.get("LEVELWIRE_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")
