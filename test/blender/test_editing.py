"""Logic survives Blender's own tools: duplicating, deleting, joining, separating and animating."""

import bpy
import pytest

from studio import add, collection, findings, instance, module, select, text, world

OPENING = "@Gate::open <- $THIS$.pushed"


def mesh(pieces=1):
    made = bpy.data.meshes.new("Mesh")
    corners = [(x + 2 * piece, 0, 0) for piece in range(pieces) for x in (0, 1)]
    made.from_pydata(corners, [(2 * piece, 2 * piece + 1) for piece in range(pieces)], [])
    return made


def opened_by(studio, button):
    return [line.split("::")[0] for line in studio.play(f"emit @{button}.pushed")]


def animate(block, path, values):
    for frame, value in values.items():
        if path.startswith("["):
            block[path[2:-2]] = value
        else:
            setattr(block, path, value)
        block.keyframe_insert(path, frame=frame)


def test_names_follow_objects_that_are_duplicated_together(studio):
    clock = add("Mind", "machine", initial="a", rules="a go b", owner="Gate")
    select(add("Button", "button", script=OPENING), add("Gate", "door"), clock)
    bpy.ops.object.duplicate()
    bpy.ops.object.duplicate()
    studio.reopen()
    for suffix in ["", ".001", ".002"]:
        assert opened_by(studio, f"Button{suffix}") == [f"@Gate{suffix}"]
    owners = [each.get("value") for each in studio.export().iter("owner")]
    assert (owners, findings()) == (["Gate", "Gate.001", "Gate.002"], [])
    bpy.data.objects.remove(bpy.data.objects["Gate.002"])
    assert '"Button.002", Text "Logic", line 1: @Gate of this copy has no' in studio.refusal()


def test_a_button_that_is_duplicated_alone_keeps_its_gate(studio):
    add("Gate", "door")
    select(add("Button", "button", script=OPENING))
    bpy.ops.object.duplicate()
    assert (opened_by(studio, "Button.001"), findings()) == (["@Gate"], [])


def test_names_follow_a_copied_collection(studio):
    for name in ["North", "South"]:
        room = collection(name, in_scene=True)
        add("Button", "button", into=room, script=OPENING)
        add("Gate", "door", into=room)
    assert (opened_by(studio, "Button.001"), findings()) == (["@Gate.001"], [])


def test_a_copy_that_may_mean_either_gate_is_reported(studio):
    script = text(OPENING)
    for _ in range(2):
        add("Button", "button", script=script)
        add("Gate", "door")
    studio.export()
    (finding,) = findings()
    assert finding.startswith('object "Button.001", Text "Logic", line 1: this copy still names')


def test_copies_that_do_the_same_are_reported(studio):
    score = add("Score", "memory", script="@Score::add <- 1")
    add("Logic", script=score["script"])
    add("Pad", "group", members="Key*")
    add("Pad", "group", members="Key*")
    studio.export()
    assert '"Score" has the same script with the same objects, so it runs twice' in findings()[0]
    assert 'object "Pad.001": it has the same members as "Pad"' in findings()[1]


def test_a_pick_that_was_deleted_in_the_outliner_is_not_the_default(studio):
    kit = collection("Kit")
    add("Door", "door", into=kit, script="$THIS$::open <- $BY$.pushed", BY=add("Own", "a", kit))
    master = add("Master", "button")
    instance("A", kit, BY=master)
    bpy.data.objects.remove(master)
    assert '"A", Text "Logic", line 1: $BY$ of "Door" is not set: its object' in studio.refusal()


def test_other_picks_that_were_deleted_are_reported(studio):
    kit, master = collection("Kit", BY=add("Spare", "button")), add("Master", "button")
    add("Door", "door", into=kit, script="$THIS$::open <- $BY$.pushed", BY=master)
    add("Turret", "turret", aims_at=master)
    instance("A", kit)
    bpy.data.objects.remove(master)
    studio.export()
    assert 'object "Door": $BY$ is empty, so the collection\'s value is used' in findings()[0]
    assert 'object "Turret": the property "aims_at" is empty' in findings()[1]


def test_a_pick_that_was_deleted_in_the_viewport_is_marked(studio):
    button = add("Button", "button")
    door = add("Door", "door", BY=button)
    fault_of_pick = module("editor.owner_rows").fault_of_pick
    assert fault_of_pick(door, button) == ""
    select(button)
    bpy.ops.object.delete()
    assert fault_of_pick(door, door["BY"]) == "Button is deleted"


def test_a_door_that_is_joined_into_scenery_keeps_its_logic(studio):
    door = add("Door", "door", data=mesh(), script="$THIS$::speed <- $N$", N=7)
    add("Logic", script="$D$::open <- 1", D=door)
    select(door, add("Cube", data=mesh()))
    bpy.context.view_layer.update()
    bpy.context.active_object.name = "Handle"
    bpy.ops.object.join()
    assert sorted(studio.play()) == ['@Handle::open <- "1"', '@Handle::speed <- "7"']
    assert 'object "Handle": it has the type and scripts of "Door"' in findings()[0]


def test_two_components_that_are_joined_wait_for_the_artist(studio):
    door = add("Door", "door", data=mesh(), script="$THIS$::open <- 1")
    select(door, add("Wall", "wall", data=mesh()), add("Wall", "wall", data=mesh()))
    bpy.ops.object.join()
    assert 'object "Door": it holds the logic of a mesh joined into "Wall.001"' in studio.refusal()
    bpy.ops.levelwire.accept(owners="objects", owner="Door")
    assert (studio.play(), findings()) == (['@Door::open <- "1"'], [])
    assert studio.names() == ["Wall.001", "Door"]


def test_deleting_is_no_join(studio):
    select(add("Door", "door", data=mesh()), add("Wall", "wall", data=mesh()))
    bpy.data.objects["Wall"].select_set(False)
    bpy.ops.object.delete()
    assert (studio.names(), findings()) == (["Wall"], [])


@pytest.mark.parametrize("mode", ["OBJECT", "EDIT"])
def test_a_separated_piece_does_not_run_the_script_again(studio, mode):
    add("Score", "memory")
    select(add("Door", "door", data=mesh(2), script="@Score::add <- $THIS$.opened"))
    bpy.ops.object.mode_set(mode=mode)
    bpy.ops.mesh.separate(type="LOOSE")
    bpy.ops.object.mode_set(mode="OBJECT")
    assert (studio.names(), len(studio.scripts())) == (["Score", "Door"], 1)
    assert 'object "Door": what was separated from it is scenery: "Door.001"' in findings()[0]


def test_the_pieces_of_a_wall_are_walls(studio):
    select(add("Wall", "wall", data=mesh(2)))
    bpy.ops.mesh.separate(type="LOOSE")
    assert studio.names() == ["Wall", "Wall.001"]
    assert "has its type too" in findings()[0]


def test_the_playhead_does_not_change_the_level(studio):
    scene, light = bpy.context.scene, bpy.data.lights.new("Light", "POINT")
    hinge, door = add("Hinge"), add("Door", "door", data=light)
    door.parent = hinge
    animate(hinge, "location", {1: (1, 0, 0), 20: (1, 0, 3)})
    animate(door, '["speed"]', {1: 2.0, 20: 9.0})
    animate(light, "energy", {1: 10, 20: 90})
    animate(world(type="sky"), '["rain"]', {1: 0.25, 20: 1.0})
    scene.frame_set(1)
    studio.export()
    first = studio.level.read_text()
    assert '<dw x="1" y="0" z="0" w="1"/>' in first
    scene.frame_set(20)
    hinge.location.y = 5
    studio.export()
    assert studio.level.read_text() == first
    bpy.context.view_layer.update()
    assert (scene.frame_current, tuple(hinge.location), door["speed"]) == (20, (1, 5, 3), 9)
    assert (len(bpy.data.scenes), len(bpy.data.objects)) == (1, 2)
