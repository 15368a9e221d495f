"""Play, with the real runtime behind it."""

import pytest
from editor_driver import eventually


@pytest.fixture
def guard(editor):
    editor.copy("guard")
    return editor


def seconds(editor):
    return float(editor.one("output").text.removesuffix(" s"))


def hail(editor):
    editor.fill("Payload", "@Player")
    editor.press("emit @Approach.entered")


def test_time_passes_only_while_it_plays_or_steps(guard):
    guard.start("patrol.asset")
    guard.enter("Patrol")
    guard.press("Step")
    eventually(lambda: guard.values().get("state") == '"Patrol"')
    for _ in range(3):
        guard.press("Step")
    eventually(lambda: guard.has_delivered('@Guard::x <- "0.05" ×3'))
    assert seconds(guard) == 0.05
    assert guard.titles("[data-live]") == ["Tween Property"]
    assert guard.values()["pace"] == '"4"'

    guard.press("Play")
    eventually(lambda: seconds(guard) > 0.3)
    guard.press("Pause")
    guard.press("Reset")
    eventually(lambda: seconds(guard) == 0)
    assert not guard.has_delivered("@Guard::x")
    guard.press("Stop")
    assert guard.titles("[data-live]") == []
    assert not guard.is_unsaved()


def test_a_saved_edit_reloads_in_place_and_a_broken_one_does_not(guard):
    guard.start("talk.json")
    guard.press("Step")
    guard.press("Step")
    hail(guard)
    eventually(lambda: guard.titles("[data-live]") == ["challenge"])
    guard.select("challenge")
    guard.fill("Text", "Who goes there?")
    assert "Save to reload" in guard.one("footer").text
    assert guard.values()["text"] == '"The gate is shut until morning."'
    guard.save()
    eventually(lambda: guard.values()["text"] == '"Who goes there?"')
    assert seconds(guard) == 0.02

    guard.fill("Only if", "start")
    guard.save()
    eventually(lambda: guard.has_delivered("the old one plays on"))
    assert guard.values()["node"] == '"challenge"'


def test_a_conversation_plays_with_no_level_and_unsaved(editor):
    editor.copy("guard", "talk.json")
    editor.start("talk.json")
    editor.select("good")
    editor.fill("Text", "In you go.")
    editor.press("Conversation")
    editor.press("Begin")
    eventually(lambda: editor.texts(".choices button") == ["I carry a pass.", "Good night, then."])
    for fact in ["hasCrowns:10", "hasItem:pass"]:
        editor.labelled(fact).click()
        eventually(editor.labelled(fact).is_selected)
    assert len(editor.texts(".choices button")) == 3
    editor.press("I carry a pass.")
    eventually(lambda: editor.titles("[data-live]") == ["good"])
    assert editor.texts(".said li") == [
        "Guard: The gate is shut until morning.",
        "\u203a I carry a pass.",
        "Guard: In you go.",
    ]
    editor.shoot("conversation")
    editor.press("Go on")
    eventually(lambda: editor.has_delivered('@Preview.convinced emits "CONVINCED"'))
    assert editor.one(".choices").text == "The conversation has ended."


def test_a_rule_lights_up_as_it_fires(guard):
    guard.start("gate.json")
    guard.press("Step")
    eventually(lambda: guard.values() == {"gate_open": '""'})
    hail(guard)
    eventually(lambda: guard.texts("[data-live] span") == ["hail"])
    guard.shoot("rules_playing")


def test_a_fault_in_play_shows_on_its_node(guard):
    guard.write(
        "patrol.asset", guard.read("patrol.asset").replace('"object": ""', '"object": "Ghost"', 1)
    )
    guard.start("patrol.asset")
    guard.press("Play")
    eventually(lambda: guard.titles("[data-problem=error]") == ["Patrol"])
    assert "Ghost" in guard.problems()[0]
    guard.press("Stop")
    assert guard.problems() == []


def test_the_level_that_uses_the_file_is_chosen(guard):
    guard.copy("shrine")
    guard.start("shrine.vscript")
    levels = ["shrine.level.xml", "guard.level.xml (not used at its start)", "No level: on its own"]
    eventually(lambda: guard.options("Level") == levels)
    guard.press("Step")
    eventually(lambda: list(guard.values().items()) == [("price", "10"), ("offered", "0")])


def test_the_light_and_a_fault_stay_on_their_node_when_others_are_deleted(guard):
    guard.start("patrol.asset")
    guard.press("Step")
    eventually(lambda: guard.titles("[data-live]") == ["Patrol"])
    guard.select("Start")
    guard.press("Delete")
    eventually(lambda: "Start" not in guard.titles())
    assert guard.titles("[data-live]") == ["Patrol"]
    guard.press("Stop")
    guard.press("Revert")
    eventually(lambda: not guard.is_unsaved())

    text = guard.read("patrol.asset").replace('"object": ""', '"object": "Ghost"', 1)
    guard.write("patrol.asset", text.replace("Talking", "Chatting"))
    guard.node("Chatting")
    guard.press("Play")
    eventually(lambda: guard.titles("[data-problem=error]") == ["Patrol"])
    guard.select("Start")
    guard.press("Delete")
    eventually(lambda: "Start" not in guard.titles())
    guard.settle()
    assert guard.titles("[data-problem=error]") == ["Patrol"]


def test_another_component_of_the_file_is_shown_while_it_is_paused(guard):
    machines = "".join(f'<machine name="{name}" file="patrol.asset" owner="E"/>' for name in "AB")
    guard.write("a.level.xml", f'<level><entity name="E"/>{machines}</level>')
    guard.start("patrol.asset")
    guard.choose("Level", "a.level.xml")
    guard.press("Step")
    guard.fill("Payload", "HAILED")
    guard.press("send @A::event")
    eventually(lambda: guard.titles("[data-live]") == ["Talking"])
    guard.choose("Component", "B")
    eventually(lambda: guard.titles("[data-live]") == ["Patrol"])
    assert seconds(guard) == 0


def test_a_conversation_plays_while_a_level_does_that_lacks_it(guard):
    guard.copy("shrine")
    guard.start("talk.json")
    guard.choose("Level", "shrine.level.xml (not used at its start)")
    guard.press("Step")
    guard.one(".channels")
    guard.press("Conversation")
    guard.press("Begin")
    eventually(lambda: guard.texts(".said li") == ["Guard: The gate is shut until morning."])


def test_a_machine_that_is_only_spawned_is_followed_once_it_comes(editor):
    editor.copy("guard", "patrol.asset")
    editor.write(
        "nest.level.xml",
        '<level><prefab name="Wasp"><entity name="Body"/>'
        '<machine name="Mind" file="patrol.asset" owner="Body"/></prefab>'
        '<spawner name="Nest" prefab="Wasp"/></level>',
    )
    editor.start("patrol.asset")
    editor.choose("Level", "nest.level.xml (not used at its start)")
    editor.press("Step")
    editor.press("send @Nest::spawn")
    eventually(lambda: editor.titles("[data-live]") == ["Patrol"])
    editor.press("send @Nest::spawn")
    editor.fill("Payload", "HAILED")
    editor.press("send @Wasp#2/Mind::event")
    editor.choose("Component", "Wasp#2/Mind")
    eventually(lambda: editor.titles("[data-live]") == ["Talking"])
    assert seconds(editor) == 0
