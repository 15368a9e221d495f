"""What the picture shows at each wave."""

from xml.sax.saxutils import quoteattr

import pytest
from driver import DOOR, PRESSES
from selenium.webdriver import Keys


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
    assert page.current() == '@Bell.out emits "1"'
    assert page.texts(".pill.earlier text") == ["both", "and", '"1"', "rise", ""]
    page.press(Keys.END)
    assert page.texts("#position") == ["wave 5 of 5 · 2 s"]
    assert page.texts(".stopped text") == ["rise", ""]
    page.press(Keys.HOME)
    assert set(page.texts(".payload")) == {""}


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
    assert page.texts("#rows .current") == ["@Fuse is made1 s"]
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


@pytest.mark.parametrize("text", ["</script><b>", '"];', "<!--", "\\N &amp; \\", "/* scripts */"])
def test_names_and_payloads_stay_text(page, text):
    spelt = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    script = quoteattr(f"@{spelt}::{spelt} <- @A.b ~ {spelt}")
    contents = f'<a name="A"/><a name={quoteattr(text)}/><script content={script}/>'
    page.open_text(contents, f"emit @A.b {spelt}")
    page.press(Keys.END)
    assert page.texts(".card .title") == ["A", text]
    assert page.current() == f"@A.b emits {spelt}"
    assert page.rows(".step")[1] == f"emit @A.b {spelt}"
    page.find(f"@{spelt}")
    assert page.texts("#inspected") == [f"{text} (a)"]
    assert page.texts("b") == []


def test_a_long_value_can_be_read_whole(page):
    speech = " ".join(f"word{n}" for n in range(300))
    script = '<script>@Sign::text <- @Bard.line ~ "!"</script>'
    page.open_text('<bard name="Bard"/><sign name="Sign"/>' + script, f'emit @Bard.line "{speech}"')
    page.press(Keys.END)
    assert page.values_of("Sign")[0].endswith("…")
    page.click(page.card("Sign"))
    assert page.facts() == {"::text": f'"{speech}!"'}
    assert page.one("#facts dd").rect["width"] < page.one("#inspector").rect["width"]
    page.click(page.one(".pill"))
    assert page.facts() == {"value": f'"{speech}!"'}
    page.click(page.one("#events li"))
    assert page.texts("#events .whole") == [f'"{speech}"']
