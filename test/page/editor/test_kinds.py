"""What is particular to machines, visual scripts and rules."""

from editor_driver import eventually
from selenium.webdriver import Keys


def test_a_link_stays_with_its_transition(editor):
    editor.copy("guard")
    editor.start("patrol.asset")

    def leaving():
        graph = editor.saved("patrol.asset")
        events = graph["nodes"][3]["values"]["transitions"]
        return {events[link["fromPin"]]: link["to"] for link in graph["links"] if link["from"] == 4}

    editor.select("Talking")
    editor.press("Move transition up")
    assert leaving() == {"DONE": 3, "CONVINCED": 5}
    editor.press("Remove transition", nth=0)
    assert leaving() == {"DONE": 3}

    editor.fill("Variable name", "stride")
    editor.save()
    assert editor.read("patrol.asset").count("stride") == 3


def test_a_group_is_built_with_its_exits_and_plays(editor):
    editor.start()
    editor.create("machine", "m")
    editor.extend(editor.pin("Start", "source"), "group", 300, 90)
    editor.fill("Exit", "won")
    editor.extend(editor.pin("Group", "source"), "state", 600, 90)
    editor.fill("Name", "After")
    editor.press("Remove transition")
    editor.enter("Group")
    editor.extend(editor.pin("Group In", "source"), "state", 330, 100)
    editor.fill("Name", "Inner")
    editor.fill("Event", "GO")
    editor.wire("Inner", 0, "won")
    assert editor.problems() == []

    editor.press("Step")
    eventually(lambda: editor.titles("[data-live]") == ["Inner"])
    editor.shoot("group")
    editor.go_up("Machine")
    assert editor.titles("[data-live]") == ["Group"]
    editor.fill("Payload", "GO")
    editor.press("send @Preview::event")
    eventually(lambda: editor.titles("[data-live]") == ["After"])


def test_a_target_in_a_prefab_is_picked_by_its_own_name(editor):
    editor.copy("guard", "patrol.asset")
    editor.write(
        "a.level.xml",
        '<level><prefab name="Post"><entity name="Body"/><entity name="Lamp" glow="0"/>'
        '<machine name="Mind" file="patrol.asset" owner="Body"/></prefab>'
        '<instance name="North" prefab="Post"/></level>',
    )
    editor.start("patrol.asset")
    editor.enter("Aside")
    editor.select("Tween Property")
    editor.choose("Target", "Lamp")
    editor.choose("Field", "glow")
    assert "Owner (North/Body)" in editor.options("Target")
    action = editor.saved("patrol.asset")["nodes"][4]["graph"]["nodes"][1]
    assert action["values"]["target"] == {"object": "Lamp", "component": "entity", "field": "glow"}


def test_a_target_that_the_level_lacks_is_typed(editor):
    editor.copy("guard")
    editor.start("patrol.asset")
    editor.enter("Aside")
    editor.select("Tween Property")
    editor.choose("Target", "Other…")
    editor.keys("Wasp", Keys.ENTER)
    editor.one('select[aria-label="Target"]')
    assert "Wasp" in editor.options("Target")
    action = editor.saved("patrol.asset")["nodes"][4]["graph"]["nodes"][1]
    assert action["values"]["target"]["object"] == "Wasp"


def test_pins_have_the_colour_of_their_kind_and_refuse_a_wrong_wire(editor):
    editor.start()
    editor.create("visual script", "s")
    editor.add("on update", 30, 30)
    editor.add("branch", 400, 30)
    editor.add("for loop", 400, 250)
    pins = editor.all(".react-flow__handle:not([data-kind=Execution])")
    colours = {
        pin.get_attribute("data-kind"): pin.value_of_css_property("background-color")
        for pin in pins
    }
    assert len(set(colours.values())) == len(colours) == 3

    editor.wire("On Update", 1, "Branch", 1)
    assert editor.one(".notice").text.startswith(
        "That input takes Bool, but the output gives Float"
    )
    editor.wire("On Update", 1, "Branch", 0)
    editor.wire("For Loop", 1, "For Loop", 1)
    assert editor.wire_count() == 0

    editor.wire("On Update", 1, "For Loop", 2)
    editor.wire("On Update", 0, "Branch")
    editor.wire("On Update", 0, "For Loop")
    wires = editor.saved("s.vscript")["connections"]
    assert wires == [{"from": [1, 1], "to": [3, 2]}, {"from": [1, 0], "to": [3, 0]}]

    editor.drag(editor.pin("Branch", "target", 1), editor.spot(200, 450))
    editor.one(".popup")
    assert {"Greater", "Get Key"} < set(editor.texts(".popup button"))
    assert not {"Add", "On Start"} & set(editor.texts(".popup button"))
    editor.shoot("dropped_wire")


def test_nodes_follow_the_declarations_that_they_name(editor):
    editor.start()
    editor.create("visual script", "s")
    editor.press("Add variable")
    editor.fill("Variable name", "n")
    editor.press("Add function")
    for name in ["first", "n"]:
        editor.press("Add parameter")
        editor.fill("Parameter name", name)
    editor.choose("Returns", "Float")
    editor.add("on start", 30, 30)
    editor.extend(editor.pin("On Start", "source"), "call my", 400, 70)
    editor.extend(editor.pin("Call myFunction", "target", 2), "get n", 250, 250)
    editor.enter("Call myFunction")
    editor.add("return", 400, 30)
    editor.extend(editor.pin("Return Value", "target", 1), "get n", 250, 250)

    editor.fill("Variable name", "count")
    editor.fill("Function name", "twice")
    editor.press("Remove parameter", nth=0)
    assert editor.problems() == []
    editor.press("AngelScript")
    code = editor.one(".code").text
    assert "twice(count);" in code
    assert "float twice(float n) {\n        return n;" in code

    editor.press("Inspector")
    editor.choose("Variable type", "String")
    editor.fill("First value", 'say "hi"')
    assert editor.problems() == []
    script = editor.saved("s.vscript")
    assert script["variables"] == [{"name": "count", "type": "String", "default": '"say \\"hi\\""'}]
    assert script["connections"] == [{"from": [1, 0], "to": [2, 0]}]


def test_conditions_nest_and_an_error_shows_on_its_own(editor):
    editor.copy("guard")
    editor.start("gate.json")
    editor.press("Add condition")
    editor.pick("any")
    for kind in ["variable", "property"]:
        editor.press("Add condition", nth=0)
        editor.pick(kind)
    editor.fill("Variable", "alarm")
    editor.fill("Property", "crowns")
    editor.choose("Of", "Player")
    editor.choose("Comparison", ">=")
    editor.fill("Value", "many")
    editor.settle()
    [note] = editor.all(".note")
    assert note.text.startswith("value: only numbers can be ordered")
    assert editor.all('.nested[aria-label="Any of"] .note') == [note]
    editor.shoot("conditions")
    editor.fill("Value", "2.5")
    editor.press("Move condition up", within=editor.one('[aria-label="Any of"]'))
    assert editor.saved("gate.json")["rules"][0]["conditions"][1] == {
        "any": [
            {"property": "crowns", "of": "Player", "is": ">=", "value": 2.5},
            {"variable": "alarm", "is": "==", "value": 0},
        ]
    }


def test_rules_are_copied_reordered_and_deleted(editor):
    editor.copy("guard")
    editor.start("gate.json")
    editor.one(".rule-list button").click()
    editor.shortcut("c")
    editor.shortcut("v")
    editor.press("Move rule down")
    assert editor.texts(".rule-list span") == ["hail", "raise", "hail2"]
    editor.one(".rule-list button").click()
    editor.keys(Keys.DELETE)
    assert [rule["name"] for rule in editor.saved("gate.json")["rules"]] == ["raise", "hail2"]


def test_a_new_trigger_drops_a_parameter_that_means_nothing_to_it(editor):
    editor.copy("guard")
    editor.start("gate.json")
    editor.one(".rule-list button", nth=1).click()
    editor.choose("Trigger", "On Key Press")
    assert editor.saved("gate.json")["rules"][1]["triggerParam"] == "AtWinch"
    editor.choose("Trigger", "On Timer")
    assert editor.problems() == []


def test_nodes_that_are_pasted_into_a_function_fit_it(editor):
    editor.start()
    editor.create("visual script", "s")
    editor.press("Add variable")
    editor.fill("Variable name", "n")
    editor.press("Add function")
    editor.press("Add parameter")
    editor.fill("Parameter name", "n")
    editor.choose("Parameter type", "String")
    editor.add("on update", 30, 30)
    editor.extend(editor.pin("On Update", "source"), "set n", 400, 70)
    editor.extend(editor.pin("Set n", "target", 1), "add", 250, 250)
    for key in "ac":
        editor.shortcut(key)
    editor.press("Open myFunction")
    editor.gesture(editor.spot(50, 50))
    editor.shortcut("v")
    eventually(lambda: editor.titles() == ["Set n", "Add"])
    editor.settle()
    assert editor.texts(".problems [data-problem=error]") == []

    editor.press("Remove function")
    editor.press("Undo")
    assert editor.texts(".trail li") == ["s", "myFunction"]
    editor.press("Redo")
    assert editor.texts(".trail li") == ["s"]
