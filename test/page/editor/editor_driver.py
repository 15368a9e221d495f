"""Works the editor as a user does: with the mouse and the keyboard, and by what the page says."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

ROOT = Path(__file__).resolve().parents[3]
SAMPLES = ROOT / "samples"


def eventually(look, seconds=30):
    """The first true result of `look`."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if found := look():
                return found
        except StaleElementReferenceException:
            pass
        assert time.monotonic() < deadline, "it has not happened"
        time.sleep(0.03)


class Server:
    def __init__(self, *arguments):
        command = ["levelwire", "edit", *arguments, "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate()


class Editor:
    def __init__(self, browser, folder):
        self.browser, self.folder, self.server = browser, folder, None

    # Files

    def copy(self, sample, *names):
        for file in (SAMPLES / sample).iterdir():
            if file.is_file() and (not names or file.name in names):
                shutil.copy(file, self.folder)

    def write(self, name, contents):
        text = contents if isinstance(contents, str) else json.dumps(contents)
        (self.folder / name).write_bytes(text.encode())

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def start(self, name=""):
        self.server = Server(self.folder / name)
        self.browser.get(self.server.address)
        self.settle() if name else self.one("nav h2:not(:empty)")

    def close(self):
        self.browser.get("about:blank")
        if self.server:
            self.server.stop()
            self.server = None

    @contextmanager
    def another_tab(self):
        first, address = self.browser.current_window_handle, self.browser.current_url
        self.browser.switch_to.new_window("tab")
        second = self.browser.current_window_handle
        try:
            self.resize(1400, 850)
            self.browser.get(address)
            self.settle()
            yield
        finally:
            self.browser.switch_to.window(second)
            self.browser.close()
            self.browser.switch_to.window(first)

    def open(self, name):
        self.one(f'.files [title="{name}"]').click()
        eventually(lambda: self.browser.title.endswith(name))
        self.settle()

    def create(self, kind, name):
        self.press(f"New {kind}")
        self.keys(name, Keys.ENTER)
        eventually(lambda: name in self.browser.title)
        self.settle()

    def save(self):
        self.shortcut("s")
        eventually(lambda: not self.is_unsaved())

    def saved(self, name):
        self.save()
        return json.loads(self.read(name))

    def is_unsaved(self):
        return self.browser.title.startswith("●")

    def run(self, *arguments):
        done = subprocess.run(
            ["levelwire", *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        return done.stdout

    # Looking

    def all(self, selector, within=None):
        return (within or self.browser).find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, within=None, nth=0):
        return eventually(lambda: self.all(selector, within)[nth:] or None)[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.browser.execute_script(script, selector)

    def settle(self):
        """Waits until the readers have judged what is shown, and that has been drawn."""
        self.one('.problems[aria-busy="false"]')
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def problems(self):
        self.settle()
        return self.texts(".problems button")

    def titles(self, which=""):
        return self.texts(f".box{which} strong")

    def node(self, title, nth=0):
        return self.one(f'.react-flow__node[aria-label="{title}"]', nth=nth)

    def wire_count(self):
        return len(self.all(".react-flow__edge"))

    def values(self):
        return dict(zip(self.texts(".playing dt"), self.texts(".playing dd"), strict=False))

    def has_delivered(self, words):
        return any(words in " ".join(row.split()) for row in self.texts(".log li"))

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def shoot(self, name):
        if folder := os.environ.get("LEVELWIRE_SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/edit_{name}.png")

    # The keyboard

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def shortcut(self, key, *held):
        actions = ActionChains(self.browser)
        for modifier in held or [Keys.CONTROL]:
            actions.key_down(modifier)
        actions.send_keys(key)
        for modifier in held or [Keys.CONTROL]:
            actions.key_up(modifier)
        actions.perform()

    @contextmanager
    def holding(self, key):
        ActionChains(self.browser).key_down(key).perform()
        try:
            self.settle()
            yield
        finally:
            ActionChains(self.browser).key_up(key).perform()

    def labelled(self, label, nth=-1, tags="input, select, textarea", within=None):
        found = eventually(lambda: self.all(f':is({tags})[aria-label="{label}"]', within))
        return found[nth]

    def fill(self, label, text, nth=-1):
        field = self.labelled(label, nth)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text or Keys.BACKSPACE, Keys.TAB)

    def choose(self, label, words, nth=-1):
        eventually(lambda: words in self.options(label, nth))
        Select(self.labelled(label, nth)).select_by_visible_text(words)

    def options(self, label, nth=-1):
        script = "return [...arguments[0].options].map((option) => option.text)"
        return self.browser.execute_script(script, self.labelled(label, nth))

    def pick(self, search):
        """From the palette that has just opened."""
        self.one(".popup")
        self.keys(search, Keys.ENTER)
        eventually(lambda: not self.all(".popup"))

    # The mouse

    def press(self, label, nth=-1, within=None):
        self.labelled(label, nth, "button", within).click()

    def area(self, element):
        """Selenium's own `rect` leaves out the zoom."""
        return self.browser.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", element
        )

    def middle(self, element):
        area = self.area(element)
        return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2

    def spot(self, x, y):
        """A point of the canvas, from its top left corner."""
        corner = self.one(".canvas").rect
        return corner["x"] + x, corner["y"] + y

    def gesture(self, *points, button=MouseButton.LEFT, clicks=1):
        actions = ActionBuilder(self.browser, duration=0)
        mouse = actions.pointer_action
        mouse.move_to_location(*map(round, points[0]))
        for _ in range(clicks):
            mouse.pointer_down(button)
            for x, y in points[1:]:
                mouse.move_to_location(round(x), round(y))
            mouse.pointer_up(button)
        actions.perform()

    def drag(self, start, end, button=MouseButton.LEFT):
        nudge = (start[0] + 3, start[1] + 3)
        halfway = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.gesture(start, nudge, halfway, end, button=button)

    def header(self, title, nth=0):
        return self.middle(self.one("header", self.node(title, nth)))

    def select(self, title, nth=0):
        self.gesture(self.header(title, nth))

    def enter(self, title):
        self.gesture(self.header(title), clicks=2)
        eventually(lambda: self.texts(".trail li")[-1] != "" and title not in self.titles())
        self.settle()

    def go_up(self, crumb):
        self.press(crumb, within=self.one(".trail"))
        self.settle()

    def pin(self, title, side, index=0, nth=0):
        return self.middle(self.one(f'.{side}[data-handleid="{index}"]', self.node(title, nth)))

    def add(self, search, x, y):
        self.gesture(self.spot(x, y), button=MouseButton.RIGHT)
        self.pick(search)

    def extend(self, start, search, x, y):
        """Drops a wire from that pin on nothing, and picks the node for its other end."""
        self.drag(start, self.spot(x, y))
        self.pick(search)

    def wire(self, source, output, target, input_=0):
        self.drag(self.pin(source, "source", output), self.pin(target, "target", input_))
