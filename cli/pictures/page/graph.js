// Draws the diagram where Graphviz has put it. The page joins these files into one script.

const SVG = "http://www.w3.org/2000/svg";
const POINTS_AN_INCH = 72;
const ARROW_LENGTH = 7;

function shape(parent, tag, attributes, text) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (text !== undefined) made.textContent = text;
  return parent.appendChild(made);
}

// Graphviz's Y points up.
function pointOf(text) {
  const [x, y] = text.split(",").slice(-2).map(Number);
  return { x, y: -y };
}

function boxOf(laidOut) {
  const middle = pointOf(laidOut.pos);
  const width = laidOut.width * POINTS_AN_INCH;
  const height = laidOut.height * POINTS_AN_INCH;
  return { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
}

export function keyOf(end) {
  return end.port ? `port ${end.port}` : `node ${end.node}`;
}

export class Graph {
  // By `keyOf`: a pill or a card's row, with the element for its value.
  spots = new Map();
  linesOfNode = new Map();
  // By the number of its box.
  cards = new Map();
  // All that can be searched for and clicked.
  items = [];
  #lines;
  #raised;

  constructor(world, data) {
    const [frames, lines, nodes] = [0, 1, 2].map(() => shape(world, "g", {}));
    this.#lines = lines;
    this.#raised = shape(world, "g", { class: "raised" });
    for (const card of data.cards) this.#drawCard(card, frames, nodes, data);
    for (const pill of data.pills) this.#drawPill(pill, nodes);
    for (const line of data.lines) this.#drawLine(line, lines);
  }

  // Puts only these lines above the cards, which in a tangled layout would hide their ends.
  raise(lines) {
    for (const line of [...this.#raised.children]) this.#lines.append(line);
    for (const line of lines) this.#raised.append(line);
  }

  #add(parent, classes, item) {
    item.element = shape(parent, "g", { class: classes.filter(Boolean).join(" ") });
    item.element.item = item;
    item.lines = [];
    this.items.push(item);
    return item;
  }

  #drawCard(card, frames, parent, { titleHeight, rowHeight }) {
    if (card.frame?.bb) {
      const [left, bottom, right, top] = card.frame.bb.split(",").map(Number);
      const size = { width: right - left, height: top - bottom };
      shape(frames, "rect", { class: "frame-box", x: left, y: -top, rx: 10, ...size });
      shape(frames, "text", { class: "frame-name", x: left + 10, y: 12 - top }, card.label);
    }
    const box = boxOf(card.shape);
    const words = [card.name, card.type, ...card.rows.map((row) => `${card.name}.${row.name}`)];
    const item = this.#add(parent, ["card", card.isInstance && "instance"], {
      name: card.name,
      title: `${card.name} (${card.type})`.trim(),
      words: words.join("\n").toLowerCase(),
      sources: [card.source],
      box,
      ports: [],
    });
    this.cards.set(card.box, item);
    const { element } = item;
    const { x, y, width } = box;
    shape(element, "rect", { class: "body", rx: 5, ...box });
    const head = { x: x + 1, y: y + 1, width: width - 2, height: titleHeight };
    shape(element, "rect", { class: "head", rx: 4, ...head });
    const middle = { x: x + width / 2, "text-anchor": "middle" };
    shape(element, "text", { class: "title", y: y + 14, ...middle }, card.label);
    shape(element, "text", { class: "kind", y: y + 29, ...middle }, card.type);

    card.rows.forEach((row, index) => {
      const top = y + 1 + titleHeight + index * rowHeight;
      const left = { x: x + 7, y: top + rowHeight / 2 };
      const right = { ...left, x: x + width - 7, "text-anchor": "end" };
      const group = shape(element, "g", {});
      shape(group, "rect", {
        class: "band",
        x: x + 1,
        y: top,
        width: width - 2,
        height: rowHeight,
      });
      shape(group, "text", row.isInput ? left : right, row.name);
      const value = shape(group, "text", { class: "payload", ...(row.isInput ? right : left) });
      const room = Math.floor((width - 20 - row.name.length * 7.3) / 6.7);
      const spot = { element: group, y: left.y, value, room, item };
      item.ports.push(spot);
      this.spots.set(keyOf({ port: [card.box, row.number] }), spot);
    });
  }

  #drawPill(pill, parent) {
    const box = boxOf(pill.shape);
    const title = pill.variable ? `${pill.variable} = ${pill.expression}` : pill.expression;
    const item = this.#add(
      parent,
      ["pill", pill.isConstant && "constant", pill.isLoose && "loose"],
      {
        name: pill.variable,
        title,
        words: `${pill.variable}\n${pill.label}`.toLowerCase(),
        sources: [pill.source],
        node: pill.node,
        box,
      },
    );
    const { element } = item;
    const middle = { x: box.x + box.width / 2, "text-anchor": "middle" };
    const bottom = box.y + box.height;
    shape(element, "rect", { class: "body", rx: 11, ...box });
    if (pill.variable)
      shape(element, "text", { class: "title", y: box.y + 12, ...middle }, pill.variable);
    shape(element, "text", { y: bottom - 12, ...middle }, pill.label);
    const value = shape(element, "text", { class: "payload", y: bottom + 9, ...middle });
    const isPulse = ["[", "on", "when", "rise", "delay"].includes(pill.sign);
    const isPlain = pill.isConstant && !pill.variable && !pill.label.startsWith("$");
    item.spot = {
      element,
      y: box.y + box.height / 2,
      value: isPlain ? null : value,
      room: 18,
      isPulse,
      item,
    };
    this.spots.set(keyOf(pill), item.spot);
  }

  #drawLine(line, parent) {
    const [start, end] = [line.from, line.to].map((each) => this.spots.get(keyOf(each)));
    const [from, to] = [start.item, end.item];
    from.sources.push(line.source);
    to.sources.push(line.source);
    const parts = line.shape.pos.split(" ");
    const curve = parts.filter((part) => /^[-\d]/.test(part)).map(pointOf);
    if (curve.length === 0) return;
    let tip = pointOf(parts.find((part) => part.startsWith("e,")) ?? parts.at(-1));
    // Graphviz writes five digits, so on a huge picture a line would miss its ends.
    if (line.shape.pos.includes("e+")) {
      tip = { x: to.box.x, y: end.y };
      curve[0] = { x: from.box.x + from.box.width, y: start.y };
      curve[curve.length - 1] = { x: tip.x - ARROW_LENGTH, y: tip.y };
    }
    const last = curve.at(-1);
    const path = curve.map(({ x, y }, index) => `${["M", "C"][index] ?? ""}${x},${y}`).join(" ");
    const { element } = this.#add(parent, ["line", line.isComputed && "computed"], {
      title: line.expression,
      words: "",
      sources: [line.source],
      ends: [from, to],
      node: line.node,
    });
    shape(element, "path", { class: "reach", d: path });
    shape(element, "path", { class: "wire", d: path });
    const [dx, dy] = [(tip.y - last.y) * 0.45, (last.x - tip.x) * 0.45];
    const corners = [tip.x, tip.y, last.x + dx, last.y + dy, last.x - dx, last.y - dy];
    shape(element, "polygon", { class: "arrow", points: corners.join(" ") });
    from.lines.push(element);
    to.lines.push(element);
    if (!this.linesOfNode.has(line.node)) this.linesOfNode.set(line.node, []);
    this.linesOfNode.get(line.node).push(element);
  }
}
