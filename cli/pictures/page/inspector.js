// Describes the chosen thing: its whole values, its insides, its waves and its source.

import { appendInBatches, button, byId, counted, html } from "./dom.js";
import { canOpen, nameOf } from "./level.js";

const SOURCES_A_BATCH = 40;
const MEMBERS_A_BATCH = 100;

function fact(label, ...contents) {
  return html("div", "", html("dt", "", label), html("dd", "", ...contents));
}

export class Inspector {
  #thing = null;
  #waves = [];

  constructor(viewer) {
    this.viewer = viewer;
    this.states = viewer.states;
    const actions = {
      open: () => viewer.open(this.#thing),
      "its-waves": () => viewer.filter(viewer.filtered === this.#thing ? null : this.#thing),
      "its-last": () => viewer.goTo(this.#waveBeside(-1)),
      "its-next": () => viewer.goTo(this.#waveBeside(1)),
      close: () => viewer.choose(null),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }

  #waveBeside(direction) {
    const { current, outline } = this.viewer;
    const number =
      direction < 0
        ? this.#waves.findLast((wave) => wave < current.last + (current.kind === "wave" ? 0 : 1))
        : this.#waves.find((wave) => wave > current.last);
    return outline.waves[number];
  }

  show(thing) {
    byId("inspector").hidden = !thing;
    if (thing && thing !== this.#thing) {
      this.#waves = this.viewer.level.wavesOf(thing);
      this.#listSources(thing);
      byId("description").scrollTop = 0;
    }
    this.#thing = thing;
    if (!thing) return;
    const absence = this.states.isThere(thing) ? "" : "  is not in the scene";
    byId("inspected").textContent = thing.title + absence;
    byId("open").hidden = !canOpen(thing) || thing === this.viewer.stage.scope;
    byId("its-waves").textContent = counted(this.#waves.length, "wave");
    byId("its-waves").disabled = this.#waves.length === 0;
    byId("its-waves").ariaPressed = String(this.viewer.filtered === thing);
    byId("its-last").disabled = !this.#waveBeside(-1);
    byId("its-next").disabled = !this.#waveBeside(1);
    byId("facts").replaceChildren(...this.#factsOf(thing));
  }

  #factsOf(thing) {
    const value = (text) => html("span", text ? "value" : "blank", text || "blank");
    if (thing.kind !== "box") {
      const label = thing.kind === "pill" ? "value" : "last carried";
      return [fact(label, value(this.states.ofNode(thing)))];
    }
    const channels = thing.channels.map(({ name, isInput }, at) =>
      fact((isInput ? "::" : ".") + name, value(this.states.ofPort([thing.number, at]))),
    );
    return [...this.#insidesOf(thing), ...channels];
  }

  #insidesOf(box) {
    if (box.type === "group") {
      const members = this.states.membersOf(box);
      const list = html("span", "members", members.length === 0 && "none");
      appendInBatches(list, members, MEMBERS_A_BATCH, (member) =>
        button("link", nameOf(member), () => this.viewer.reveal(member)),
      );
      return [fact("members", list)];
    }
    const states = this.states.ofMachine(box);
    return [
      ...(states.length > 0 ? [fact("is in", states.join(", "))] : []),
      ...(box.isTooLargeToChart ? [fact("states", "too many to draw")] : []),
    ];
  }

  #listSources(thing) {
    const byLine = new Map();
    for (const { source } of [thing, ...thing.lines]) {
      if (source[0] && !byLine.has(source[0])) byLine.set(source[0], source);
    }
    const elementOf = ([place, before, marked, after]) => {
      const code = html("code", "", before.trimStart(), html("mark", "", marked), after);
      return fact(place, code);
    };
    byId("sources").replaceChildren();
    appendInBatches(byId("sources"), [...byLine.values()], SOURCES_A_BATCH, elementOf);
  }
}
