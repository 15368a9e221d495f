import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { repository } from "./built.js";
import { extensions, kindOf, tokensOf } from "./highlighter.js";

const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );

const samples = filesIn(join(repository, "samples")).filter((path) =>
  extensions.includes(extname(path)),
);

const hasScope = (token, start) => token.scopes.some((scope) => scope.startsWith(start));
const withoutSpaces = (texts) => texts.join("").replace(/\s/g, "");

test("there are samples to highlight", () => {
  for (const extension of [".xml", ".play", ".steps", ".moves"]) {
    assert.ok(samples.map(extname).includes(extension), extension);
  }
});

for (const path of samples) {
  test(`${path.slice(repository.length)} is highlighted to its end`, () => {
    const text = readFileSync(path, "utf8");
    const isXml = extname(path) === ".xml";
    const tokens = tokensOf(extname(path), `${text}\n${isXml ? "<end/>" : "# end"}`);
    const code = tokens.filter((token) => !isXml || hasScope(token, "meta.embedded"));

    // Brackets get their colours from the editor.
    const unknown = code.filter((t) => kindOf(t) === "plain" && /[^\s()[\]{}]/.test(t.text));
    assert.deepEqual(unknown, []);
    assert.deepEqual(
      tokens.filter((token) => hasScope(token, "invalid")),
      [],
    );
    assert.equal(kindOf(tokens.at(-1)), isXml ? "tag" : "comment");
    if (!isXml) return;

    const scripts = text
      .replace(/<!--.*?-->/gs, "")
      .matchAll(/<script>(.*?)<\/script>|<script content='(.*?)'/gs);
    assert.equal(
      withoutSpaces(code.filter((t) => !hasScope(t, "comment.block")).map((t) => t.text)),
      withoutSpaces([...scripts].map(([, inElement, inAttribute]) => inElement ?? inAttribute)),
    );
  });
}
