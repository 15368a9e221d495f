"""Folded instances and slices, and the insides of machines and groups."""

from driver import DOOR, bottom_of
from selenium.webdriver import Keys

CELL = """<prefab name="Cell"><input name="open"/><output name="free"/><gate name="Bars"/>
<script>@Bars::lift <- rise($THIS$.open); $THIS$::free <- @Bars.up; @Bell::ring <- @Bars.up</script>
</prefab><bell name="Bell"/><lever name="Lever"/>"""


def open_card(page, name):
    page.find(name)
    page.press(Keys.ENTER)


def test_an_instance_is_folded_until_it_is_opened(page):
    script = "<script>@A::open <- @Lever.on</script>"
    page.open_text(CELL + '<instance name="A" prefab="Cell"/>' + script, 'emit @"A/Bars".up')
    assert page.texts(".card .title") == ["Bell", "Lever", "A"]
    assert page.all(".pill") == []
    # The instance's own wire to the bell starts at the part that it reads.
    page.press(Keys.ARROW_RIGHT)
    assert page.values_of("A") == ['Bars.up"1"']
    assert len(page.all(".line.lit")) == 1
    assert page.texts("#places .link") == ["A"]

    page.double_click(page.card("A"))
    assert page.texts("#path .link") == ["Level", "A"]
    assert page.texts(".card:not(.outside) .title") == ["Bars"]
    assert sorted(page.texts(".outside .title")) == ["A", "A", "Bell"]
    assert len(page.all(".line.lit")) == 2
    page.press(Keys.ESCAPE)
    assert page.texts("#path .link") == ["Level"]
    page.click(page.one(".opener"))
    assert page.texts("#path .link") == ["Level", "A"]


def test_the_instances_of_a_prefab_share_one_layout(page):
    cells = "".join(f'<instance name="Cell{n}" prefab="Cell"/>' for n in range(100, 300))
    page.open_text(CELL + cells, "")
    assert (len(page.data("sheets")), len(page.data("layouts"))) == (201, 2)


def test_the_dungeon_opens_whole_and_readable(page):
    page.resize(1400, 900)
    page.open_sample("dungeon")
    page.shoot("dungeon")
    names = "P1 P2 Party Hall Cistern Lair Hud Shared Checkpoint Autosave Shot"
    slices = ["cistern.slice.xml", "hall.slice.xml", "lair.slice.xml"]
    assert page.texts(".card .title") == page.readable(".card .title") == names.split() + slices
    assert page.texts(".absent .title") == ["cistern.slice.xml", "lair.slice.xml"]

    page.go_to('@"Works/Torch2/Flame".ignited')
    assert page.texts(".card.lit .title") == ["cistern.slice.xml"]
    page.click(page.with_text("#places .link", "Works/Torch2"))
    assert page.texts("#path .link") == ["Level", "cistern.slice.xml", "Works", "Torch2"]
    assert "ignited@P1" in page.values_of("Flame")
    page.click(page.with_text("#path .link", "Works"))
    assert page.texts(".card.lit .title") == ["Torch2"]


def test_around_an_instance_opens_at_its_sheet(page):
    page.open_sample("elevator", "--around", "Floor2")
    assert page.texts("#path .link") == ["Level", "Floor2"]


def test_a_wire_that_closes_a_loop_points_at_its_input(page):
    script = "<script>@B::in <- @A.x; @B::also <- @A.y; @A::in <- @B.x</script>"
    page.open_text('<b name="B"/><a name="A"/>' + script, "")
    assert page.card("A").rect["x"] < page.card("B").rect["x"]
    arrow, card = page.all(".line .arrow")[2].rect, page.all(".card .body")[1].rect
    assert abs(arrow["x"] + arrow["width"] - card["x"]) < 5


def test_an_inline_machine_shows_its_rules_and_its_state(page):
    prefab = """<prefab name="Safe"><param name="RULES"/>
        <machine name="Lock" rules="$RULES$"/></prefab>"""
    steps = 'save a.save\nsend @"S/Lock"::event 451\nrestore a.save'
    page.open_text(
        prefab + '<instance name="S" prefab="Safe" RULES="locked 451 open; * reset locked"/>', steps
    )
    page.find("S/Lock")
    assert page.texts(".chosen .kind") == ["machine · locked"]
    page.one("#open").click()
    assert sorted(page.texts(".state .title")) == ["any state", "locked", "open", "start"]
    assert page.texts(".transition text") == ["451", "reset", ""]
    for state in ["locked", "open", "locked"]:
        page.press(Keys.ARROW_DOWN)
        assert page.texts(".active .title") == [state]


def test_a_machine_from_a_file_shows_its_actions(page):
    page.open_sample("guard")
    open_card(page, "Patrol")
    page.go_to('@Patrol.state emits "Aside"')
    assert page.texts(".active text") == ["Aside", "1. tween owner.position to 6, 2 in 1 s"]


def test_a_group_shows_its_members_at_each_step(page):
    (page.folder / "b.xml").write_text('<level><lamp name="Lamp3"/></level>')
    parts = (
        '<group name="All" members="Lamp*"/><lamp name="Lamp1"/><lamp name="Lamp2"/><a name="A"/>'
    )
    members_after = {
        "send @All::join @A": ["Lamp1", "Lamp2", "A"],
        "save a.save": ["Lamp1", "Lamp2", "A"],
        "destroy @Lamp1": ["Lamp2", "A"],
        "load b.xml": ["Lamp2", "A", "Lamp3"],
        "stream_out b.xml": ["Lamp2", "A", "Lamp3"],
        "send @All::leave @Lamp2": ["A", "Lamp3"],
        "restore a.save": ["Lamp1", "Lamp2", "A"],
    }
    page.open_text(parts, "\n".join(members_after))
    page.click(page.card("All"))
    assert page.texts(".chosen .kind") == ["group · 2 members"]
    assert page.texts(".member .title") == ["Lamp1", "Lamp2"]
    for members in members_after.values():
        page.press(Keys.ARROW_DOWN)
        assert sorted(page.texts(".members .link")) == sorted(members)
    page.click(page.with_text(".members .link", "A"))
    assert page.texts("#inspected") == ["A (a)"]


def test_a_group_in_a_slice_has_its_members_from_the_first_wave(page):
    page.open_sample("dungeon")
    page.go_to('@"Works/Depth".value is "6"')
    page.find("@Sunken")
    assert page.texts(".members .link") == ["SunkLocket", "SunkPurse"]


def test_cards_with_no_wires_stand_in_rows_below_the_rest(page):
    page.open_text("".join(f'<wall name="Wall{n}"/>' for n in range(8)) + DOOR, "")
    cards = {card.text.split()[0]: card for card in page.all(".card")}
    walls = [cards.pop(f"Wall{n}").rect for n in range(8)]
    assert min(wall["y"] for wall in walls) > max(map(bottom_of, cards.values()))
    assert len({round(wall["y"]) for wall in walls}) == 2
    assert len({round(wall["x"]) for wall in walls}) == 6
