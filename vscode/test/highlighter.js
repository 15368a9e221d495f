// Highlights text with VS Code's own engine and XML grammar, set up as the manifest says.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { manifest, readBuilt } from "./built.js";

const require = createRequire(import.meta.url);
const { grammars, languages } = manifest.contributes;

await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));

async function loadGrammar(scope) {
  if (scope === "text.xml") return structuredClone(require("tm-grammars/grammars/xml.json"));
  const entry = grammars.find(({ scopeName }) => scopeName === scope);
  return entry ? readBuilt(entry.path) : null;
}

const onigLib = Promise.resolve(oniguruma);
const plain = new textmate.Registry({ onigLib, loadGrammar });
const extended = new textmate.Registry({
  onigLib,
  loadGrammar,
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
});

const byExtension = new Map([[".xml", await extended.loadGrammar("text.xml")]]);
for (const { id, extensions } of languages) {
  const { scopeName } = grammars.find(({ language }) => language === id);
  const grammar = await extended.loadGrammar(scopeName);
  for (const extension of extensions) byExtension.set(extension, grammar);
}
const plainXml = await plain.loadGrammar("text.xml");

function tokenize(grammar, text) {
  let state = textmate.INITIAL;
  return text.split(/\r?\n/).flatMap((line, row) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      row,
      scopes,
    }));
  });
}

export const extensions = [...byExtension.keys()];
export const tokensOf = (extension, text) => tokenize(byExtension.get(extension), text);
export const plainXmlTokensOf = (text) => tokenize(plainXml, text);

// The first that fits any of a token's scopes is its kind.
const kinds = Object.entries({
  comment: "comment",
  escape: "constant.character.escape",
  entity: "constant.character.entity",
  cdata: "punctuation.definition.tag.cdata",
  tag: /^(entity.name.tag|punctuation.definition.tag)/,
  attribute: "entity.other.attribute-name",
  path: /^string.*path/,
  value: /^string.*xml$/,
  text: "string",
  name: "entity.name.type",
  room: /\.room\./,
  call: "entity.name.function",
  type: "support.type",
  channel: "variable.other.property.channel",
  property: "variable.other.property",
  parameter: "variable.other.constant",
  defined: "variable.other.definition",
  word: "variable",
  number: "constant.numeric",
  pipe: "keyword.control.pipe",
  sign: /^(keyword.operator|punctuation)/,
  keyword: "keyword",
});

export function kindOf({ scopes }) {
  const fits = (start) => (scope) => start.test?.(scope) ?? scope.startsWith(start);
  return kinds.find(([, start]) => scopes.some(fits(start)))?.[0] ?? "plain";
}

/** Such as `name‹@Door› sign‹::› channel‹open›`. Neighbours of one kind on a line are joined. */
export function outline(extension, text) {
  const runs = [];
  for (const token of tokensOf(extension, text)) {
    const kind = kindOf(token);
    const last = runs.at(-1);
    if (last?.kind === kind && last.row === token.row) last.text += token.text;
    else runs.push({ ...token, kind });
  }
  return runs
    .filter((run) => run.text.trim())
    .map((run) => `${run.kind}‹${run.text.trim()}›`)
    .join(" ");
}
