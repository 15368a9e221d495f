"""Builds scenes, exports them and plays them."""

import subprocess
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

import bpy
import pytest

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = next(name for name in bpy.context.preferences.addons.keys() if "levelwire" in name)


def module(name):
    return import_module(f"{PACKAGE}.{name}")


def findings():
    return [str(finding) for finding in module("editor.findings_list").current()]


def text(source, name="Logic"):
    made = bpy.data.texts.new(name)
    made.from_string(source)
    return made


def fill(block, properties):
    for name, value in properties.items():
        block[name] = text(value) if name == "script" and isinstance(value, str) else value
    return block


def add(name, kind=None, into=None, at=(0, 0, 0), data=None, **properties):
    thing = bpy.data.objects.new(name, data)
    (into or bpy.context.scene.collection).objects.link(thing)
    thing.location = at
    return fill(thing, ({"type": kind} if kind else {}) | properties)


def collection(name, in_scene=False, **properties):
    made = bpy.data.collections.new(name)
    if in_scene:
        bpy.context.scene.collection.children.link(made)
    return fill(made, properties)


def instance(name, of, **properties):
    thing = add(name, **properties)
    thing.instance_type, thing.instance_collection = "COLLECTION", of
    return thing


def connect(source, output, target, input_, **fields):
    ends = {"output": output, "target": target, "input": input_}
    return module("editor.connections").add_connection(source, ends | fields)


def select(*things):
    """The last becomes the active object."""
    layer = bpy.context.view_layer
    layer.update()
    for each in layer.objects:
        each.select_set(each in things)
    layer.objects.active = things[-1]


def world(**properties):
    bpy.context.scene.world = bpy.data.worlds.new("World")
    return fill(bpy.context.scene.world, properties)


class Studio:
    def __init__(self, folder):
        self.folder = folder
        self.level = folder / "scene.level.xml"

    def export(self, **options):
        assert bpy.ops.export_scene.levelwire(filepath=str(self.level), **options) == {"FINISHED"}
        return ElementTree.parse(self.level).getroot()

    def names(self, **options):
        return [each.get("name") for each in self.export(**options) if each.get("name")]

    def scripts(self, **options):
        return [script.text.strip() for script in self.export(**options).iter("script")]

    def refusal(self, **options):
        with pytest.raises(RuntimeError) as raised:
            self.export(**options)
        return str(raised.value)

    def play(self, *steps):
        self.export()
        command = ["levelwire", "run", self.level, "--play", "-"]
        done = subprocess.run(command, input="\n".join(steps), capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    def save(self, name="scene.blend"):
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / name))
        return self.folder / name

    def reopen(self):
        bpy.ops.wm.open_mainfile(filepath=str(self.save()))

    def library(self, name, *blocks):
        """Moves the scene's data-blocks into a file, and starts an empty scene."""
        bpy.data.libraries.write(str(self.folder / name), set(blocks), fake_user=True)
        bpy.ops.wm.read_homefile(use_empty=True)
        return self.folder / name

    def link(self, library, kind):
        with bpy.data.libraries.load(str(library), link=True) as (offered, taken):
            setattr(taken, kind, getattr(offered, kind))
        return getattr(taken, kind)
