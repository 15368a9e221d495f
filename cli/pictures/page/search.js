// Finds components, channels, variables and operators on all sheets, opened or not.

import { byId } from "./dom.js";

const ESCAPES = { n: "<u+000a>", t: "<u+0009>" };
// A quoted text, whose closing quote may not have been typed yet.
const QUOTED = /"((?:[^"\\]|\\.)*)"?/g;
// What a row of the timeline starts with, such as `@"Floor2/Lamp"::on`.
const LEADING_LINK = /^@((?:"(?:[^"\\]|\\.)*"?|[^\s"])*)/;

// `floor2/lamp.on` for `@"Floor2/Lamp"::on <- "1"`.
function withoutSpelling(typed) {
  const link = typed.match(LEADING_LINK)?.[1] ?? typed;
  const withoutEscapes = (text) => text.replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter);
  return link.replace(QUOTED, (_, text) => withoutEscapes(text));
}

function comparable(text) {
  return text.toLowerCase().replaceAll("::", ".");
}

function wordsOf(thing) {
  if (thing.kind === "pill") return [thing.label, thing.title];
  const states = thing.chart?.boxes.filter((box) => box.isState).map((box) => box.title) ?? [];
  return [thing.title, ...thing.channels.map(({ name }) => `${thing.name}.${name}`), ...states];
}

export class Search {
  found = [];
  #next = 0;
  #entries;

  constructor(viewer) {
    this.viewer = viewer;
    this.#entries = [...viewer.level.things.values()]
      .filter((thing) => thing.kind !== "line")
      .map((thing) => ({
        thing,
        name: comparable(thing.name ?? thing.variable),
        words: comparable(wordsOf(thing).join("\n")),
      }));
    byId("search").addEventListener("input", ({ target }) => this.#find(target.value.trim()));
  }

  #find(typed) {
    // A name may itself have quotes or an `@`, so the text is also tried as it is.
    const [asTyped, plain] = [typed, withoutSpelling(typed)].map(comparable);
    const having = (text) => this.#entries.filter(({ words }) => text && words.includes(text));
    // A link alone means its component, and not every operator that mentions it.
    const isLink = typed.match(LEADING_LINK)?.[0] === typed;
    const boxes = having(plain).filter(({ thing }) => thing.kind === "box");
    const tries = isLink ? [boxes, having(asTyped)] : [having(asTyped), having(plain)];
    const matches = tries.find((some) => some.length > 0) ?? [];
    const rank = ({ name }) =>
      [asTyped, plain].includes(name) ? 0 : plain.startsWith(`${name}.`) ? 1 : 2;
    this.found = matches.sort((a, b) => rank(a) - rank(b)).map(({ thing }) => thing);
    this.#next = 0;
    this.viewer.stage.showFound(this.found);
    const count = this.found.length;
    byId("matches").value = typed ? `${count} found${count ? " · Enter" : ""}` : "";
  }

  goToNext() {
    if (this.found.length === 0) return;
    const index = this.#next++ % this.found.length;
    byId("matches").value = `${index + 1} of ${this.found.length}`;
    this.viewer.reveal(this.found[index]);
  }
}
