// Draws one sheet: the level, or the inside of an instance or a slice. Each card, pill and wire is
// an "item", with its `element`, its `bounds`, and the `things` that it stands for.

import { addTo, classesOf, counted, cutTo } from "./dom.js";
import { canOpen, keyOf } from "./level.js";
import { boundsAround, boundsOf, drawArrow, LETTER_WIDTH, shape } from "./shapes.js";

const ROOM_BELOW_PILL = 18;
const LARGEST_FAR_TITLE = 40;

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class SheetDrawing {
  items = [];
  #itemsOfThing = new Map();
  // The rows of cards and the pills, by `keyOf`.
  #spots = new Map();
  #wires;
  #raised;

  constructor(world, level, sheet) {
    this.level = level;
    this.scope = level.box(sheet.scope);
    const [wires, nodes] = [0, 1].map(() => shape(world, "g", {}));
    this.#wires = wires;
    this.#raised = shape(world, "g", { class: "raised" });
    const layout = level.data.layouts[sheet.layout];
    const cards = sheet.cards.map((card, at) => this.#drawCard(nodes, card, layout[`c${at}`]));
    const pills = sheet.pills.map((pill, at) =>
      this.#drawPill(nodes, level.data.pills[pill], layout[`n${at}`]),
    );
    sheet.wires.forEach((wire, at) => {
      const ends = [wire.from, wire.to].map((end) => {
        const item = pills[end.pill] ?? cards[end.card];
        return { item, y: item.rows?.[end.row]?.y ?? item.y };
      });
      this.#drawWire(wire, ends, layout[`e${at}`]);
    });
  }

  #add(parent, classes, things, bounds) {
    const item = { element: shape(parent, "g", { class: classes }), things, bounds, wires: [] };
    item.element.item = item;
    this.items.push(item);
    for (const thing of things) addTo(this.#itemsOfThing, thing, item);
    return item;
  }

  #drawCard(parent, card, laidOut) {
    const { titleHeight } = this.level.data;
    const box = this.level.box(card.box);
    const bounds = boundsOf(laidOut);
    const kind = box.isSlice ? "slice" : box.sheet && "instance";
    const classes = classesOf("card", kind, card.isOutside && "outside");
    const item = this.#add(parent, classes, [box], bounds);
    const { element } = item;
    const { x, y, width } = bounds;
    item.isOutside = card.isOutside;
    item.y = y + titleHeight / 2;
    shape(element, "rect", { class: "body", rx: 5, ...bounds });
    const head = { x: x + 1, y: y + 1, width: width - 2, height: titleHeight };
    shape(element, "rect", { class: "head", rx: 4, ...head });
    const middle = { x: x + width / 2, "text-anchor": "middle" };
    shape(element, "text", { class: "title", y: y + 14, ...middle }, card.label);
    item.subtitle = shape(element, "text", { class: "kind", y: y + 29, ...middle });
    item.rows = card.rows.map((row, at) => this.#drawRow(item, row, at));
    const label = card.label || box.type;
    const size = Math.min((width + 10) / (LETTER_WIDTH * label.length), LARGEST_FAR_TITLE);
    shape(element, "text", { class: "far-title", y: item.y, "font-size": size, ...middle }, label);
    if (canOpen(box) && box !== this.scope) this.#drawOpener(element, x + width - 21, y + 5);
    return item;
  }

  #drawOpener(card, x, y) {
    const opener = shape(card, "g", { class: "opener", transform: `translate(${x} ${y})` });
    shape(opener, "title", {}, "Open");
    shape(opener, "rect", { width: 17, height: 17, rx: 4 });
    shape(opener, "path", { d: "M4.5,8.5h8M8.5,4.5v8" });
  }

  #drawRow(item, { port, label, isInput }, index) {
    const { titleHeight, rowHeight } = this.level.data;
    const { x, width } = item.bounds;
    const top = item.bounds.y + 1 + titleHeight + index * rowHeight;
    const left = { x: x + 7, y: top + rowHeight / 2 };
    const right = { ...left, x: x + width - 7, "text-anchor": "end" };
    const element = shape(item.element, "g", { class: "row" });
    const band = { x: x + 1, y: top, width: width - 2, height: rowHeight };
    shape(element, "rect", { class: "band", ...band });
    shape(element, "text", isInput ? left : right, label);
    const value = shape(element, "text", { class: "payload", ...(isInput ? right : left) });
    const room = Math.floor(((width - 20) / LETTER_WIDTH - label.length * 12) / 11);
    const row = { element, port, y: left.y, value, room };
    this.#spots.set(keyOf({ port }), row);
    return row;
  }

  #drawPill(parent, pill, laidOut) {
    const bounds = boundsOf(laidOut);
    const classes = classesOf("pill", pill.isConstant && "constant", pill.isLoose && "loose");
    const item = this.#add(parent, classes, [pill], bounds);
    const { element } = item;
    const middle = { x: bounds.x + bounds.width / 2, "text-anchor": "middle" };
    const bottom = bounds.y + bounds.height;
    item.y = bounds.y + bounds.height / 2;
    shape(element, "rect", { class: "body", rx: 11, ...bounds });
    if (pill.variable) {
      const place = { class: "title", y: bounds.y + 12, ...middle };
      shape(element, "text", place, cutTo(41, pill.variable));
    }
    shape(element, "text", { y: bottom - 12, ...middle }, pill.label);
    const isPlain = pill.isConstant && !pill.variable && !pill.label.startsWith("$");
    if (!isPlain) {
      item.value = shape(element, "text", { class: "payload", y: bottom + 9, ...middle });
    }
    this.#spots.set(keyOf(pill), item);
    return item;
  }

  #drawWire(wire, [from, to], [spline]) {
    const lines = wire.lines.map((number) => this.level.data.lines[number]);
    const classes = classesOf("line", lines.every((line) => line.isComputed) && "computed");
    const bounds = boundsAround([from.item.bounds, to.item.bounds]);
    const item = this.#add(this.#wires, classes, lines, bounds);
    item.target = to.item;
    drawArrow(item.element, spline, [
      { x: from.item.bounds.x + from.item.bounds.width, y: from.y },
      { x: to.item.bounds.x, y: to.y },
    ]);
    from.item.wires.push(item);
    to.item.wires.push(item);
  }

  itemsOf(thing) {
    return this.#itemsOfThing.get(thing) ?? [];
  }

  // The thing's own items, or else the folded card that it is in.
  standInsFor(thing) {
    if (this.#itemsOfThing.has(thing)) return this.itemsOf(thing);
    let folded = thing?.scope;
    while (folded && folded.scope !== this.scope) folded = folded.scope;
    return this.itemsOf(folded);
  }

  // What the event lights up, and the items that it takes place at.
  traceOf(event) {
    const spot = this.#spots.get(keyOf(event));
    const carries = event.kind === "value" || event.kind === "delivery";
    const wires = carries ? this.level.linesOf(event).flatMap((line) => this.itemsOf(line)) : [];
    const cards = this.level
      .boxesOf(event)
      .filter((box) => box !== this.scope)
      .flatMap((box) => this.standInsFor(box))
      .filter((card) => !card.isOutside || card.rows.includes(spot));
    // A card is lit as a whole for what no row of it shows.
    const wholeCards = cards.filter((card) => !card.rows.includes(spot));
    return {
      elements: [...(spot ? [spot] : []), ...wires, ...wholeCards].map(({ element }) => element),
      items: spot?.bounds ? [spot] : cards,
    };
  }

  // Puts only these wires above the cards, which in a tangled layout would hide their ends.
  raise(elements) {
    for (const wire of [...this.#raised.children]) this.#wires.append(wire);
    for (const wire of elements) this.#raised.append(wire);
  }

  show(states) {
    for (const item of this.items) {
      const [thing] = item.things;
      item.element.classList.toggle("absent", !item.things.some((each) => states.isThere(each)));
      if (item.value) setText(item.value, cutTo(ROOM_BELOW_PILL, states.ofNode(thing)));
      if (item.subtitle) {
        const room = Math.floor((item.bounds.width - 8) / (10 * LETTER_WIDTH));
        setText(item.subtitle, cutTo(room, this.#subtitleOf(thing, states)));
      }
      for (const { value, room, port } of item.rows ?? []) {
        setText(value, cutTo(room, states.ofPort(port)));
      }
    }
  }

  #subtitleOf(box, states) {
    const status =
      box.type === "group"
        ? [counted(states.membersOf(box).length, "member")]
        : states.ofMachine(box);
    return [box.type, ...status].join(" · ");
  }
}
