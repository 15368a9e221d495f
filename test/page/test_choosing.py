"""Clicks, the search, and what a reload keeps."""

from driver import DOOR, PRESSES
from selenium.webdriver import Keys


def test_a_click_shows_the_source(page):
    page.open_text(DOOR, PRESSES)
    page.one(".pill").click()
    assert page.texts("#sources dt")[0] == "a.level.xml:2"
    assert page.texts("#sources code")[0] == "<script>both = @Left.state and @Right.state"
    assert page.texts("#sources mark")[0] == "and"
    assert len(page.all(".line.near")) == 4
    page.press(Keys.ESCAPE)
    assert not page.one("#inspector").is_displayed()
    assert page.all(".line.near") == []


def test_a_click_on_a_delivery_singles_out_its_wire_and_its_line(page):
    script = "<script>\n@Door::open <- @A.state\n@Door::open <- @B.state\n</script>"
    page.open_text('<a name="A"/><a name="B"/><door name="Door"/>' + script, "emit @B.state")
    page.press(Keys.END)
    page.click(page.one("#events .delivery"))
    assert page.all(".chosen") == page.all(".line.lit") != []
    assert page.texts("#sources dt") == ["a.level.xml:3"]
    assert page.texts("#sources mark") == ["@Door::open <- @B.state"]


def test_a_computed_pipe_lights_only_the_wire_that_it_takes(page):
    script = "<script>(@A.who)::hit <- @A.who</script>"
    parts = '<a name="A"/><orc name="X"/><orc name="Y"/>'
    page.open_text(parts + script, "emit @A.who @X\nemit @A.who @Y")
    page.press(Keys.END)
    page.click(page.one("#events .delivery"))
    assert len(page.all(".computed")) == 2
    assert page.all(".computed.lit") == page.all(".chosen")
    assert page.run("return arguments[0].item.target.things[0].name", page.one(".chosen")) == "Y"


def test_a_click_on_a_delivery_opens_the_instance_that_it_is_in(page):
    page.open_sample("elevator")
    page.go_to('@"Floor2/Want".value emits "1"')
    page.click(page.with_text("#events li", '@"Floor2/Lamp"::on <- "1"'))
    assert page.texts("#path .link") == ["Level", "Floor2"]
    assert page.texts("#sources mark") == ["@Lamp::on <- @Want.value"]
    assert len(page.all(".line.chosen.lit")) == 1


def test_a_lit_wire_can_be_hit_from_beside_it_at_any_zoom(page):
    page.open_text(DOOR, PRESSES)
    page.press(Keys.ARROW_RIGHT)
    middle = """const wire = document.querySelector(".lit .wire");
        const point = wire.getPointAtLength(wire.getTotalLength() / 2);
        const { x, y } = point.matrixTransform(wire.getScreenCTM());
        return [x, y];"""
    for zoom in ["", "----"]:
        page.press(Keys.ESCAPE, zoom)
        x, y = page.run(middle)
        page.click_at(x, y - 7)
        assert page.all(".chosen") == page.all(".line.lit") != []


def test_search_finds_each_spelling_inside_folded_instances(page):
    page.open_sample("elevator")
    page.press("/", "lamp")
    assert page.texts(".found .title") == ["Floor1", "Floor2", "Floor3"]
    page.press(Keys.ESCAPE)
    for spelling in [
        "floor2/lamp",
        '@"Floor2/Lamp"',
        '"Floor2/Lamp"',
        '@"Floor2/La',
        '@"Floor2/Lamp"::on',
        '@"Floor2/Lamp"::on <- "1"',
        "Floor2/Lamp (light)",
    ]:
        page.find(spelling)
        assert page.texts("#matches, #inspected") == ["1 of 1", "Floor2/Lamp (light)"]
        assert page.readable(".chosen .title") == ["Lamp"]
    page.find('@Lift.state == "moving"')
    assert page.texts("#inspected") == ['@Lift.state == "moving"']


def test_search_finds_a_quoted_channel(page):
    page.open_sample("guard")
    page.find('@Talk::"hasItem:pass"')
    assert page.texts("#matches, #inspected") == ["1 of 1", "Talk (dialogue)"]


def test_light_and_dark(page):
    page.open_sample("keypad")
    page.press(*[Keys.ARROW_RIGHT] * 20, "f")
    colours = []
    for _ in range(2):
        page.one("#theme").click()
        colours.append(page.one("body").value_of_css_property("background-color"))
        page.shoot(f"keypad_{len(colours)}")
    assert colours == ["rgba(18, 21, 28, 1)", "rgba(246, 247, 250, 1)"]


def test_a_reload_keeps_the_wave_the_sheet_the_choice_and_the_theme(page):
    def whereabouts():
        colour = page.one("body").value_of_css_property("background-color")
        return colour, page.current(), page.texts("#position, #path, #inspected, .lit text")

    page.open_sample("elevator")
    page.go_to('@"Floor2/Want".value emits "1"')
    page.find("Floor2/Lamp")
    page.one("#theme").click()
    for key, field in [("f", "theme=dark"), (Keys.ARROW_DOWN, "step=")]:
        page.press(key)
        before = whereabouts()
        page.wait_until(lambda field=field: field in page.browser.current_url)
        page.browser.refresh()
        assert whereabouts() == before


def test_an_address_that_no_longer_fits_opens_at_the_start(page):
    page.open_text(DOOR, PRESSES)
    page.press(Keys.END)
    page.run("location.hash = 'wave=99&in=box0&chosen=x&theme=pink'")
    page.wait_until(lambda: page.current() == "start-up")
    assert len(page.all(".card")) == 4
