"""The walk-through that docs/blender.md begins with, and the rest of Play, in the real window."""

import time

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d

from hands import (
    area,
    click,
    count_pixels,
    inside,
    keep_open_only_ours,
    press,
    run,
    screen_folder,
    search_for,
    shoot,
    type_key,
    window,
)
from studio import add, collection, connect, instance, module, select, text

playing = module("editor.playing")
LIT = (64, 255, 89)
# Each is so many pixels left of its region's top right corner, and so many below it.
TAB, CONNECT, PLAY, STEP, STOP = (10, 80), (120, 78), (202, 50), (135, 50), (60, 50)
COPY, INPUT, SEND, DELAY = (26, 206), (80, 357), (70, 378), (70, 401)


def region_of(kind, part="WINDOW"):
    return next(each for each in area(kind).regions if each.type == part)


def click_in(region, spot):
    yield from click(region.x + region.width - spot[0], region.y + region.height - spot[1])


def in_sidebar(spot):
    yield from click_in(region_of("VIEW_3D", "UI"), spot)


def in_panel(spot):
    yield from click_in(region_of("PROPERTIES"), spot)


def click_at(point, **held):
    region = region_of("VIEW_3D")
    x, y = location_3d_to_region_2d(region, area("VIEW_3D").spaces.active.region_3d, point)
    yield from click(region.x + round(x), region.y + round(y), **held)


def until(is_done):
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline, "it has not happened"
        yield


def exported():
    level = screen_folder / "scene.level.xml"
    report = module("editor.writing").export(
        bpy.context.scene, window.view_layer, str(level), module("editor.reading").Options()
    )
    assert report.findings == [], report.findings
    return level.read_text()


def everything():
    """What the file holds of each object, and where Blender draws it."""
    graph = bpy.context.evaluated_depsgraph_get()
    counts = [len(blocks) for blocks in (bpy.data.scenes, bpy.data.texts, bpy.data.collections)]
    return (
        exported(),
        counts,
        [
            (
                it.name,
                list(it.keys()),
                it.visible_get(),
                it.matrix_basis.copy(),
                it.evaluated_get(graph).matrix_world.copy(),
            )
            for it in bpy.data.objects
        ],
    )


def wire_the_door():
    bpy.data.objects["Cube"].name = "Button"
    bpy.context.scene.cursor.location = (0, 4, 0)
    with inside("VIEW_3D"):
        bpy.ops.wm.call_menu(name="LEVELWIRE_MT_add")
    yield
    shoot("add")
    yield from press("ESC")
    with inside("VIEW_3D"):
        bpy.ops.levelwire.add_component(kind="Door")
    yield
    shoot("door")
    yield from click_at((0, -0.5, 0))
    yield from click_at((0.5, 4.5, 0), shift=True)
    yield from in_sidebar(CONNECT)
    yield from in_panel(COPY)
    yield from in_panel(INPUT)
    shoot("inputs")
    yield from type_key("ESC")
    yield from in_panel(SEND)
    yield from type_key("THREE")
    yield from in_panel(DELAY)
    yield from type_key("THREE", unicode="3")
    yield from type_key("RET")
    shoot("connected")
    assert (
        '@Door::open <- @Button.out\n@Door::open <- on(delay(@Button.out, 3), "")\n' in exported()
    )
    assert len(bpy.data.texts) == 0


def play_the_door():
    before = everything()
    yield from in_sidebar(PLAY)
    session = playing.running()
    yield from until(lambda: session.runtime.time > 0)
    yield from in_sidebar(STEP)
    pushed_at, door = session.runtime.time, session.runtime.components["Door"]
    assert count_pixels(*LIT) < 50
    yield from click_at((0, -0.5, 0))
    assert (session.runtime.time, door.states["is_open"]) == (pushed_at, '"1"')
    assert count_pixels(*LIT) > 200
    shoot("playing")
    yield from in_sidebar(PLAY)
    yield from until(lambda: door.states["is_open"] == '""')
    yield from click_at((0.5, 4.5, 0))
    with inside("VIEW_3D"):
        bpy.ops.levelwire.why("INVOKE_DEFAULT", component="Door", channel="open")
    yield
    shoot("why")
    answer = module("editor.play_controls").explanation[0]
    assert answer.startswith('@Door::open received ""') and answer.endswith("connection 2)")
    assert abs(float(answer.partition("(")[2].split()[0]) - pushed_at - 3) < 1e-6
    yield from press("ESC")
    yield from in_sidebar(STOP)
    assert playing.running() is None
    assert everything() == before


def move_destroy_and_edit():
    mesh, button = bpy.data.objects["Button"].data, bpy.data.objects["Button"]
    kit = collection("Cell")
    for name, kind, y in [("Bars", "entity", 0), ("Wall", None, 1.2)]:
        add(name, kind, into=kit, data=mesh, at=(0, y, 0)).scale = (0.5, 0.5, 0.5)
    rise = {"sends": "TEXT", "value": "2"}
    connect(button, "out", instance("North", kit, at=(4, 0, 0)), "y", part="Bars", **rise)
    made = connect(button, "out", add("Lift", "entity", data=mesh, at=(-4, -3, 0)), "y", **rise)
    add("Crate", "crate", data=mesh, at=(0, -4.5, 0))
    yield
    before = everything()
    shoot("at_rest")
    yield from in_sidebar(PLAY)
    yield from click_at((0, -0.5, 0))
    session = playing.running()
    session.play("destroy @Crate")
    yield

    def drawn(name):
        return (
            bpy.data.objects[name].evaluated_get(bpy.context.evaluated_depsgraph_get()).matrix_world
        )

    assert (drawn("Lift").translation.z, drawn("Crate").to_scale().x) == (2, 0)
    shoot("moved")
    # The bars are now drawn by the add-on, where Blender has nothing to pick.
    yield from click_at((4, 0, 2))
    assert [each.name for each in bpy.context.selected_objects] == ["North"]
    made.value = "3"
    yield from until(lambda: session.playthrough().count("edited here") == 1)
    yield from click_at((0, -0.5, 0))
    assert (drawn("Lift").translation.z, drawn("Crate").to_scale().x) == (3, 0)
    made.value = "2"
    yield from in_sidebar(STOP)
    shoot("stopped")
    assert everything() == before


def use_tools_on_what_has_moved():
    def use(tool, *names):
        with inside("VIEW_3D"):
            select(*(bpy.data.objects[name] for name in names))
            bpy.ops.ed.undo_push()
            tool("EXEC_DEFAULT", True)
        yield from range(2)

    yield from in_sidebar(PLAY)
    yield from click_at((0, -0.5, 0))
    yield from use(bpy.ops.object.parent_set, "Crate", "Lift")
    yield from use(bpy.ops.object.visual_transform_apply, "Lift")
    yield from use(bpy.ops.object.duplicates_make_real, "North")
    yield from in_sidebar(STOP)
    matrices = {it.name: it.matrix_world for it in bpy.context.scene.objects}
    assert bpy.data.objects["Crate"].parent.name == "Lift"
    assert [matrices[name].translation.z for name in ("Crate", "Lift")] == [0, 0]
    assert (tuple(matrices["Bars.001"].translation), matrices["Bars.001"].to_scale().x) == (
        (4, 0, 0),
        0.5,
    )
    assert "@Bars.001::y <- on(@Button.out, 2)" in exported()
    with inside("VIEW_3D"):
        while "Bars.001" in bpy.data.objects:
            bpy.ops.ed.undo()
    yield from range(2)
    assert '@"North/Bars"::y <- on(@Button.out, 2)' in exported()


def keep_the_geometry():
    overlay, built = module("editor.overlay"), []
    make = overlay.WireBatch
    overlay.WireBatch = lambda ends: built.append(len(ends)) or make(ends)
    area("VIEW_3D").spaces.active.region_3d.view_distance *= 1.2
    yield from click_at((-4, -2.2, 0.8))
    yield from range(3)
    assert built == [1]
    bpy.data.objects["Lift"].location.x = -5
    yield from until(lambda: 3 in built)

    plain = count_pixels(77, 199, 255)
    bpy.context.scene.levelwire.only_selected_wires = True
    yield
    shoot("only_selected")
    assert count_pixels(77, 199, 255) < plain - 100


def complete_a_channel():
    script = bpy.data.objects["Crate"]["script"] = text("@Door::")
    with inside("VIEW_3D"):
        bpy.ops.levelwire.edit_script(text=script.name)
    yield
    editor = area("TEXT_EDITOR")
    yield from click(editor.x + 400, editor.y + 100)
    yield from type_key("SPACE", ctrl=True)
    shoot("completing")
    yield from search_for("lo")
    assert script.as_string().strip() == "@Door::lock"


def steps():
    keep_open_only_ours()
    # The first key closes the splash screen.
    yield from press("ESC")
    area("VIEW_3D").spaces.active.show_region_ui = True
    area("PROPERTIES").spaces.active.context = "OBJECT"
    yield
    yield from in_sidebar(TAB)
    yield from wire_the_door()
    yield from play_the_door()
    yield from move_destroy_and_edit()
    yield from use_tools_on_what_has_moved()
    yield from keep_the_geometry()
    yield from complete_a_channel()


run(steps())
