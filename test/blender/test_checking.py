"""Each export is checked, where the level will be."""

import shutil

import bpy
import pytest

from studio import PACKAGE, ROOT, add, collection, findings, instance, text


def ferry_in(folder):
    folder.mkdir(exist_ok=True)
    (folder / "ferry.json").write_text('{"rules": []}')


def test_a_broken_script_keeps_the_last_good_file(studio):
    door = add("Door", "door", script=text("$THIS$::open <- 1", "Opening"))
    studio.export()
    good = studio.level.read_bytes()
    door["script"].from_string("\n$THIS$::open <- (1")
    assert 'object "Door", Text "Opening", line 2: this `(` is never closed' in studio.refusal()
    bpy.context.scene.levelwire.export_on_save = True
    blend = studio.save()
    assert "LW0104" in findings()[0]
    assert studio.level.read_bytes() == good
    assert set(studio.folder.iterdir()) == {studio.level, blend}


def test_an_export_shows_the_warnings_of_the_check(studio):
    add("Door", "door", script="@Dor::open <- 1")
    assert studio.names() == ["Door"]
    assert "LW0301" in findings()[0]


def test_an_export_says_that_it_found_no_program(studio, monkeypatch):
    monkeypatch.setenv("PATH", str(studio.folder))
    add("Door", "door")
    assert studio.names() == ["Door"]
    assert 'cannot run "levelwire", so the level is not checked' in findings()[0]


def test_a_program_that_fails_is_no_passed_check(studio):
    add("Door", "door")
    preferences = bpy.context.preferences.addons[PACKAGE].preferences
    preferences.program = shutil.which("false")
    try:
        assert "it gave no findings" in studio.refusal()
    finally:
        preferences.program = ""


def test_a_lost_schema_does_not_stop_the_check(studio):
    bpy.context.scene.levelwire.schema = str(studio.folder / "lost.json")
    clock = add("Clock", "timer")
    studio.export()
    assert "the engine's types are not checked" in findings()[0]
    clock["duration"] = "4,5"
    assert "`duration` must be a number" in studio.refusal()


def test_a_slice_may_need_another_level(studio):
    add("Cell", "instance", prefab="FromTheWorld")
    assert studio.names() == ["Cell"]
    assert "loads only after one that has it" in findings()[0]


@pytest.mark.parametrize("is_exported", [False, True])
def test_check_level_finds_the_files_of_components(studio, is_exported):
    studio.save()
    ferry_in(studio.folder / "levels" if is_exported else studio.folder)
    bpy.context.scene.levelwire.filepath = "//levels/a.level.xml" if is_exported else ""
    add("Ferry", "rules", file="ferry.json")
    before = set(studio.folder.rglob("*"))
    bpy.ops.levelwire.check_level()
    assert findings() == []
    assert set(studio.folder.rglob("*")) == before


def test_a_finding_in_a_components_file_names_the_object(studio):
    (studio.folder / "ferry.json").write_text("{")
    add("Ferry", "rules", file="ferry.json")
    assert 'object "Ferry": ferry.json:1: this is not JSON' in studio.refusal()


def test_paths_of_blender_start_from_the_level(studio):
    ferry_in(studio.folder)
    add("[//art/boat.obj] Ferry", "rules", file="//ferry.json", horn="//a\\b.wav", note="// soon.")
    assert "save the file first" in studio.refusal()
    studio.save()
    studio.level = studio.folder / "levels" / "a.level.xml"
    studio.level.parent.mkdir()
    ferry = studio.export()[0]
    assert [ferry.find(name).get("value") for name in ("file", "horn", "source", "note")] == [
        "../ferry.json",
        "../a/b.wav",
        "../art/boat.obj",
        "// soon.",
    ]


def test_paths_in_a_library_start_from_that_library(studio):
    ferry_in(studio.folder / "kits")
    kit = collection("Kit")
    add("Ferry", "rules", into=kit, file="//ferry.json")
    instance("A", studio.link(studio.library("kits/lib.blend", kit), "collections")[0])
    assert studio.export().find("prefab/rules/file").get("value") == "kits/ferry.json"


def test_the_puzzle_room_is_the_export_of_its_scene(studio):
    room = ROOT / "samples" / "puzzle_room"
    for name in ("room.blend", "room.level.xml", "room.schema.json"):
        shutil.copy(room / name, studio.folder)
    bpy.ops.wm.open_mainfile(filepath=str(studio.folder / "room.blend"))
    (studio.folder / "room.level.xml").unlink()
    bpy.ops.export_scene.levelwire()
    assert findings() == []
    assert (studio.folder / "room.level.xml").read_text() == (room / "room.level.xml").read_text()
    bpy.ops.levelwire.check_level()
    assert findings() == []
