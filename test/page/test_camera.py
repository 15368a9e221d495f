"""Panning, zooming, and what can be read at each zoom."""

import re

import pytest
from driver import DOOR, bottom_of
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin


def test_panning_and_zooming(page):
    page.open_text(DOOR, "")
    views, graph = [page.view()], page.one("#graph")
    page.mouse().drag_and_drop_by_offset(page.one(".card"), 80, 40).perform()
    views.append(page.view())
    assert not page.one("#inspector").is_displayed()
    page.mouse().scroll_from_origin(ScrollOrigin(graph, 0, 0), 0, 300).perform()
    views.append(page.view())
    page.one("#fit").click()
    assert (len(set(views)), page.view()) == (3, views[0])


def test_the_inspector_leaves_the_chosen_node_in_sight(page):
    page.open_text(DOOR, "")
    graph, pill = page.one("#graph"), page.one(".pill")
    down = int(bottom_of(graph) - bottom_of(pill))
    page.mouse().drag_and_drop_by_offset(pill, 0, down).perform()
    pill.click()
    assert graph.rect["y"] < bottom_of(pill) < page.one("#inspector").rect["y"]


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


@pytest.mark.parametrize("sample", ["elevator", "dungeon", "guard"])
def test_a_small_window_has_text_at_every_step(page, sample):
    page.resize(800, 600)
    page.open_sample(sample)
    page.shoot(f"{sample}_small")
    scale = page.scale()
    for _ in range(12):
        assert len(page.readable()) >= 8
        page.press(Keys.ARROW_RIGHT)
    assert page.scale() == scale


def test_fit_lasts_and_still_shows_the_names(page):
    page.resize(800, 600)
    page.open_sample("elevator")
    page.press("f")
    fitted = page.view()
    assert {"Car", "Lift", "Doors", "Floor2"} <= set(page.readable())
    page.press(Keys.ARROW_RIGHT * 12, Keys.ARROW_DOWN, Keys.END)
    assert page.view() == fitted

    page.resize(1400, 900)
    page.wait_until(lambda: page.view() != fitted)
    refitted = page.scale()
    page.press("f")
    assert page.scale() == pytest.approx(refitted, rel=0.01)


def test_a_sheet_keeps_its_zoom_while_another_is_open(page):
    page.open_sample("elevator")
    page.press("f-")
    before = page.view()
    page.double_click(page.card("Floor2"))
    assert "Lamp" in page.readable()
    page.press(Keys.ESCAPE)
    assert page.view() == before


def test_fit_makes_room_for_the_inspector(page):
    page.open_sample("dungeon")
    page.press("f")
    page.click(page.card("Lair"))
    assert max(bottom_of(card) for card in page.all(".card")) < page.one("#inspector").rect["y"]
    fitted = page.view()
    page.press(Keys.ARROW_DOWN * 6)
    assert page.view() == fitted


def test_a_double_click_opens_a_card_that_the_inspector_would_cover(page):
    page.resize(1400, 900)
    page.open_sample("dungeon")
    assert bottom_of(page.one("#graph")) - bottom_of(page.card("Lair")) < 130
    page.double_click(page.card("Lair"))
    assert page.texts("#path .link") == ["Level", "Lair"]
