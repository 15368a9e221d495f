// The level's components, operators and lines, whichever sheet they are drawn on. Each is a
// "thing", with a `kind`, a `key`, and as `scope` the instance or slice that it is in, or null.

import { addTo } from "./dom.js";

export function keyOf(end) {
  return end.port ? `port ${end.port}` : `node ${end.node}`;
}

// Whether the box is that scope, or inside it at any depth.
export function isWithin(box, scope) {
  for (let at = box; at; at = at.scope) if (at === scope) return true;
  return false;
}

export function canOpen(thing) {
  return Boolean(thing?.sheet || thing?.chart);
}

export function nameOf(box) {
  return box.name || `a nameless ${box.type}`;
}

export class Level {
  things = new Map();
  #boxes = new Map();
  #pills = new Map();
  #linesOfNode = new Map();

  constructor(data) {
    this.data = data;
    for (const [number, box] of Object.entries(data.boxes)) {
      this.#boxes.set(Number(number), { ...box, number: Number(number) });
    }
    for (const box of this.#boxes.values()) {
      box.chart = data.charts[box.chart] ?? null;
      box.isTooLargeToChart = !box.chart && data.boxes[box.number].chart !== null;
      this.#add(box, "box", box.number, `${box.name} (${box.type})`.trim());
    }
    for (const pill of data.pills) {
      const title = pill.variable ? `${pill.variable} = ${pill.expression}` : pill.expression;
      this.#pills.set(pill.node, this.#add(pill, "pill", pill.node, title));
    }
    data.lines.forEach((line, number) => {
      this.#add(line, "line", number, line.expression);
      line.ends = [line.from, line.to].map((end) =>
        end.port ? this.box(end.port[0]) : this.#pills.get(end.node),
      );
      for (const end of new Set(line.ends)) end.lines.push(line);
      addTo(this.#linesOfNode, line.node, line);
    });
    for (const sheet of data.sheets) (this.box(sheet.scope) ?? this).sheet = sheet;
  }

  #add(thing, kind, number, title) {
    Object.assign(thing, { kind, key: `${kind}${number}`, title, lines: [] });
    thing.scope = this.box(thing.scope);
    this.things.set(thing.key, thing);
    return thing;
  }

  box(number) {
    return this.#boxes.get(number) ?? null;
  }

  get componentCount() {
    return [...this.#boxes.values()].filter((box) => !box.isSlice).length;
  }

  // The lines of the event's node. A computed pipe has one to each input that it has ever led to,
  // of which only one counts.
  linesOf(event) {
    const lines = this.#linesOfNode.get(event.node) ?? [];
    if (lines.length < 2 || event.kind !== "delivery") return lines;
    const taken = lines.filter((line) => !line.isComputed || keyOf(line.to) === keyOf(event));
    return taken.length > 0 ? taken : lines;
  }

  // What stands for the event best: the line of a delivery, an operator, or else a component.
  thingOf(event) {
    const lines = this.linesOf(event);
    const delivering = event.kind === "delivery" && lines.findLast((line) => line.to.port);
    return delivering || (this.#pills.get(event.node) ?? lines[0] ?? this.box(event.box));
  }

  // The instances and components in which the event takes place. Null is the level itself.
  boxesOf(event) {
    const carrier = this.#pills.get(event.node) ?? this.#linesOfNode.get(event.node)?.[0];
    const box = this.box(event.box);
    return [...(carrier ? [carrier.scope] : []), ...(box ? [box] : [])];
  }

  takesPart(thing, event) {
    if (event.value === undefined && !event.words) return false;
    if (thing.kind === "box") return this.boxesOf(event).some((box) => isWithin(box, thing));
    if (event.node !== thing.node) return false;
    return thing.kind === "pill" || this.linesOf(event).includes(thing);
  }

  // The numbers of the waves in which the thing, or anything inside it, takes part.
  wavesOf(thing) {
    return this.data.waves.flatMap(({ events }, number) =>
      events.some((event) => this.takesPart(thing, event)) ? [number] : [],
    );
  }
}
