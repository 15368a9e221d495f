"""Levels of a thousand pipes, and the limits of the page."""

import random

import pytest
from driver import bottom_of
from selenium.webdriver import Keys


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
    assert len(page.texts("#rows li")) < 200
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
    gaps = page.run("""
        return [...document.querySelectorAll(".card")].slice(1).map(({ item }) => {
          const tip = item.wires[0].element.querySelector(".arrow").points[0];
          return Math.abs(tip.x - item.bounds.x);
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


@pytest.mark.parametrize(("transitions", "has_chart"), [(300, True), (301, False)])
def test_a_machine_with_too_many_transitions_has_no_chart(page, transitions, has_chart):
    # The arrow from the start is one of them.
    rules = "; ".join(f"s{n} next s{n + 1}" for n in range(transitions - 1))
    page.open_text(f'<machine name="M" rules="{rules}"/>', "")
    page.click(page.card("M"))
    assert page.one("#open").is_displayed() == has_chart
    assert ("states" not in page.facts()) == has_chart


def test_payloads_are_shortened_once_they_have_filled_their_room(page):
    steps = "\n".join(f'emit @A.b "{n} {"x" * 50_000}"' for n in range(325))
    page.open_text('<a name="A"/>', steps)
    lengths = page.run(
        "return JSON.parse(document.getElementById('data').textContent).values.map((v) => v.length)"
    )
    assert min(lengths[:320]) > 50_000
    assert lengths[320:] == [201] * 5
