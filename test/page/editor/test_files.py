"""Nothing is lost."""

import difflib
import json
import os
import shutil
from pathlib import Path

import pytest
from editor_driver import SAMPLES, eventually
from selenium.webdriver import Keys

TALK = (SAMPLES / "guard/talk.json").read_text()


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(keepends=True), after.splitlines(keepends=True))
    return [line for line in lines if line[0] in "+-"]


def retell(editor, text):
    editor.select("bluff")
    editor.fill("Text", text)


def await_draft(editor, words):
    draft = editor.folder / ".talk.json.draft"
    eventually(lambda: draft.exists() and words in draft.read_text())


def opens_and_saves_unchanged(editor, file):
    shutil.copyfile(file, editor.folder / file.name)
    editor.start(file.name)
    assert editor.problems() == []
    if editor.all(".canvas"):
        editor.shoot(f"file_{file.stem}")
        editor.press("Fit")
        count = len(json.loads(file.read_bytes())["nodes"])
        eventually(lambda: len(editor.titles()) == count)
        editor.shortcut("a")
    editor.press("Delete")
    editor.save()
    assert (editor.folder / file.name).read_bytes() != file.read_bytes()
    editor.press("Undo")
    editor.save()
    assert (editor.folder / file.name).read_bytes() == file.read_bytes()
    editor.close()


@pytest.mark.parametrize(
    "name", ["guard/patrol.asset", "guard/talk.json", "guard/gate.json", "shrine/shrine.vscript"]
)
def test_a_sample_opens_and_saves_unchanged(editor, name):
    opens_and_saves_unchanged(editor, SAMPLES / name)


@pytest.mark.skipif("LEVELWIRE_COIN_GRAPHS" not in os.environ, reason="they are not ours to ship")
def test_the_graphs_of_sparkengine_open_and_save_unchanged(editor):
    files = sorted(Path(os.environ["LEVELWIRE_COIN_GRAPHS"]).glob("*.vscript"))
    assert len(files) == 5
    for file in files:
        opens_and_saves_unchanged(editor, file)


@pytest.mark.parametrize(
    "text",
    [
        TALK,
        "\ufeff" + TALK.replace("\n", "\r\n"),
        json.dumps(json.loads(TALK), indent="\t"),
        json.dumps(json.loads(TALK), separators=(",", ":")),
    ],
    ids=["plain", "windows", "expanded", "one line"],
)
def test_an_edit_changes_only_its_own_bytes(editor, text):
    editor.write("talk.json", text)
    editor.start("talk.json")
    retell(editor, "Ça, c'est du linge.")
    editor.save()
    edited = text.replace("That is a laundry list.", "Ça, c'est du linge.")
    assert editor.read("talk.json") == edited

    editor.add("end", 20, 20)
    assert "nothing leads from the start" in editor.problems()[0]
    assert editor.titles("[data-problem=warning]") == ["end"]
    editor.save()
    grown = editor.read("talk.json")
    assert sum(line[0] == "-" for line in changed_lines(edited, grown)) <= 1
    assert grown.count("\r\n") in (0, grown.count("\n"))
    assert json.loads(grown.lstrip("\ufeff"))["nodes"][-1]["id"] == "end"


def test_what_the_editor_does_not_understand_is_kept(editor):
    strange = '"guid": 12345678901234567890123, "10": 1.50, "__proto__": {"a": "\\u00e9"}, "2": []'
    text = (SAMPLES / "guard/patrol.asset").read_text()
    text = text.replace(
        '"id": 12, "type": "FsmWait"', f'"id": 12, {strange}, "type": "ShakeCamera"'
    )
    editor.write("patrol.asset", text)
    editor.start("patrol.asset")
    editor.enter("Patrol")
    x, y = editor.header("Shake Camera")
    editor.drag((x, y), (x, y + 100))
    editor.save()
    [old, new] = changed_lines(text, editor.read("patrol.asset"))
    assert new[1:].split('"x"')[0] == old[1:].split('"x"')[0]
    assert strange in new


def test_the_other_spelling_of_a_dialogue_is_kept(editor):
    nodes = [{"nodeId": "a", "type": "Text", "next": "b"}, {"nodeId": "b", "type": "End"}]
    editor.write("talk.json", {"startNode": "a", "nodes": nodes})
    editor.start("talk.json")
    for old, new in [("b", "last"), ("a", "first")]:
        editor.select(old)
        editor.fill("ID", new)
    renamed = [
        {"nodeId": "first", "type": "Text", "next": "last"},
        {"nodeId": "last", "type": "End"},
    ]
    assert editor.saved("talk.json") == {"startNode": "first", "nodes": renamed}


def test_a_file_that_has_changed_on_disk_is_not_overwritten_unasked(editor):
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    editor.write("talk.json", TALK.replace("laundry", "shopping"))
    eventually(lambda: "shopping" in editor.node("bluff").text)

    retell(editor, "Mine.")
    theirs = TALK.replace("laundry", "guest")
    editor.write("talk.json", theirs)
    editor.shortcut("s")
    assert editor.one(".notice").text.startswith("Nothing has been saved")
    assert editor.read("talk.json") == theirs
    editor.shoot("conflict")

    editor.press("Load the file on disk")
    eventually(lambda: "guest" in editor.node("bluff").text)
    editor.press("Undo")
    assert "Mine." in editor.node("bluff").text
    editor.write("talk.json", TALK)
    editor.press("Overwrite it with mine")
    eventually(lambda: "Mine." in editor.read("talk.json"))

    (editor.folder / "talk.json").unlink()
    editor.press("Write it again")
    eventually(lambda: (editor.folder / "talk.json").exists())


def test_unsaved_work_outlives_the_tab_and_the_server(editor):
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    retell(editor, "Half a thought")
    await_draft(editor, "Half a thought")
    editor.close()
    assert editor.read("talk.json") == TALK

    editor.start()
    assert editor.texts(".files span") == ["● talk.json"]
    editor.open("talk.json")
    assert "Half a thought" in editor.node("bluff").text
    editor.save()
    assert [file.name for file in editor.folder.iterdir()] == ["talk.json"]


def test_a_draft_of_an_older_version_asks_before_it_replaces_the_file(editor):
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    retell(editor, "Mine.")
    await_draft(editor, "Mine.")
    editor.close()
    editor.write("talk.json", TALK.replace("laundry", "guest"))
    editor.start("talk.json")
    assert "has changed on disk" in editor.one(".conflict").text
    editor.shortcut("s")
    eventually(lambda: "Nothing has been saved" in editor.one(".notice").text)
    assert "guest" in editor.read("talk.json")


def test_two_tabs_of_one_file_lose_none_of_each_others_edits(editor):
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    first = editor.browser.current_window_handle
    with editor.another_tab():
        retell(editor, "From the second.")
        await_draft(editor, "From the second.")
        second = editor.browser.current_window_handle
        editor.browser.switch_to.window(first)
        eventually(lambda: "From the second." in editor.node("bluff").text)
        editor.select("good")
        editor.fill("Text", "From the first.")
        await_draft(editor, "From the first.")
        editor.browser.switch_to.window(second)
        eventually(lambda: "From the first." in editor.node("good").text)
        editor.save()
    eventually(lambda: not editor.is_unsaved())
    assert editor.read("talk.json").count("From the ") == 2
    eventually(lambda: not editor.all(".conflict"))


def test_a_change_on_disk_leaves_the_canvas_and_the_selection(editor):
    editor.copy("guard")
    editor.start("patrol.asset")
    editor.enter("Aside")
    editor.select("Tween Property")
    graph = json.loads(editor.read("patrol.asset").replace("6, 2", "7, 3"))
    graph["nodes"].reverse()
    editor.write("next.txt", graph)
    (editor.folder / "next.txt").replace(editor.folder / "patrol.asset")
    eventually(lambda: "7, 3" in "".join(editor.texts(".selected p")))
    assert editor.texts(".trail li") == ["Machine", "Aside"]


def test_edits_that_a_stopped_server_cannot_keep_are_downloaded(editor, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    behaviour = {"behavior": "allow", "downloadPath": str(downloads)}
    editor.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    editor.server.stop()
    retell(editor, "Stranded.")
    assert "only in this tab" in editor.one(".conflict").text
    editor.press("Download them")
    copy = downloads / "talk.json"
    eventually(lambda: copy.exists() and copy.stat().st_size > 0)
    assert copy.read_text() == TALK.replace("That is a laundry list.", "Stranded.")
    editor.shoot("stranded")
    editor.press("Undo")
    eventually(lambda: not editor.all(".conflict"))
    editor.close()
    assert all("net::ERR_" in entry["message"] for entry in editor.browser.get_log("browser"))


def test_a_name_that_is_still_being_typed_is_saved(editor):
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    editor.select("bluff")
    editor.labelled("ID").send_keys("ing")
    editor.shortcut("s")
    eventually(lambda: '"falseNode": "bluffing"' in editor.read("talk.json"))


def test_a_name_that_is_still_being_typed_outlives_the_page(editor):
    editor.write("talk.json", TALK)
    editor.start("talk.json")
    editor.select("bluff")
    editor.labelled("ID").send_keys("ing")
    editor.browser.get("about:blank")
    await_draft(editor, "bluffing")


def test_a_new_file_replaces_none_and_other_programs_files_are_not_listed(editor):
    editor.write("talk.json", TALK)
    editor.write("package.json", {"name": "game", "rules": {"semi": "off"}})
    editor.start()
    assert editor.texts(".files span") == ["talk.json"]
    editor.press("New rules")
    for name, words in [("talk", "already"), ("package", "is no machine"), ("../out", "not below")]:
        editor.labelled("File name").send_keys(Keys.CONTROL, "a")
        editor.keys(name, Keys.ENTER)
        eventually(lambda words=words: words in editor.one(".notice").text)
    assert editor.read("talk.json") == TALK
    editor.labelled("File name").send_keys(Keys.CONTROL, "a")
    editor.keys("ai/für alle", Keys.ENTER)
    eventually(lambda: editor.browser.title == "ai/für alle.json")
    assert json.loads(editor.read("ai/für alle.json")) == {"rules": []}


def test_a_damaged_file_says_where_and_opens_once_it_is_mended(editor):
    damaged = TALK.replace('    {"id": "look"', '<<<<<<< HEAD\n    {"id": "look"')
    editor.write("talk.json", damaged)
    editor.start("talk.json")
    [problem] = editor.problems()
    assert problem.startswith("this is not JSON")
    assert problem.endswith("line 10")
    editor.shoot("damaged")
    editor.save()
    assert editor.read("talk.json") == damaged
    editor.write("talk.json", TALK)
    eventually(lambda: "challenge" in editor.titles())


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        (
            "a.asset",
            {
                "type": "FsmGraph",
                "nodes": [None, 3, {"type": "FsmState", "values": [], "graph": 1}],
                "links": [7, {"from": {}, "fromPin": -9}],
            },
        ),
        (
            "a.json",
            {
                "nodes": [
                    [],
                    {"id": {}, "type": "choice", "choices": [1, None]},
                    {"id": "constructor", "type": "constructor"},
                ]
            },
        ),
        (
            "a.json",
            {
                "rules": [
                    {
                        "trigger": 4,
                        "conditions": [3, {"not": 4}, {"all": {}}],
                        "actions": [None, {"type": "Delay", "params": 1}],
                    },
                    5,
                ]
            },
        ),
        (
            "a.vscript",
            {
                "nodes": [{"type": "Sequence", "outputs": 3}, {"type": "Select", "inputs": [4]}, 0],
                "connections": [{"from": 1}],
                "functions": [1],
                "variables": {},
            },
        ),
    ],
)
def test_a_file_of_the_wrong_shape_is_drawn_with_its_error(editor, name, contents):
    editor.write(name, contents)
    editor.start(name)
    assert len(editor.problems()) == 1
    parts = editor.all(".react-flow__node, .rule-list button")
    assert len(parts) == len(contents.get("nodes") or contents["rules"])
    for part in parts:
        part.click()
    assert not editor.all(".hint")
    assert not editor.is_unsaved()


def test_a_files_text_stays_text(editor):
    markup = "<img src=x onerror=alert(1)>"
    editor.write("talk.json", {"nodes": [{"id": markup, "text": markup, "nextNode": f"{markup}!"}]})
    editor.start("talk.json")
    assert editor.titles() == [markup]
    assert markup in editor.problems()[0]
    assert not editor.all("img")
