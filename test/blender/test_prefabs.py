"""Collection instances and libraries."""

import bpy

from studio import add, collection, findings, instance


def button_and_door(channel="open", **collection_properties):
    asset = collection("Gate", **collection_properties)
    button = add("Button", "button", into=asset)
    source = f"$THIS$::{channel} <- $BTN$.pushed"
    add("Door", "door", into=asset, at=(2, 0, 0), script=source, BTN=button)
    return asset


def test_three_instances_open_only_their_own_door(studio):
    asset = button_and_door()
    for name in "ABC":
        instance(name, asset)
    assert [each.tag for each in studio.export()] == ["prefab", "instance", "instance", "instance"]
    for name in "ABC":
        assert studio.play(f'emit @"{name}/Button".pushed') == [f'@"{name}/Door"::open <- "1"']


def test_an_instance_overrides_what_its_parts_have(studio):
    asset = collection("Bell", WORD="ding")
    source = '$TO$::shout <- $THIS$.done ? ($LOUD$ ? "!" : ".") ~ $WORD$ : ""; $THIS$::start <- 1'
    add("Clock", "timer", into=asset, script=source, duration="$SECONDS$", SECONDS=2, LOUD=False)
    voice = add("@Voice", "shouter")
    instance("Plain", asset, TO=voice)
    instance("Quick", asset, TO=voice, SECONDS=0.5, LOUD=True, WORD="$LOUD")
    instance("Slow", asset, TO=voice, SECONDS=3, LOUD=False, WORD=4)
    assert studio.play("wait 1") == ["@Voice: !$LOUD"]
    assert studio.play("wait 3") == ["@Voice: !$LOUD", "@Voice: .ding", "@Voice: .4"]
    assert findings() == []


def test_parts_keep_their_own_values_for_one_name(studio):
    asset = collection("Choir")
    for name in ["Alto", "Bass"]:
        add(name, "shouter", into=asset, script="$THIS$::shout <- $name$")["name"] = name.lower()
    instance("A", asset)
    instance("B", asset)["name"] = "la"
    assert studio.play() == ["A/Alto: alto", "A/Bass: bass", "B/Alto: la", "B/Bass: la"]


def test_parameters_pass_through_nested_instances(studio):
    inner, outer = collection("Inner"), collection("Outer")
    add("Logic", into=inner, script="$TO$::shout <- $N$ + 1")
    instance("First", inner, into=outer, N=1)
    instance("Second", inner, into=outer, N="$COUNT$")
    instance("Top", outer, TO=add("Voice", "shouter"), COUNT=0)
    assert studio.play() == ["Voice: 2", "Voice: 1"]


def test_parts_are_placed_with_their_instance(studio):
    asset = collection("Marker")
    asset.instance_offset = (10, 0, 0)
    add("Spot", "entity", into=asset, at=(11, 2, 0))
    instance("M", asset, at=(0, 0, 5)).scale = (2, 2, 2)
    add("S", "shouter", script='@S::shout <- @"M/Spot".position')
    assert studio.play() == ["S: 2,5,4"]


def test_a_collection_script_gives_its_instances_ports(studio):
    source = "@Door::open <- $THIS$.call\n$THIS$::rung <- @Button.pushed"
    gate = instance("North", button_and_door(script=source))
    add("Guard", "guard", script="$G$::call <- $THIS$.asks\n$THIS$::look <- $G$.rung", G=gate)
    assert studio.play("emit @Guard.asks 7") == ['@"North/Door"::open <- "7"']
    assert '@Guard::look <- "1"' in studio.play('emit @"North/Button".pushed')


def test_excluded_originals_are_not_exported_themselves(studio):
    asset = button_and_door()
    bpy.context.scene.collection.children.link(asset)
    instance("A", asset)
    assert studio.names() == ["Gate", "A", "Button", "Door"]
    bpy.context.view_layer.layer_collection.children["Gate"].exclude = True
    assert studio.names() == ["Gate", "A"]


def test_an_instancer_with_a_type_stays_that_component(studio):
    looks = collection("Looks")
    add("Mesh", into=looks)
    instance("Rock", looks, kind="static_mesh")
    instance("Wall", button_and_door(), kind="static_mesh")
    assert studio.names() == ["Gate", "Rock", "Wall", "Wall/Gate"]
    assert studio.play('emit @"Wall/Gate/Button".pushed') == ['@"Wall/Gate/Door"::open <- "1"']


def test_made_real_each_copy_keeps_its_targets(studio):
    asset = button_and_door()
    for name in "AB":
        instance(name, asset).select_set(True)
    bpy.ops.object.duplicates_make_real()
    assert studio.play("emit @Button.002.pushed") == ['@Door.002::open <- "1"']


def test_equal_names_from_libraries_stay_apart(studio):
    files = [studio.library(f"{name}.blend", button_and_door(name)) for name in ["lift", "swing"]]
    instance("local", button_and_door())
    for file in files:
        instance(file.stem, studio.link(file, "collections")[0])
    assert studio.names()[:3] == ["Gate", "Gate [lift.blend]", "Gate [swing.blend]"]
    for name, channel in [("local", "open"), ("lift", "lift"), ("swing", "swing")]:
        assert studio.play(f'emit @"{name}/Button".pushed') == [f'@"{name}/Door"::{channel} <- "1"']


def test_a_linked_object_beside_a_local_one(studio):
    file = studio.library("lib.blend", add("S", "shouter", script='@S::shout <- "linked"'))
    bpy.context.scene.collection.objects.link(studio.link(file, "objects")[0])
    add("S", "shouter", script='@S::shout <- "local"')
    assert studio.play() == ["S [lib.blend]: linked", "S: local"]


def test_a_lost_library_stops_the_export(studio):
    file = studio.library("lib.blend", button_and_door())
    instance("A", studio.link(file, "collections")[0])
    file.unlink()
    studio.reopen()
    assert '"Gate" is missing from' in studio.refusal()


def test_each_instance_must_give_what_no_part_has(studio):
    asset = collection("Alarm")
    part = add("Horn", "horn", into=asset, script="\n$THIS$::blow <- $SENSOR$.tripped ~ $VOLUME$")
    part["VOLUME"] = 3
    alarm = instance("A", asset)
    assert 'object "A", Text "Logic", line 2: $SENSOR$ of "Horn" is not set' in studio.refusal()
    part["SENSOR"] = add("Dummy")
    assert '$SENSOR$ of "Horn" is "Dummy", which is not exported' in studio.refusal()
    alarm["SENSOR"], alarm["VOLUM"] = add("Eye", "eye"), 9
    assert 'nothing in "Alarm" uses $VOLUM$ (did you mean VOLUME?)' in studio.refusal()
    del alarm["VOLUM"]
    assert studio.play("emit @Eye.tripped") == ['@"A/Horn"::blow <- "13"']
    instance("B", asset, SENSOR=4)
    assert 'object "B": $SENSOR$ is a number here, but an object for "A"' in studio.refusal()


def test_scenery_hides_no_preset(studio):
    looks = collection("Door")
    add("Mesh", into=looks)
    instance("Arch", looks)
    add("Sun", "sun")
    assert studio.names() == ["Sun"]


def test_a_collection_gives_defaults_to_its_originals_too(studio):
    asset = collection("Sign", in_scene=True, WORD="$GREETING$", GREETING="hi", N=2)
    add("S", "shouter", into=asset, script="$THIS$::shout <- $WORD$ ~ $N$", WORD="own")
    add("T", "shouter", into=asset, script="$THIS$::shout <- $N$")
    instance("A", asset)
    assert studio.play() == ["A/S: own2", "A/T: 2", "S: own2", "T: 2"]


def test_a_slice_leaves_its_originals_out(studio):
    room, asset = collection("Room", in_scene=True), button_and_door()
    room.children.link(asset)
    instance("A", asset, into=room)
    bpy.context.view_layer.layer_collection.children["Room"].children["Gate"].exclude = True
    assert studio.names(collection="Room") == ["Gate", "A"]
    assert studio.names(collection="Gate") == ["Button", "Door"]


def test_doubtful_arguments_and_idle_scripts_warn(studio):
    collection("Plain", in_scene=True, script="@Master::b <- $N$")
    master = add("Master", "button")
    instance("A", button_and_door(), script="$BTN$::lock <- 1", BTN=master, seed=3)
    studio.export()
    assert findings() == [
        'collection "Plain": its script runs only in instances, since $N$ is not set'
        " (set it on the collection)",
        'object "A": $BTN$ is for this object, but also rewires "Gate"'
        " (rename it, unless that is meant)",
        'object "A": nothing in "Gate" uses $seed$',
    ]


def test_an_override_keeps_what_the_panel_changes(studio):
    voice = add("S", "shouter", script='$THIS$::shout <- "(" ~ $ON$ ~ ")"')
    bpy.ops.levelwire.set_kind(owners="objects", owner="S", name="ON", kind="truth")
    linked = studio.link(studio.library("lib.blend", voice), "objects")[0]
    bpy.context.scene.collection.objects.link(linked.override_create())
    bpy.ops.levelwire.toggle(owners="objects", owner="S", name="ON")
    studio.reopen()
    assert studio.play() == ["S: (1)"]
