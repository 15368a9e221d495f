import os
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_renames_a_door_across_the_dungeon_and_its_tests_still_pass(tmp_path):
    dungeon = shutil.copytree(ROOT / "samples/dungeon", tmp_path / "the keep é")
    hall = dungeon / "hall.slice.xml"
    # An emoji takes two units of UTF-16, and stands before both places that are edited.
    text = re.sub(
        r'(@Portcullis|<instance name="HallDoor")', r"<!-- 🗝 --> \1", hall.read_text("utf-8")
    )
    hall.write_bytes(text.replace("\n", "\r\n").encode())
    manual = (ROOT / "docs/text-editors.md").read_text("utf-8")
    setup = tmp_path / "init.lua"
    setup.write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])

    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    play = (
        f"lua local ok, fault = pcall(dofile, [[{HERE / 'rename.lua'}]]);"
        "print(fault); vim.cmd(ok and 'qall' or 'cquit')"
    )
    environment = {**os.environ, **homes, "SETUP": str(setup)}
    run(
        "nvim",
        "--headless",
        "--clean",
        "-n",
        "-c",
        play,
        cwd=dungeon,
        env=environment,
        stdin=subprocess.DEVNULL,
    )

    texts = {file.name: file.read_text("utf-8") for file in dungeon.iterdir()}
    assert [name for name, text in texts.items() if "HallDoor" in text] == []
    assert '@"Entrée nord/Door"::open' in texts["dungeon.moves"]
    assert (
        '<!-- 🗝 --> <instance name="Entrée nord" prefab="LockedDoor"/>\r\n'.encode()
        in hall.read_bytes()
    )
    run("levelwire", "check", ".", cwd=dungeon)
    assert run("levelwire", "test", ".", cwd=dungeon).endswith("6 passed, 0 failed\n")
