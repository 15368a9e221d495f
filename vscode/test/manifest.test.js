import assert from "node:assert/strict";
import { test } from "node:test";
import { manifest, readBuilt } from "./built.js";

test("a workspace cannot choose the program", () => {
  assert.equal(manifest.contributes.configuration.properties["levelwire.program"].scope, "machine");
});

test("each grammar has the scope that the manifest gives it", () => {
  for (const { path, scopeName } of manifest.contributes.grammars) {
    assert.equal(readBuilt(path).scopeName, scopeName);
  }
});

test("a name, a parameter or a number is one word", () => {
  for (const { configuration } of manifest.contributes.languages) {
    const { pattern, flags } = readBuilt(configuration).wordPattern;
    assert.deepEqual("@Tür.001.state*2.5~$THIS$.is_on".match(new RegExp(pattern, `g${flags}`)), [
      "@Tür.001",
      "state",
      "2.5",
      "$THIS$",
      "is_on",
    ]);
  }
});
