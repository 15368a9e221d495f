import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { built, repository } from "./built.js";
import { activate } from "./mock_vscode.js";

const server = join(repository, "vscode/test/recording_server.js");

async function editorFor(context, options) {
  const editor = await activate({ program: server, files: ["/a.level.xml"], ...options });
  context.after(editor.close);
  return editor;
}

async function waitFor(lines, pattern, count = 1) {
  for (let tries = 0; lines.filter((line) => pattern.test(line)).length < count; ++tries) {
    assert.ok(tries < 3000, `${pattern} is not in:\n${lines.join("\n")}`);
    await setTimeout(10);
  }
}

test("the server hears of documents and of changes on the disk", async (context) => {
  const editor = await editorFor(context);
  await waitFor(editor.log, /^initialized/);
  assert.ok(editor.log.includes("started with lsp --stdio"));
  await editor.open("/other.json", "json");
  for (const [path, language] of [
    ["/any.xml", "xml"],
    ["/a.script", "levelwire-script"],
    ["/a.steps", "levelwire-playthrough"],
    ["/a.moves", "levelwire-moves"],
    ["/levelwire.json", "json"],
  ]) {
    await editor.open(path, language);
    await waitFor(editor.log, new RegExp(`^textDocument/didOpen.*file://${path}`));
  }
  await editor.changeOnDisk("/a.vscript");
  await waitFor(editor.log, /^workspace\/didChangeWatchedFiles.*a\.vscript/);
  assert.doesNotMatch(editor.log.join(), /other\.json/);
  assert.deepEqual(editor.errors, []);
});

test("in another project, the server waits for a file of levelwire's", async (context) => {
  const editor = await editorFor(context, { files: [] });
  await editor.open("/pom.xml", "xml");
  assert.deepEqual(editor.watched, []);
  await editor.open("/Cave.LEVEL.xml", "xml");
  await waitFor(editor.log, /^textDocument\/didOpen.*Cave/);
});

test("the server waits until the workspace is trusted", async (context) => {
  const editor = await editorFor(context, { isTrusted: false });
  await editor.open("/a.level.xml", "xml");
  await editor.run("levelwire.restart");
  assert.deepEqual(editor.watched, []);
  await editor.trust();
  await waitFor(editor.log, /^initialized/);
});

test("a restart shuts the last server down", async (context) => {
  const editor = await editorFor(context);
  await waitFor(editor.log, /^initialized/);
  await editor.run("levelwire.restart");
  await waitFor(editor.log, /^initialized/, 2);
  assert.ok(editor.log.includes("shutdown"));
});

for (const [fault, program, advice] of [
  ["is missing", join(built, "missing"), /"[^"]+missing" was not found.*levelwire\.program/],
  ["is no program", join(built, "README.md"), /README\.md lsp" did not start/],
  ["ends at once", "false", /"false lsp" did not start.*levelwire\.program/],
]) {
  test(`a program that ${fault} gets one message, and the setting mends it`, async (context) => {
    const editor = await editorFor(context, { program });
    await waitFor(editor.errors, advice);
    await editor.setProgram(server);
    await waitFor(editor.log, /^initialized/);
    assert.equal(editor.errors.length, 1);
  });
}
