"""The page of `levelwire view`, in Chromium. LEVELWIRE_SCREENSHOTS may name a folder for pictures."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.by import By

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic disable-background-networking disable-sync"
    flags += " disable-component-update no-first-run window-size=1400,900"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as chrome:
        yield chrome


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def open(self, level, play=None):
        file = self.folder / "page.html"
        steps = ["--play", play.name] if play else []
        command = ["levelwire", "view", level.name, "-o", file, *steps]
        subprocess.run(command, check=True, cwd=level.parent)
        self.browser.get(file.as_uri())

    def open_sample(self, name):
        self.open(SAMPLES / name / f"{name}.level.xml", SAMPLES / name / f"{name}.play")

    def open_text(self, contents, steps):
        (self.folder / "a.level.xml").write_text(f"<level>{contents}</level>")
        (self.folder / "a.play").write_text(steps)
        self.open(self.folder / "a.level.xml", self.folder / "a.play")

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.browser.execute_script(script, selector)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def view(self):
        return self.one("#world").get_dom_attribute("transform")

    def shoot(self, name):
        if folder := os.environ.get("LEVELWIRE_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path)
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


DOOR = """<button name="Left"/><button name="Right"/><door name="Door"/><relay name="Bell"/>
<script>both = @Left.state and @Right.state
@Door::open <- both
@Bell::in <- rise(both)</script>"""
PRESSES = 'emit @Left.state 1\nemit @Right.state 1\nwait 2\nemit @Left.state ""'


def test_stepping_lights_the_path_and_shows_values(page):
    page.open_text(DOOR, PRESSES)
    assert page.texts("#summary") == ["4 components, 2 pipes"]
    page.one("#forward").click()
    assert page.texts(".lit text") == ["state", '"1"']
    page.press(Keys.ARROW_RIGHT)
    assert page.texts(".pill.lit text") == ["both", "and", '"1"', "rise", '"1"']
    assert page.texts("#events .delivery") == ['@Door::open <- "1"', '@Bell::in <- "1"']
    assert len(page.texts(".line.lit")) == 4

    page.press(Keys.ARROW_RIGHT)
    assert page.texts("#waves .current") == ['@Bell.out emits "1"']
    assert page.texts(".pill.earlier text") == ["both", "and", '"1"', "rise", ""]
    page.press(Keys.END)
    assert page.texts("#position") == ["wave 5 of 5 · 2 s"]
    assert page.texts(".stopped text") == ["rise", ""]
    page.press(Keys.HOME)
    assert set(page.texts(".payload")) == {""}


def test_scrubbing_and_playing(page):
    page.open_text(DOOR, PRESSES)
    page.one("#scrubber").click()
    assert page.texts("#position") == ["wave 3 of 5 · 0 s"]
    page.one("#play").click()
    page.browser.implicitly_wait(20)
    assert page.one("#waves .current:last-child").text.endswith('@Left.state emits ""')
    page.browser.implicitly_wait(0)


def test_a_click_shows_the_source(page):
    page.open_text(DOOR, PRESSES)
    page.one(".pill").click()
    assert page.texts("#sources span")[0] == "a.level.xml:2"
    assert page.texts("#sources code")[0] == "<script>both = @Left.state and @Right.state"
    assert page.texts("#sources mark")[0] == "and"
    page.press(Keys.ESCAPE)
    assert not page.one("#inspector").is_displayed()


def test_panning_and_zooming(page):
    page.open_text(DOOR, "")
    views, graph = [page.view()], page.one("#graph")
    ActionChains(page.browser).drag_and_drop_by_offset(page.one(".card"), 80, 40).perform()
    views.append(page.view())
    assert not page.one("#inspector").is_displayed()
    ActionChains(page.browser).scroll_from_origin(ScrollOrigin(graph, 0, 0), 0, 300).perform()
    views.append(page.view())
    page.one("#fit").click()
    assert (len(set(views)), page.view()) == (3, views[0])


def test_light_and_dark(page):
    page.open_sample("keypad")
    page.press(*[Keys.ARROW_RIGHT] * 20, "f")
    colours = []
    for _ in range(2):
        page.one("#theme").click()
        colours.append(page.one("body").value_of_css_property("background-color"))
        page.shoot(f"keypad_{len(colours)}")
    assert colours == ["rgba(18, 21, 28, 1)", "rgba(246, 247, 250, 1)"]


def test_instances_are_frames(page):
    page.open_sample("elevator")
    assert page.texts(".frame-name") == ["Floor1", "Floor2", "Floor3"]
    page.press("/", "floor2/want", Keys.ENTER)
    assert page.texts("#inspected") == ["Floor2/Want (memory)"]
    page.shoot("elevator")


@pytest.mark.parametrize("text", ["</script><b>", '"];', "<!--", "\\N &amp; \\", "/* scripts */"])
def test_names_and_payloads_stay_text(page, text):
    spelt = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    script = quoteattr(f"@{spelt}::{spelt} <- @A.b ~ {spelt}")
    contents = f'<a name="A"/><a name={quoteattr(text)}/><script content={script}/>'
    page.open_text(contents, f"emit @A.b {spelt}")
    page.press(Keys.END)
    assert page.texts(".card .title") == ["A", text]
    assert page.texts("#waves .current") == [f"0 s@A.b emits {spelt}"]
    assert page.texts("b") == []


def test_a_thousand_pipes(page):
    rooms = range(1000)
    parts = "".join(f'<button name="A{n}"/><button name="B{n}"/><door name="Door{n}"/>' for n in rooms)
    pipes = "\n".join(f"@Door{n}::open <- @A{n}.state and @B{n}.state" for n in rooms)
    steps = "\n".join(f"emit @A{n}.state, @B{n}.state" for n in rooms)
    page.open_text(f"{parts}<script>{pipes}</script>", steps)
    assert page.texts("#summary") == ["3,000 components, 1,000 pipes"]
    page.shoot("thousand")
    page.press(Keys.END)
    assert page.texts("#events .delivery") == ['@Door999::open <- "1"']
    assert page.one(".pill.lit").rect["width"] > 30
    assert len(page.texts("#waves li")) < 200
    page.press("/", "@Door77", Keys.ENTER)
    assert page.texts("#matches") == ["1 of 11"]
    assert page.texts("#inspected") == ["Door77 (door)"]
    page.shoot("thousand_near")
