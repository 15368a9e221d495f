"""The operator: filters, settings and files."""

import subprocess
import sys

import bpy
import pytest

from studio import ROOT, add, collection, findings, module, world


def test_filters(studio):
    add("Picked", "a").select_set(True)
    add("Hidden", "a").hide_set(True)
    cave = collection("Cave", in_scene=True)
    cave.children.link(collection("Deep"))
    add("Bat", "a", into=cave.children[0])
    world(type="info")
    assert studio.names() == ["Picked", "Hidden", "Bat", "World"]
    assert studio.names(use_selection=True) == ["Picked", "World"]
    assert studio.names(use_visible=True) == ["Picked", "Bat", "World"]
    assert studio.names(collection="Cave", use_world=False) == ["Bat"]
    assert 'there is no collection "Cove"' in studio.refusal(collection="Cove")


def test_a_failure_keeps_the_last_good_file(studio):
    door = add("Door", "door", script="$THIS$::open <- $V$", V=2)
    studio.export()
    good = studio.level.read_bytes()
    del door["V"]
    studio.refusal()
    assert studio.level.read_bytes() == good
    assert list(studio.folder.iterdir()) == [studio.level]


def test_a_file_that_cannot_be_written(studio):
    add("Door", "door")
    studio.level.mkdir()
    assert "cannot write" in studio.refusal()
    assert list(studio.folder.iterdir()) == [studio.level]


def test_settings_are_remembered_and_saving_exports(studio):
    add("Shown", "a")
    add("Hidden", "a").hide_set(True)
    studio.save()
    studio.export(use_visible=True)
    first = studio.level.read_bytes()
    studio.level.unlink()
    studio.reopen()
    assert bpy.context.scene.levelwire.filepath == "//scene.level.xml"
    assert not studio.level.exists()
    bpy.ops.export_scene.levelwire()
    assert studio.level.read_bytes() == first

    bpy.context.scene.levelwire.export_on_save = True
    late = add("Late", "a")
    studio.save()
    assert "Late" in studio.level.read_text()
    assert "Hidden" not in studio.level.read_text()
    late["type"] = "not one"
    studio.save()
    assert "cannot be a type" in findings()[0]
    assert '<a name="Late"' in studio.level.read_text()


@pytest.mark.parametrize(("kind", "status"), [("door", 0), ("no type", 1)])
def test_headless(studio, kind, status):
    add("Door", kind)
    call = "import bpy; bpy.ops.export_scene.levelwire(filepath='//scene.level.xml')"
    command = [bpy.app.binary_path, "-b", studio.save(), "--python-exit-code", "1"]
    done = subprocess.run([*command, "--python-expr", call], capture_output=True)
    assert (done.returncode, studio.level.exists()) == (status, status == 0)


@pytest.mark.parametrize("typed", ["a", "a.blend", "a.level", "a.level.xml"])
def test_the_suffix_comes_once(typed):
    assert module("core.files").level_path(typed) == "a.level.xml"


def test_the_core_needs_no_blender():
    core = ROOT / "blender_addon" / "levelwire" / "core"
    imports = ", ".join(f"levelwire.core.{each.stem}" for each in core.glob("[a-z]*.py"))
    done = subprocess.run([sys.executable, "-c", f"import {imports}"], cwd=core.parents[1])
    assert done.returncode == 0


def test_the_versions_agree():
    version = subprocess.check_output(["levelwire", "--version"], text=True).split()[1]
    package = ROOT / "blender_addon" / "levelwire"
    assert f'\nversion = "{version}"' in (package / "blender_manifest.toml").read_text()
    assert f'"version": ({version.replace(".", ", ")})' in (package / "__init__.py").read_text()


def test_no_empty_level_replaces_a_good_one_by_accident(studio):
    add("Door", "door")
    studio.export()
    assert "no component or script is selected" in studio.refusal(use_selection=True)
    assert bpy.ops.export_scene.levelwire() == {"FINISHED"}
    bpy.context.scene.levelwire.export_on_save = True
    bpy.ops.scene.new(type="EMPTY")
    studio.save()
    assert "another scene is exported to scene.level.xml too" in findings()[0]
    assert "Door" in studio.level.read_text()
