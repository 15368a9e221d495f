"""The page of `levelwire view`, in Chromium. LEVELWIRE_SCREENSHOTS may name a folder for shots."""

import os
import random
import re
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
        subprocess.run(command, check=True, timeout=60, cwd=level.parent)
        self.browser.get(file.as_uri())

    def open_sample(self, name):
        self.open(SAMPLES / name / f"{name}.level.xml", SAMPLES / name / f"{name}.play")

    def open_text(self, contents, steps):
        (self.folder / "a.level.xml").write_text(f"<level>{contents}</level>")
        (self.folder / "a.play").write_text(steps)
        self.open(self.folder / "a.level.xml", self.folder / "a.play")

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.browser.execute_script(script, selector)

    def go_to(self, title, skip=0):
        """Steps from the first wave to one whose title has that text."""
        self.press(Keys.HOME)
        waves = self.browser.execute_script(
            "return JSON.parse(document.getElementById('data').textContent).waves"
        )
        found = [number for number, wave in enumerate(waves) if title in wave["title"]]
        self.press(Keys.ARROW_RIGHT * found[skip])

    def values_of(self, name):
        """The values that a card shows, each after its channel."""
        script = """
            const card = [...document.querySelectorAll(".card")]
              .find((each) => each.querySelector(".title").textContent === arguments[0]);
            return [...card.querySelectorAll("g")]
              .filter((row) => row.querySelector(".payload").textContent)
              .map((row) => row.textContent);"""
        return self.browser.execute_script(script, name)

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


def bottom_of(element):
    return element.rect["y"] + element.rect["height"]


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


def test_outputs_that_emit_together_are_one_wave(page):
    page.open_text(DOOR, "emit @Left.state 1, @Right.state 5\nsend @Bell::in 2")
    assert page.texts("#waves li") == [
        "0 sstart-up",
        '0 s@Left.state emits "1", @Right.state emits "5"',
        '@Bell.out emits "1"',
        '0 s@Bell::in <- "2"',
        '@Bell.out emits "2"',
    ]
    page.press(Keys.ARROW_RIGHT)
    assert len(page.texts(".line.lit")) == 5


def test_each_alarm_is_one_wave_with_what_it_emits(page):
    timers = '<timer name="A"/><timer name="B"/><door name="Door"/>'
    script = "<script>@Door::open <- @A.running or @B.running</script>"
    page.open_text(timers + script, "send @A::start 1\nsend @B::start 1\nwait 1")
    late = [title for title in page.texts("#waves li") if title.startswith("1 s")]
    assert late == page.texts("#waves li")[-2:]
    assert late == ["1 sthe time of @A is up", "1 sthe time of @B is up"]


def test_start_up_is_one_wave_with_its_catch_ups(page):
    parts = '<memory name="A" value="1"/><memory name="B" value="2"/><sign name="Sum"/>'
    page.open_text(parts + "<script>@Sum::text <- @A.value + @B.value</script>", "")
    assert page.texts("#waves li") == ["0 sstart-up"]
    assert page.texts("#events .delivery") == ['@Sum::text <- "3"']


def test_a_level_that_is_loaded_again_has_none_of_its_old_values(page):
    page.open_sample("boss")
    first = page.texts(".payload")
    page.go_to("start-up", skip=1)
    page.shoot("boss_again")
    assert page.texts(".payload") == first
    assert page.all(".absent") == []

    page.press(Keys.ARROW_LEFT)
    page.shoot("boss_unloaded")
    assert set(page.texts(".payload")) == {""}
    assert page.all(".absent") == page.all(".card, .pill, .line")


def test_a_destroyed_component_and_its_wires_look_absent(page):
    page.open_sample("boss")
    page.go_to("@Pylon1 is destroyed")
    page.shoot("boss_pylon")
    assert page.texts(".absent .title") == ["Pylon1"]
    assert float(page.one(".card.absent").value_of_css_property("opacity")) < 0.5
    assert (page.values_of("Pylon1"), page.values_of("Pylon2")) == ([], ['glow"1"'])
    page.press(Keys.ARROW_LEFT)
    assert (page.all(".absent"), page.values_of("Pylon1")) == ([], ['glow"1"'])

    page.open_text(DOOR, "destroy @Door")
    page.press(Keys.END, "/", "door", Keys.ENTER)
    assert len(page.all(".line.absent")) == 1
    assert page.texts("#inspected") == ["Door (door)  is not in the scene"]


def test_a_spawned_component_is_absent_until_it_is_made(page):
    page.open_text(DOOR, "wait 1\nspawn timer @Fuse")
    assert page.texts(".absent .title") == ["Fuse"]
    page.press(Keys.END)
    assert page.texts("#waves .current") == ["1 s@Fuse is made"]
    assert page.all(".absent") == []


def test_a_restore_brings_back_the_saved_values_and_components(page):
    parts = '<memory name="M" value="1"/><sign name="Sign"/><rock name="Rock"/>'
    script = "<script>@Sign::text <- @M.value * 10</script>"
    steps = "send @M::set 2\nsave a.save\nsend @M::set 3\ndestroy @Rock\nrestore a.save\nreload"
    page.open_text(parts + script, steps)
    for title in ["restore", "reload"]:
        page.go_to(title)
        assert (page.values_of("M"), page.values_of("Sign")) == (['value"2"'], [])
        assert page.texts(".pill .payload") == ['"20"']
        assert page.all(".absent") == []


def test_only_lit_lines_are_drawn_above_the_cards(page):
    page.open_text(DOOR, PRESSES)
    for lit in [1, 4, 0]:
        page.press(Keys.ARROW_RIGHT)
        assert len(page.all(".line.lit")) == lit
        assert page.all("#world > :last-child > *") == page.all(".line.lit")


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
    assert len(page.all(".line.near")) == 4
    page.press(Keys.ESCAPE)
    assert not page.one("#inspector").is_displayed()
    assert page.all(".line.near") == []


def test_the_inspector_leaves_the_chosen_node_in_sight(page):
    page.open_text(DOOR, "")
    graph, pill = page.one("#graph"), page.one(".pill")
    down = int(bottom_of(graph) - bottom_of(pill))
    ActionChains(page.browser).drag_and_drop_by_offset(pill, 0, down).perform()
    pill.click()
    assert graph.rect["y"] < bottom_of(pill) < page.one("#inspector").rect["y"]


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


def test_cards_with_no_wires_stand_in_rows_below_the_rest(page):
    page.open_text("".join(f'<wall name="Wall{n}"/>' for n in range(8)) + DOOR, "")
    cards = {card.text.split()[0]: card for card in page.all(".card")}
    walls = [cards.pop(f"Wall{n}").rect for n in range(8)]
    assert min(wall["y"] for wall in walls) > max(map(bottom_of, cards.values()))
    assert len({round(wall["y"]) for wall in walls}) == 2
    assert len({round(wall["x"]) for wall in walls}) == 6


def test_from_afar_cards_and_lines_stand_out(page):
    page.open_text(DOOR, "")
    page.press("-" * 10)

    def brightness(selector, name):
        return sum(map(int, re.findall(r"\d+", page.one(selector).value_of_css_property(name))[:3]))

    for _ in ["dark", "light"]:
        page.one("#theme").click()
        canvas = brightness("body", "background-color")
        for part in [(".head", "fill"), (".pill .body", "fill"), (".wire", "stroke")]:
            assert abs(brightness(*part) - canvas) > 200
    assert page.one(".wire").value_of_css_property("vector-effect") == "non-scaling-stroke"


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
    parts = "".join(
        f'<button name="A{n}"/><button name="B{n}"/><door name="Door{n}"/>' for n in rooms
    )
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


def open_connected(page, sources_of):
    parts = "".join(f'<part name="P{n}"/>' for n in range(1001))
    pipes = ["@P{}::in <- @P{}.a + @P{}.b".format(n, *sources_of(n)) for n in range(1, 1001)]
    page.open_text(parts + "<script>" + "\n".join(pipes) + "</script>", "emit @P0.a 1, @P0.b 2")
    assert page.texts("#summary") == ["1,001 components, 1,000 pipes"]


def test_the_far_end_of_a_long_chain_is_joined_up(page):
    open_connected(page, lambda n: (n - 1, n - 1))
    gaps = page.browser.execute_script("""
        return [...document.querySelectorAll(".card")].slice(1).map(({ item }) => {
          const tip = item.lines[0].querySelector(".arrow").points[0];
          return Math.abs(tip.x - item.box.x);
        });""")
    assert max(gaps) < 3


def test_a_wave_through_a_whole_hub_shows_the_hub(page):
    open_connected(page, lambda _: (0, 0))
    page.press(Keys.END)
    hub, graph = page.one(".card"), page.one("#graph")
    assert hub.rect["width"] > 60
    assert graph.rect["y"] < bottom_of(hub) < bottom_of(graph)


def test_a_tangled_mesh(page):
    dice = random.Random(1)
    open_connected(page, lambda _: dice.sample(range(1001), 2))
    page.shoot("mesh")
    page.press("/", "@P777", Keys.ENTER)
    assert page.texts("#inspected") == ["P777 (part)"]
    assert page.one(".chosen").rect["width"] > 60
