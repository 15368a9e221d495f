// A box's size follows from its rows, so nothing has to be drawn in order to be measured.

import { Graph, layout } from "@dagrejs/dagre";
import type { Box, Point, Wire } from "./model";

// styles/canvas.css has the same figures.
export const boxWidth = 190;
const headerHeight = 26;
const lineHeight = 16;
const rowHeight = 20;
const padding = 4;

const gapAcross = 70;
const gapDown = 36;

const topOfPins = (box: Box): number => headerHeight + padding + box.lines.length * lineHeight;
export const heightOfPin = (box: Box, pin: number): number =>
  topOfPins(box) + (pin + 0.5) * rowHeight;
export const heightOf = (box: Box): number =>
  topOfPins(box) + Math.max(box.inputs.length, box.outputs.length) * rowHeight + padding;

/** The sets of nodes that wires join, each in the order in which a breadth-first search meets them. */
function islands(count: number, wires: Wire[]): number[][] {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const { from, to } of wires) {
    neighbours[from]?.push(to);
    neighbours[to]?.push(from);
  }
  const seen = new Set<number>();
  const found: number[][] = [];
  for (let first = 0; first < count; ++first) {
    if (seen.has(first)) continue;
    const island = new Set([first]);
    for (const node of island) {
      seen.add(node);
      for (const next of neighbours[node] ?? []) island.add(next);
    }
    found.push([...island]);
  }
  return found;
}

/** The wires among these nodes that close no loop, as a depth-first search from the first of them finds. */
function forwardWires(nodes: number[], outgoing: Map<number, Wire[]>): Wire[] {
  const states = new Map(nodes.map((node) => [node, "new"]));
  const found: Wire[] = [];
  const visit = (node: number): void => {
    if (states.get(node) !== "new") return;
    states.set(node, "open");
    for (const wire of outgoing.get(node) ?? []) {
      visit(wire.to);
      if (states.get(wire.to) === "done") found.push(wire);
    }
    states.set(node, "done");
  };
  nodes.forEach(visit);
  return found;
}

// Dagre's time grows much faster than a graph. So a large island is laid out in bands, and a dense one by some of its wires.
const largestWhole = 200;
const bandSize = 60;
const mostWiresToANode = 5;

/** Dagre knows nothing of pins. This is true if the wires of most forks cross as they leave their node. */
function isUpsideDown(wires: Wire[], yOf: (node: number) => number): boolean {
  let votes = 0;
  for (const leaving of Map.groupBy(wires, ({ from }) => from).values()) {
    for (const [at, wire] of leaving.entries()) {
      const next = leaving[at + 1] ?? wire;
      votes += Math.sign((next.fromPin - wire.fromPin) * (yOf(next.to) - yOf(wire.to)));
    }
  }
  return votes < 0;
}

/** Positions from which the wires run from left to right. Islands lie below each other. */
export function arrange(boxes: Box[], wires: Wire[]): Point[] {
  const outgoing = Map.groupBy(wires, ({ from }) => from);
  const positions = boxes.map(() => ({ x: 0, y: 0 }));
  let top = 0;
  for (const island of islands(boxes.length, wires)) {
    const size = island.length > largestWhole ? bandSize : largestWhole;
    for (let start = 0; start < island.length; start += size) {
      const band = island.slice(start, start + size);
      const graph = new Graph().setGraph({ rankdir: "LR", ranksep: gapAcross, nodesep: gapDown });
      for (const index of band) {
        const box = boxes[index];
        if (box) graph.setNode(`n${index}`, { width: boxWidth, height: heightOf(box) });
      }
      const forward = forwardWires(band, outgoing);
      for (const arriving of Map.groupBy(forward, ({ to }) => to).values()) {
        for (const { from, to } of arriving.slice(0, mostWiresToANode))
          graph.setEdge(`n${from}`, `n${to}`, {});
      }
      layout(graph);
      const isMirrored = isUpsideDown(forward, (index) => graph.node(`n${index}`).y ?? 0);
      const { height: span = 0 } = graph.graph();
      for (const index of band) {
        const { x = 0, y: given = 0, height } = graph.node(`n${index}`);
        const y = isMirrored ? span - given : given;
        positions[index] = { x: Math.round(x - boxWidth / 2), y: Math.round(top + y - height / 2) };
      }
      top += span + 2 * gapDown;
    }
  }
  return positions;
}

/** The nearest place at or below `wish` where a box of that height covers none of the others. */
export function freePlace(
  wish: Point,
  height: number,
  others: { position: Point; box: Box }[],
): Point {
  const column = others.filter(({ position }) => Math.abs(position.x - wish.x) < boxWidth);
  let y = wish.y;
  for (const { position, box } of column.sort((a, b) => a.position.y - b.position.y)) {
    if (y < position.y + heightOf(box) && position.y < y + height)
      y = position.y + heightOf(box) + gapDown;
  }
  return { x: wish.x, y };
}

/** Breaks a text into the lines of a box, and cuts off what is past the last. */
export function wrapped(text: string, mostLines: number): string[] {
  const lines = text.slice(0, 40 * mostLines).match(/\S.{0,27}(?=\s|$)|\S{28}/gu) ?? [];
  return lines.length > mostLines
    ? [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1]}…`]
    : lines;
}
