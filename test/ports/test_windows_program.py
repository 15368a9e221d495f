"""Starts the program for Windows as a user would. LEVELWIRE_EXE names it, and Wine runs it."""

import json
import os
import pty
import re
import select
import subprocess
import time
import tty

import pytest

PROGRAM = ["wine", os.environ["LEVELWIRE_EXE"]]
# No single ANSI code page has all of these.
FOLDER = "Höhle 洞窟 🗝"
LEVEL = f"{FOLDER}/дверь.level.xml"


@pytest.fixture(autouse=True)
def level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / FOLDER).mkdir()
    (tmp_path / FOLDER / "ключ.script").write_text("@Дверь::open <- @Tür.pressed", "utf-8")
    (tmp_path / LEVEL).write_text(
        '<level><button name="Tür"/><door name="Дверь"/><script file="ключ.script"/></level>',
        "utf-8",
    )
    return tmp_path / LEVEL


def levelwire(*arguments, given=""):
    done = subprocess.run(
        [*PROGRAM, *arguments], input=given.encode(), capture_output=True, timeout=60, check=False
    )
    return done.stdout.decode(), done.stderr.decode()


def test_arguments_paths_and_output_are_utf8(level):
    steps = f'emit @Tür.pressed "é"\nsave "{FOLDER}/保存.save"\n'
    assert levelwire("run", LEVEL, "--play", "-", given=steps) == ('@Дверь::open <- "é"\n', "")
    assert "Дверь" in (level.parent / "保存.save").read_text("utf-8")
    assert levelwire("graph", LEVEL, "--around", "Дверь", "-o", f"{FOLDER}/図.dot") == ("", "")
    assert "Дверь" in (level.parent / "図.dot").read_text("utf-8")


def test_a_path_may_have_backslashes_and_a_drive(level):
    assert levelwire("run", "Z:" + str(level).replace("/", "\\")) == ("", "")


def test_a_diagnostic_names_a_file_that_was_found_in_a_folder(level):
    (level.parent / "ключ.script").write_text("@Дверь::open <- )", "utf-8")
    assert levelwire("check", ".")[1].startswith(f"{FOLDER}/ключ.script:1:")


def test_a_folder_may_be_an_argument(level):
    (level.parent / "дверь.play").write_text("emit @Tür.pressed\nexpect @Дверь::open 1", "utf-8")
    assert levelwire("test", FOLDER) == (f"pass  {FOLDER}/дверь.play\n1 passed, 0 failed\n", "")


def test_json_lines_are_binary():
    request = json.dumps({"do": "emit", "component": "Tür", "channel": "pressed"})
    # In text mode, the first line would end the input.
    out, _ = levelwire("run", LEVEL, "--json-lines", given=f"\x1a\n{request}\n")
    assert "\r" not in out
    assert "Дверь" in str(json.loads(out.splitlines()[-1]))


def test_the_language_server_counts_bytes():
    bodies = [
        '{"jsonrpc": "2.0",\r\n"id": "é", "method": "initialize", "params": {"capabilities": {}}}',
        '{"jsonrpc": "2.0",\r\n"id": 2, "method": "shutdown"}',
    ]
    given = "".join(f"Content-Length: {len(body.encode())}\r\n\r\n{body}" for body in bodies)
    rest = levelwire("lsp", given=given)[0].encode()
    answered = []
    while rest:
        header, rest = rest.split(b"\r\n\r\n", 1)
        size = int(header.removeprefix(b"Content-Length: "))
        reply, rest = json.loads(rest[:size]), rest[size:]
        if "result" in reply:
            answered.append(reply["id"])
    assert answered == ["é", 2]


def wait_for(terminal, text):
    shown = b""
    deadline = time.monotonic() + 30
    # Wine's console moves the cursor in place of some spaces.
    while text.encode() not in re.sub(rb"\x1b\[[?0-9;]*[A-Za-z]|\s", b"", shown):
        assert time.monotonic() < deadline, shown
        if select.select([terminal], [], [], 1)[0]:
            shown += os.read(terminal, 4096)


def test_the_console_reads_and_shows_any_letter():
    terminal, other_end = pty.openpty()
    tty.setraw(other_end)
    with subprocess.Popen(
        [*PROGRAM, "run", LEVEL], stdin=other_end, stdout=other_end, stderr=other_end
    ) as program:
        try:
            wait_for(terminal, ">")
            os.write(terminal, 'emit @Tür.pressed "λ"\r'.encode())
            wait_for(terminal, '@Дверь::open<-"λ"')
        finally:
            program.kill()
