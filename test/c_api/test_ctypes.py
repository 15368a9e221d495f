"""Uses the shared library as a binding for another language would."""

import ctypes as c
import os
import re
import subprocess
from pathlib import Path

import pytest

LIBRARY = os.environ["LEVELWIRE_LIBRARY"]
HEADER = Path(__file__).parents[2] / "bindings/c/include/levelwire/levelwire.h"
NONE, TRUTH, NUMBER, INTEGER, TEXT, COMPONENT, ANY = range(7)
LEVEL = """<level><lever name="Hebel"/> <sign name="Tür"/> <memory name="Pulls" value="0"/>
<script>@Pulls::add &lt;- @Hebel.pulled
@Tür::show &lt;- "zählt " ~ @Pulls.value</script></level>"""


class Handle(c.Structure):
    _fields_ = (("bits", c.c_uint64),)


class Component(c.Structure):
    _fields_ = (("id", c.c_uint64), ("slot", c.c_uint64))


class Value(c.Structure):
    _fields_ = (
        ("kind", c.c_int),
        ("truth", c.c_bool),
        ("number", c.c_double),
        ("text", c.c_char_p),
        ("size", c.c_size_t),
        ("component", Component),
    )


class Call(c.Structure):
    _fields_ = (
        ("scene", Handle),
        ("self", Component),
        ("object", c.c_void_p),
        ("channel", c.c_char_p),
        ("value", Value),
        ("user", c.c_void_p),
    )


Callback = c.CFUNCTYPE(None, c.POINTER(Call))
C_TYPES = {
    "bool": c.c_bool,
    "double": c.c_double,
    "size_t": c.c_size_t,
    "uint64_t": c.c_uint64,
    "const char*": c.c_char_p,
    "lw_component": Component,
    "lw_value": Value,
    **dict.fromkeys(("lw_kind", "lw_hook", "lw_channel"), c.c_int),
    **dict.fromkeys(("lw_scene", "lw_type", "lw_output", "lw_subscription", "lw_snapshot"), Handle),
}


def declarations():
    """Each function's result and parameters. What is not in the table is a pointer."""
    text = re.sub(r"//.*", "", HEADER.read_text())
    text = re.sub(r"void \(\*(\w+)\)\(.*?\)", r"void* \1", " ".join(text.split()))
    for result, name, parameters in re.findall(r"LW_API ([\w *]+?) (lw_\w+)\((.*?)\);", text):
        types = [each.strip().rpartition(" ")[0] for each in parameters.split(",")]
        types = [] if parameters == "void" else types
        yield name, C_TYPES.get(result, c.c_void_p), [C_TYPES.get(it, c.c_void_p) for it in types]


@pytest.fixture(scope="module")
def lw():
    library = c.CDLL(LIBRARY)
    for name, result, parameters in declarations():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


def test_exports_the_headers_functions_and_nothing_else():
    listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", LIBRARY], text=True)
    declared = sorted(name for name, _, _ in declarations())
    assert sorted(line.split()[-1] for line in listing.splitlines()) == declared
    assert 50 < len(declared) < 120


def test_needs_neither_angelscript_nor_an_executable_stack():
    headers = subprocess.check_output(["readelf", "-Wld", LIBRARY], text=True)
    assert "angelscript" not in headers
    assert re.search(r"GNU_STACK.* RW +0x", headers)


def test_plays_a_level_and_takes_a_save_to_another_scene(lw, tmp_path):
    level = tmp_path / "größe.level.xml"
    level.write_text(LEVEL, "utf-8")
    shown = []
    show = Callback(lambda call: shown.append(call.contents.value.text.decode()))

    def start():
        scene = lw.lw_create(None)
        assert lw.lw_define_stock(scene, None, None)
        sign = lw.lw_define_type(scene, b"sign", None)
        assert lw.lw_declare_input(scene, sign, b"show", TEXT, show, None, None)
        lever = lw.lw_define_type(scene, b"lever", None)
        pulled = lw.lw_declare_event(scene, lever, b"pulled", NUMBER, None)
        return scene, lambda: lw.lw_emit(
            scene, lw.lw_find(scene, b"Hebel"), pulled, lw.lw_number(2)
        )

    first, pull_first = start()
    assert lw.lw_load(first, bytes(level)), lw.lw_last_error()
    assert pull_first()
    second, pull_second = start()
    assert lw.lw_restore(second, lw.lw_save(first)), lw.lw_last_error()
    assert lw.lw_checksum(second) == lw.lw_checksum(first) != 0
    assert pull_second()
    assert shown == ["zählt 0", "zählt 2", "zählt 4"]
    assert lw.lw_free(first) and lw.lw_free(second)


def test_no_function_crashes_on_null_or_stale_arguments(lw):
    freed, living = lw.lw_create(None), lw.lw_create(None)
    lw.lw_free(freed)
    for name, result, parameters in declarations():
        if parameters[:1] != [Handle] or name == "lw_free":
            continue
        function, zeroes = getattr(lw, name), [kind() for kind in parameters[1:]]
        for scene in (Handle(), freed):
            lw.lw_find(living, b"")
            answer = function(scene, *zeroes)
            assert not any(bytes(answer)) if result in (Handle, Component) else not answer, name
            assert b"no scene" in lw.lw_last_error(), name
        function(living, *zeroes)
    assert not lw.lw_free(freed)
    assert lw.lw_free(living)
