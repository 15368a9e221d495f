"""Play. walk_through.py does it in the real window."""

import subprocess

import bpy
import pytest

from studio import add, collection, connect, findings, instance, module

playing = module("editor.playing")


@pytest.fixture(autouse=True)
def stopped():
    yield
    playing.forget()


def play():
    assert bpy.ops.levelwire.play() == {"FINISHED"}
    bpy.ops.levelwire.pause()
    return playing.running()


def fire(name, output):
    bpy.ops.levelwire.deliver(verb="emit", component=name, channel=output)


def wait(seconds):
    playing.act(bpy.context, lambda session: session.tick(round(seconds * 60)))


def follow_edits(session):
    """As the timer does once the scene has been left alone."""
    bpy.context.view_layer.update()
    playing.act(bpy.context, lambda _: session.load(bpy.context))


def shown(name):
    return bpy.data.objects[name].evaluated_get(bpy.context.evaluated_depsgraph_get()).matrix_world


def run(steps):
    playing.act(bpy.context, lambda session: session.play(steps))


def lift():
    button, platform = add("Button", "button", at=(1, 0, 0)), add("Lift", "entity", at=(0, 5, 0))
    add("Rail", at=(0, 0, 1)).parent = platform
    return connect(button, "pushed", platform, "y", sends="TEXT", value="3", delay=1)


def test_an_entity_moves_with_its_scenery_and_stop_puts_it_back(studio):
    lift()
    session = play()
    fire("Button", "pushed")
    wait(0.9)
    assert (shown("Lift").translation.z, session.lit) == (0, {})
    wait(0.2)
    assert tuple(shown("Lift").translation) == (0, 5, 3)
    assert tuple(shown("Rail").translation) == (0, 5, 4)
    [link] = session.wiring.links
    assert list(session.lit) == [(link.end.name, link.input, link.place)]
    wait(1)
    assert session.lit == {}
    bpy.ops.levelwire.stop()
    assert (shown("Lift").translation.z, shown("Rail").translation.z) == (0, 1)


def test_a_file_that_is_saved_during_play_has_no_trace_of_it(studio):
    lift()
    add("Crate", "crate")
    studio.save()
    studio.export()
    before = studio.level.read_bytes()
    files = set(studio.folder.iterdir())
    session = play()
    fire("Button", "pushed")
    session.play("destroy @Crate")
    wait(2)
    assert (shown("Lift").translation.z, shown("Crate").to_scale().length) == (3, 0)
    assert set(studio.folder.iterdir()) == files
    studio.export()
    assert studio.level.read_bytes() == before
    studio.reopen()
    assert playing.running() is None
    assert (shown("Lift").translation.z, tuple(shown("Crate").to_scale())) == (0, (1, 1, 1))
    studio.export()
    assert studio.level.read_bytes() == before


def test_a_part_moves_and_goes_in_its_own_instance_alone(studio):
    kit = collection("Cell")
    add("Bars", "entity", into=kit, data=bpy.data.meshes.new("Bars"))
    add("Wall", into=kit, at=(1, 0, 0), data=bpy.data.meshes.new("Wall"))
    instance("North", kit, at=(0, 10, 0))
    instance("South", kit)
    session = play()

    def proxies(step):
        playing.act(bpy.context, lambda _: session.play(step))
        return {it.part.name: tuple(it.matrix.translation) for it in session.poses.proxies}

    assert proxies('send @"North/Bars"::y 2') == {"Bars": (0, 10, 2), "Wall": (1, 10, 0)}
    assert (shown("North").to_scale().x, shown("South").to_scale().x) == (0, 1)
    assert proxies('destroy @"North/Bars"') == {"Wall": (1, 10, 0)}
    assert proxies("reset @North") == {}
    assert shown("North").to_scale().x == 1


def test_an_instance_of_scenery_moves_with_its_parent(studio):
    model, kit = collection("Model"), collection("Cell")
    add("Mesh", into=model, data=bpy.data.meshes.new("Mesh"))
    instance("Lamp", model).parent = add("Lift", "entity")
    instance("Knob", model, into=kit).parent = add("Bars", "entity", into=kit)
    instance("North", kit)
    session = play()
    run('send @Lift::y 3\nsend @"North/Bars"::y 2')
    assert shown("Lamp").translation.z == 3
    assert [proxy.matrix.translation.z for proxy in session.poses.proxies] == [2]


def test_what_blender_evaluates_anew_does_not_follow_a_moved_parent_twice(studio):
    platform = add("Lift", "entity")
    rail, lamp = add("Rail"), add("Lamp", "lamp")
    rail.parent = lamp.parent = platform
    rail.constraints.new("LIMIT_SCALE")
    play()
    run("send @Lift::y 3")
    for thing in (rail, lamp):
        thing.location.x = 1
    wait(0.1)
    assert [tuple(shown(name).translation) for name in ("Rail", "Lamp")] == [(1, 0, 3), (1, 0, 0)]
    assert [thing.matrix_world.translation.z for thing in (rail, lamp)] == [0, 0]


def test_a_preset_is_drawn_where_its_body_is(studio):
    for name in ["Door", "Enemy", "HealthPickup", "KeyItem"]:
        thing = add(name, "instance", at=(50000.123, 2, 3), prefab=name)
        thing.rotation_euler, thing.scale = (0.3, 0.2, 1), (2, 1, 3)
    session = play()
    assert session.poses.offsets == {}
    run('send @"Door/Body"::y 5')
    assert shown("Door").translation.z == pytest.approx(5)


def test_a_tick_looks_only_at_what_has_changed(studio, monkeypatch):
    for name in "ABC":
        add(name, "entity")
    play()
    run("destroy @A\nsend @B::y 1")
    posing, found = module("editor.posing"), []
    find = posing.find
    monkeypatch.setattr(posing, "find", lambda at, key: found.append(key.name) or find(at, key))
    wait(1)
    run("send @C::y 1")
    run("send @C::y 0")
    assert found == ["C", "C"]
    assert [shown(name).translation.z for name in "BC"] == [1, 0]


def test_a_pickup_that_is_taken_is_hidden(studio):
    bpy.ops.levelwire.add_component(kind="KeyItem")
    play()
    bpy.ops.levelwire.deliver(verb="send", component="KeyItem", channel="touch")
    assert shown("KeyItem").to_scale().x == 0


def test_an_edit_reloads_in_place_and_a_broken_one_does_not(studio):
    count = add("Count", "memory", value="0")
    made = connect(add("Button", "button"), "pushed", count, "add")
    session = play()
    fire("Button", "pushed")
    made.sends, made.value = "TEXT", "10"
    follow_edits(session)
    fire("Button", "pushed")
    assert session.runtime.components["Count"].states == {"value": '"11"'}

    clock = add("Clock", "timer", duration="soon")
    made.value = "500"
    follow_edits(session)
    assert findings()[0].startswith('object "Clock": `duration` must be a number')
    fire("Button", "pushed")
    assert session.runtime.components["Count"].states == {"value": '"21"'}
    clock["duration"] = 2
    follow_edits(session)
    assert findings() == []


def test_why_names_the_connection(studio):
    lift()
    play()
    explanation = module("editor.play_controls").explanation
    bpy.ops.levelwire.why(component="Lift", channel="y")
    assert "@Button.pushed" in "\n".join(explanation)
    fire("Button", "pushed")
    wait(1)
    bpy.ops.levelwire.why(component="Lift", channel="y")
    assert explanation[0] == '@Lift::y received "3"   (1 s, object "Button", connection 1)'


def test_what_was_played_is_kept_as_a_test(studio):
    made = lift()
    studio.export()
    play()
    bpy.ops.levelwire.step()
    fire("Button", "pushed")
    wait(0.5)
    wait(0.5)
    bpy.ops.levelwire.stop()
    bpy.ops.levelwire.keep_playthrough(filepath=str(studio.folder / "scene.take1"))
    assert (studio.folder / "scene.take1.play").read_text().splitlines()[1:] == [
        'emit @Button.pushed "1"',
        "tick 0.016666666666666666 60",
        'expect @Lift::y "3"',
    ]
    for made.delay, status in [(1, 0), (2, 1)]:
        studio.export()
        assert (
            subprocess.run(["levelwire", "test", studio.folder], capture_output=True).returncode
            == status
        )


def test_a_kept_test_expects_what_happened_on_the_way(studio):
    made = lift()
    back = connect(bpy.data.objects["Button"], "pushed", bpy.data.objects["Lift"], "y")
    back.delay = 2
    studio.export()
    play()
    fire("Button", "pushed")
    for _ in range(6):
        wait(0.5)
    bpy.ops.levelwire.stop()
    bpy.ops.levelwire.keep_playthrough(filepath=str(studio.folder / "scene.take1"))
    for made.value, status in [("3", 0), ("4", 1)]:
        studio.export()
        tested = subprocess.run(["levelwire", "test", studio.folder], capture_output=True)
        assert tested.returncode == status


def test_a_step_that_ends_in_an_error_is_kept_and_one_that_is_refused_is_not(studio):
    connect(add("Button", "button"), "pushed", add("Loop", "relay"), "in")
    connect(bpy.data.objects["Loop"], "out", bpy.data.objects["Loop"], "in")
    session = play()
    fire("Nobody", "pushed")
    fire("Button", "pushed")
    assert session.playthrough() == 'emit @Button.pushed "1"\nexpect @Loop::in "1"\n'


def test_a_schema_that_cannot_be_read_is_named_and_the_level_plays(studio):
    lift()
    bpy.context.scene.levelwire.schema = str(studio.folder / "gone.json")
    play()
    [finding] = findings()
    assert "gone.json" in finding and "the engine's types are not checked" in finding


def test_a_new_limit_reloads_the_level(studio, monkeypatch):
    monkeypatch.setattr(playing, "_QUIET_SECONDS", 0)
    add("Inside", "lamp", into=collection("Room", in_scene=True))
    add("Outside", "lamp")
    session = play()
    bpy.context.scene.levelwire.collection = "Room"
    playing.act(bpy.context, lambda _: session.advance(bpy.context))
    assert list(session.runtime.components) == ["Inside"]


def test_a_level_with_errors_does_not_start(studio):
    add("Clock", "timer", script="$THIS$::start <- )")
    assert bpy.ops.levelwire.play() == {"CANCELLED"}
    assert playing.running() is None
    assert findings()[0].startswith('object "Clock", Text "Logic", line 1: ')


def test_a_runtime_that_has_gone_ends_the_play_and_puts_all_back(studio):
    lift()
    session = play()
    fire("Button", "pushed")
    wait(1)
    session.runtime._process.kill()
    session.runtime._process.wait()
    bpy.ops.levelwire.step()
    assert (playing.running(), shown("Lift").translation.z) == (None, 0)
    assert "has stopped" in findings()[0]
