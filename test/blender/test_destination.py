"""A repeated export writes the whole level, and overwrites no other."""

import re
import shutil
import warnings

import bpy
import pytest

from studio import add, collection, findings, text, world

needs_exporters = pytest.mark.skipif(
    bpy.app.version < (4, 2), reason="Collections have no exporters yet."
)


def refusal_to_repeat():
    with pytest.raises(RuntimeError) as raised:
        bpy.ops.export_scene.levelwire()
    return str(raised.value)


def export_forest(studio, blend="forest.blend", level="forest.level.xml"):
    add("Tree", "tree")
    studio.level = studio.folder / level
    studio.save(blend)
    studio.export()
    bpy.context.scene.levelwire.export_on_save = True
    return studio.save(blend)


def forget_origin(studio):
    """Leaves the scene and the level as version 0.1 of the add-on wrote them."""
    bpy.context.scene.levelwire.property_unset("chosen_in")
    studio.level.write_text(re.sub(r": \{.*\}", "", studio.level.read_text(), count=1))


def add_exporter(name, path):
    layer = bpy.context.view_layer
    layer.active_layer_collection = layer.layer_collection.children[name]
    bpy.ops.collection.exporter_add(name="IO_FH_levelwire")
    bpy.data.collections[name].exporters[0].export_properties.filepath = str(path)


def test_save_as_keeps_the_first_level(studio):
    export_forest(studio)
    add("Bat", "bat")
    studio.save("cave.blend")
    assert "forest.level.xml holds the level of forest.blend" in findings()[0]
    assert "holds the level of forest.blend" in refusal_to_repeat()
    bpy.context.scene.levelwire.filepath = "//cave.level.xml"
    studio.save("cave.blend")
    assert "Bat" in (studio.folder / "cave.level.xml").read_text()
    assert "Bat" not in studio.level.read_text()


def test_a_copy_of_the_same_name_in_another_folder(studio):
    for name in ("forest", "cave"):
        (studio.folder / name).mkdir()
    blend = export_forest(studio, "forest/level.blend")
    bpy.ops.wm.open_mainfile(filepath=shutil.copy(blend, str(studio.folder / "cave")))
    assert "holds the level of forest/level.blend" in refusal_to_repeat()


def test_save_as_does_not_take_a_level_that_is_not_there_yet(studio):
    export_forest(studio, level="first.level.xml")
    studio.level.unlink()
    studio.save("cave.blend")
    assert "first.level.xml was chosen for forest.blend" in findings()[0]
    assert not studio.level.exists()


def test_an_export_from_before_the_first_save_belongs_to_the_first_name(studio):
    add("Tree", "tree")
    studio.export()
    studio.save("forest.blend")
    studio.save("cave.blend")
    assert "was chosen for forest.blend" in refusal_to_repeat()


def test_choosing_the_file_takes_it_over(studio):
    export_forest(studio, "forest--1.blend")
    studio.save("forest--2.blend")
    studio.export()
    assert findings() == ["forest.level.xml held the level of forest--1.blend until now"]
    add("Bush", "tree")
    studio.save("forest--2.blend")
    assert "Bush" in studio.level.read_text()


def test_a_hand_written_level_is_kept(studio):
    export_forest(studio)
    studio.level.write_text("<level/>")
    assert "forest.level.xml was not exported from Blender" in refusal_to_repeat()


def test_a_new_scene_keeps_the_first_ones_level_and_a_renamed_one_goes_on(studio):
    export_forest(studio)
    bpy.context.scene.name = "Woods"
    assert bpy.ops.export_scene.levelwire() == {"FINISHED"}
    bpy.ops.scene.new(type="EMPTY")
    add("Bat", "bat")
    assert "another scene is exported to forest.level.xml too" in refusal_to_repeat()


@pytest.mark.parametrize(
    ("level", "other"), [("forest.level.xml", "cave.blend"), ("first.level.xml", "notes.txt")]
)
def test_an_older_file_goes_on_with_its_own_level(studio, level, other):
    export_forest(studio, level=level)
    forget_origin(studio)
    (studio.folder / other).touch()
    add("Bush", "tree")
    studio.save("forest.blend")
    assert ("Bush" in studio.level.read_text(), findings()) == (True, [])


@pytest.mark.parametrize("level", ["forest.level.xml", "first.level.xml"])
def test_an_older_copy_overwrites_no_level(studio, level):
    export_forest(studio, level=level)
    forget_origin(studio)
    add("Bat", "bat")
    studio.save("cave.blend")
    assert "Bat" not in studio.level.read_text()
    assert "may be the level of another .blend file" in findings()[0]


def test_an_older_copy_in_another_folder_overwrites_no_level(studio):
    for name in ("forest", "cave"):
        (studio.folder / name).mkdir()
    export_forest(studio, "forest/main.blend", "main.level.xml")
    forget_origin(studio)
    add("Bat", "bat")
    studio.save("cave/main.blend")
    assert "Bat" not in studio.level.read_text()


@pytest.mark.parametrize("target", ["forest.level.xml", "part.level.xml"])
def test_a_selection_is_exported_only_once(studio, target):
    export_forest(studio)
    add("Bush", "tree").select_set(True)
    bpy.ops.export_scene.levelwire(filepath=str(studio.folder / target), use_selection=True)
    assert "Tree" not in (studio.folder / target).read_text()
    studio.save("forest.blend")
    assert re.findall(r'<tree name="(\w+)"', studio.level.read_text()) == ["Tree", "Bush"]


def test_relative_paths_give_no_warning(studio, capfd):
    export_forest(studio)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        bpy.context.scene.levelwire.schema = "//game.json"
        bpy.ops.export_scene.levelwire(filepath="//forest.level.xml")
    assert [str(each.message) for each in caught] == []
    assert "relative" not in capfd.readouterr().err


@needs_exporters
def test_a_collection_exporter(studio):
    add("Bat", "a", into=collection("Cave", in_scene=True))
    add("Sun", "a")
    add_exporter("Cave", studio.level)
    bpy.ops.collection.export_all()
    assert "Bat" in studio.level.read_text()
    assert "Sun" not in studio.level.read_text()
    assert bpy.context.scene.levelwire.filepath == ""


@needs_exporters
def test_a_world_that_is_in_two_slices(studio):
    for name in ("Cave", "Mine"):
        add(f"{name} bat", "a", into=collection(name, in_scene=True))
        add_exporter(name, studio.folder / f"{name}.level.xml")
    world(script=text('@"Mine bat"::wake <- 1'))
    bpy.ops.collection.export_all()
    assert any("would run twice" in finding for finding in findings())
    bpy.data.collections["Cave"].exporters[0].export_properties.use_world = False
    bpy.ops.collection.export_all()
    assert findings() == []


@needs_exporters
def test_a_collection_exporter_overwrites_no_other_level(studio):
    for name in ("Cave", "Mine"):
        add(f"{name} bat", "a", into=collection(name, in_scene=True))
    studio.save("forest.blend")
    add_exporter("Cave", "//scene.level.xml")
    bpy.ops.collection.export_all()
    add_exporter("Mine", "//scene.level.xml")
    bpy.ops.collection.export_all()
    assert 'holds the collection "Cave"' in findings()[0]
    studio.save("other.blend")
    bpy.ops.collection.export_all()
    assert "holds the level of forest.blend" in findings()[0]
    assert "Mine" not in studio.level.read_text()
