"""What all three kinds of graph have in common."""

import itertools
import json

import pytest
from editor_driver import eventually
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

STATES = ["Start", "Variables", "Patrol", "Talking", "Aside", "AtWinch"]


@pytest.fixture
def patrol(editor):
    editor.copy("guard")
    editor.start("patrol.asset")
    return editor


def overlap(a, b):
    across = a["x"] < b["x"] + b["width"] and b["x"] < a["x"] + a["width"]
    return across and a["y"] < b["y"] + b["height"] and b["y"] < a["y"] + a["height"]


def test_panning_and_zooming_change_no_file_and_fit_shows_all(patrol):
    before = patrol.area(patrol.node("Patrol"))
    patrol.drag(patrol.spot(100, 600), patrol.spot(160, 640), MouseButton.MIDDLE)
    moved = patrol.area(patrol.node("Patrol"))
    assert (moved["x"] - before["x"], moved["y"] - before["y"]) == pytest.approx((60, 40), abs=1)
    wheel = ScrollOrigin.from_element(patrol.node("Patrol"))
    ActionChains(patrol.browser).scroll_from_origin(wheel, 0, -600).perform()
    eventually(lambda: "AtWinch" not in patrol.titles())
    assert patrol.area(patrol.node("Patrol"))["width"] > before["width"]
    patrol.keys("f")
    eventually(lambda: sorted(patrol.titles()) == sorted(STATES))
    assert not patrol.is_unsaved()


def test_the_right_button_and_space_pan_also_from_a_node(patrol):
    def pans(button):
        x, y = patrol.header("Patrol")
        patrol.drag((x, y), (x + 40, y + 30), button)
        eventually(lambda: patrol.header("Patrol") == pytest.approx((x + 40, y + 30), abs=1.5))
        assert not patrol.all(".popup")
        assert not patrol.is_unsaved()

    pans(MouseButton.RIGHT)
    with patrol.holding(Keys.SPACE):
        pans(MouseButton.LEFT)


def test_a_right_click_opens_the_palette_on_a_wire_and_with_an_unsteady_hand(patrol):
    start, end = patrol.pin("Aside", "source"), patrol.pin("AtWinch", "target")
    on_wire = ((start[0] + end[0]) / 2, start[1])
    for points in [[on_wire], [patrol.spot(100, 500), patrol.spot(102, 501)]]:
        patrol.gesture(*points, button=MouseButton.RIGHT)
        patrol.one(".popup")
        patrol.keys(Keys.ESCAPE)
        eventually(lambda: not patrol.all(".popup"))


def test_an_arrow_key_moves_a_node_and_with_alt_opens_it(patrol):
    patrol.select("Patrol")
    patrol.shortcut(Keys.ARROW_DOWN, Keys.ALT)
    eventually(lambda: patrol.texts(".trail li") == ["Machine", "Patrol"])
    patrol.shortcut(Keys.ARROW_UP, Keys.ALT)
    eventually(lambda: patrol.texts(".trail li") == ["Machine"])
    assert not patrol.is_unsaved()
    patrol.settle()
    patrol.select("Patrol")
    patrol.keys(Keys.ARROW_DOWN)
    assert patrol.saved("patrol.asset")["nodes"][2]["y"] == 65


def test_shift_adds_a_box_and_a_node_that_is_let_go_keeps_its_wires(patrol):
    patrol.select("AtWinch")
    area = patrol.area(patrol.node("Patrol"))
    with patrol.holding(Keys.SHIFT):
        patrol.drag((area["x"] + 20, area["y"] - 30), (area["x"] + 60, area["y"] + 10))
        eventually(lambda: patrol.texts(".selected strong") == ["Patrol", "AtWinch"])
        patrol.select("Patrol")
    patrol.shortcut("x")
    assert [link["to"] for link in patrol.saved("patrol.asset")["links"]] == [3, 4, 3, 5]


def test_a_box_selects_and_the_selection_moves_as_one_change(patrol):
    first, last = patrol.area(patrol.node("Talking")), patrol.area(patrol.node("Aside"))
    patrol.drag((first["x"] + 20, first["y"] - 30), (last["x"] + 20, last["y"] + 10))
    assert patrol.texts(".selected strong") == ["Talking", "Aside"]
    x, y = patrol.header("Aside")
    patrol.drag((x, y), (x, y + 120))
    heights = [node["y"] for node in patrol.saved("patrol.asset")["nodes"]]
    assert heights[3] == heights[4] > 200
    assert heights[2] == heights[5] == 60
    patrol.shortcut("z")
    assert [node["y"] for node in patrol.saved("patrol.asset")["nodes"]][2:] == [60] * 4


def test_pasted_states_bring_their_actions_and_wires_under_new_ids(patrol):
    patrol.select("Patrol")
    talking = patrol.one("header", patrol.node("Talking"))
    ActionChains(patrol.browser).key_down(Keys.SHIFT).click(talking).key_up(Keys.SHIFT).perform()
    patrol.shortcut("c")
    patrol.gesture(patrol.spot(200, 520))
    patrol.shortcut("v")
    eventually(lambda: patrol.texts(".selected strong") == ["Patrol2", "Talking2"])
    graph = patrol.saved("patrol.asset")
    copy, other = graph["nodes"][6:]
    assert [(link["from"], link["to"]) for link in graph["links"][5:]] == [
        (copy["id"], other["id"]),
        (other["id"], copy["id"]),
    ]
    inner = [node["id"] for node in copy["graph"]["nodes"]]
    assert [link["to"] for link in copy["graph"]["links"]] == [*inner[1:], inner[1]]
    assert min(inner) >= 41 and max(inner) < graph["nextNodeId"]

    patrol.enter("Aside")
    patrol.shortcut("v")
    assert patrol.one(".notice").text.startswith("What you have copied does not belong here")
    assert not patrol.is_unsaved()


def test_a_paste_leaves_out_what_a_machine_has_once(patrol):
    patrol.gesture(patrol.spot(20, 400))
    for key in "acv":
        patrol.shortcut(key)
    assert patrol.one(".notice").text.startswith("Of the 6 nodes, 2 cannot be here.")
    graph = patrol.saved("patrol.asset")
    assert (len(graph["nodes"]), len(graph["links"])) == (10, 9)
    assert patrol.titles("[data-problem=error]") == []
    patrol.run("check", "guard.level.xml")


def test_deleting_takes_a_wire_or_a_node_with_its_wires(patrol):
    start, end = patrol.pin("Aside", "source"), patrol.pin("AtWinch", "target")
    patrol.gesture(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
    patrol.keys(Keys.DELETE)
    assert patrol.wire_count() == 4
    patrol.select("Talking")
    patrol.keys(Keys.DELETE)
    graph = patrol.saved("patrol.asset")
    assert [node["id"] for node in graph["nodes"]] == [1, 2, 3, 5, 6]
    assert graph["links"] == [{"from": 1, "fromPin": 0, "to": 3, "toPin": 0}]

    patrol.enter("Patrol")
    patrol.shortcut("a")
    patrol.keys(Keys.DELETE)
    assert patrol.titles() == ["Action Entry"]


def test_undo_goes_back_through_every_change_to_the_bytes_it_began_with(patrol):
    original = patrol.read("patrol.asset")
    changes = [
        lambda: patrol.add("group", 200, 520),
        lambda: patrol.wire("Talking", 0, "Group"),
        lambda: (patrol.select("Talking"), patrol.fill("Name", "Chatting")),
        lambda: patrol.press("Move transition up"),
        lambda: patrol.fill("Variable name", "speed"),
        lambda: patrol.press("Arrange"),
        lambda: (patrol.enter("Aside"), patrol.select("Tween Property"), patrol.keys(Keys.DELETE)),
    ]
    texts = [original]
    for change in changes:
        change()
        patrol.save()
        texts.append(patrol.read("patrol.asset"))
    assert len(set(texts)) == len(texts)
    for text in reversed(texts[:-1]):
        patrol.shortcut("z")
        patrol.save()
        assert patrol.read("patrol.asset") == text
    assert patrol.texts(".trail li") == ["Machine"]
    for _ in changes:
        patrol.shortcut("z", Keys.CONTROL, Keys.SHIFT)
    patrol.save()
    assert patrol.read("patrol.asset") == texts[-1]
    assert patrol.texts(".trail li") == ["Machine", "Aside"]


def test_arranging_parts_nodes_that_lie_on_each_other(editor):
    editor.copy("shrine")
    graph = json.loads(editor.read("shrine.vscript"))
    for node in graph["nodes"]:
        node["position"] = [0, 0]
    editor.write("shrine.vscript", graph)
    editor.start("shrine.vscript")
    editor.press("Arrange")
    editor.press("Fit")
    editor.settle()
    boxes = [editor.area(node) for node in editor.all(".react-flow__node")]
    assert len(boxes) == len(graph["nodes"])
    assert not any(overlap(a, b) for a, b in itertools.combinations(boxes, 2))
    arranged = editor.saved("shrine.vscript")
    across = {node["id"]: node["position"][0] for node in arranged["nodes"]}
    assert all(across[wire["from"][0]] < across[wire["to"][0]] for wire in graph["connections"])
    editor.shoot("arranged")


def test_a_fork_is_laid_out_in_the_order_of_its_pins(editor):
    editor.copy("guard")
    editor.start("talk.json")
    for upper, lower in [("look", "insulted"), ("good", "bluff")]:
        assert editor.header(upper)[1] < editor.header(lower)[1]


def test_the_side_palette_is_searched_and_adds_where_no_node_is(patrol):
    patrol.enter("Patrol")
    assert patrol.texts("nav .palette h3") == ["Flow", "Objects", "Properties"]
    patrol.fill("Search the palette", "branches")
    assert patrol.texts("nav .palette button span") == ["Compare Property"]
    patrol.one("nav .palette button").click()
    added = patrol.node("Compare Property")
    assert not any(
        overlap(patrol.area(added), patrol.area(node))
        for node in patrol.all(".react-flow__node:not(.selected)")
    )
    assert patrol.problems() == ["target: this is missing  "]
    patrol.go_up("Machine")
    assert patrol.titles("[data-problem=error]") == ["Patrol"]
    patrol.shoot("problem")
    patrol.one(".problems button").click()
    eventually(lambda: patrol.texts(".selected strong") == ["Compare Property"])


def test_the_theme_is_kept(patrol):
    def ground():
        return patrol.one("body").value_of_css_property("background-color")

    light = ground()
    patrol.press("Dark")
    dark = ground()
    patrol.browser.refresh()
    patrol.settle()
    assert light != dark == ground()
    patrol.gesture(patrol.spot(300, 480), button=MouseButton.RIGHT)
    patrol.shoot("dark")
    patrol.keys(Keys.ESCAPE)
    patrol.press("Light")
    assert ground() == light


@pytest.mark.parametrize("name", ["patrol.asset", "talk.json", "gate.json", "shrine.vscript"])
def test_every_control_is_within_a_window_of_800_pixels(editor, name):
    editor.copy("guard")
    editor.copy("shrine")
    editor.resize(800, 600)
    editor.start(name)
    editor.press("Step")
    editor.one(".channels")
    editor.settle()
    script = """const controls = ":is(.bar, aside, .rule) :is(button, input, select)";
        return [...document.querySelectorAll(controls)]
        .filter((e) => e.getBoundingClientRect().right > 800 || e.offsetWidth < 12)
        .map((e) => e.ariaLabel)"""
    assert editor.browser.execute_script(script) == []
    assert editor.one("main").rect["width"] > 500
    assert editor.one("main").rect["height"] > 300
    assert name == "gate.json" or editor.area(editor.one(".react-flow__node"))["width"] > 100
    editor.shoot(f"small_{name}")


def test_a_graph_of_a_thousand_nodes_is_drawn_only_where_it_shows(editor):
    flow = {"kind": "Execution"}
    nodes, wires = [], []
    for at in range(1000):
        node = {"id": at + 1, "type": "OnStart", "position": [at % 25 * 260, at // 25 * 120]}
        if at % 25:
            node |= {
                "type": "PrintMessage",
                "inputs": [flow, {"kind": "String", "default": f"{at}"}],
            }
            wires.append({"from": [at, 0], "to": [at + 1, 0]})
        nodes.append(node | {"outputs": [flow]})
    graph = {"format": "spark.vscript", "version": 1, "className": "Big"}
    editor.write("big.vscript", graph | {"nodes": nodes, "connections": wires})
    editor.start("big.vscript")
    assert 10 < len(editor.titles()) < 100
    editor.select("Print Message")
    editor.labelled("Text").send_keys("st")
    eventually(lambda: editor.texts(".selected b") == ['"1st"'])
    editor.fill("Text", "first")
    assert editor.problems() == []
    assert editor.saved("big.vscript")["nodes"][1]["inputs"][1]["default"] == "first"

    editor.press("Fit")
    eventually(lambda: len(editor.titles()) == 1000)
    editor.shoot("thousand")
    editor.gesture(editor.spot(5, 5))
    for key in "acv":
        editor.shortcut(key)
    doubled = editor.saved("big.vscript")
    assert (len(doubled["nodes"]), len(doubled["connections"])) == (2000, 2 * len(wires))
    assert editor.problems() == []
