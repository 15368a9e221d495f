// The changes that are the same on every canvas.

import { edit } from "../document/editing";
import { select, tell } from "../document/state";
import {
  asList,
  asNumber,
  asObject,
  asObjects,
  type Obj,
  objectAt,
  type Path,
} from "../json/values";
import type { Drawing } from "./drawing";
import { arrange, freePlace, heightOf } from "./layout";
import { type GraphKind, type NodeEntry, type Point, pointIn, type Wire } from "./model";

/** One canvas, as it is showing. */
export interface Board extends Drawing {
  kind: GraphKind;
  root: Obj;
  canvas: Path;
}

/** The pin that a wire is being drawn from. */
export interface LooseEnd {
  node: number;
  pin: number;
  isOutput: boolean;
}

const nodesIn = (root: Obj, canvas: Path): Obj[] => asObjects(objectAt(root, canvas).nodes);
const rounded = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });

/** Why the wire cannot be, or nothing if it can. */
export function objectionTo(
  { kind, nodes }: Board,
  { from, fromPin, to, toPin }: Wire,
): string | undefined {
  const given = nodes[from]?.box.outputs[fromPin]?.kind ?? "";
  const taken = nodes[to]?.box.inputs[toPin]?.kind ?? "";
  if (from === to && !kind.allowsSelfWires) return "A node cannot be wired to itself.";
  return kind.joins(given, taken)
    ? undefined
    : `That input takes \`${taken}\`, but the output gives \`${given}\`.`;
}

/** The first of these pins that the end can be wired to, or -1. One of its own kind comes before others. */
export function pinFor(
  { kind, nodes }: Board,
  end: LooseEnd,
  pins: { inputs: string[]; outputs: string[] },
): number {
  const box = nodes[end.node]?.box;
  const own = (end.isOutput ? box?.outputs : box?.inputs)?.[end.pin]?.kind ?? "";
  const others = end.isOutput ? pins.inputs : pins.outputs;
  if (others.includes(own)) return others.indexOf(own);
  return others.findIndex((other) =>
    end.isOutput ? kind.joins(own, other) : kind.joins(other, own),
  );
}

export function wireFrom(end: LooseEnd, node: number, pin: number): Wire {
  return end.isOutput
    ? { from: end.node, fromPin: end.pin, to: node, toPin: pin }
    : { from: node, fromPin: pin, to: end.node, toPin: end.pin };
}

export function addNode(board: Board, entry: NodeEntry, wish: Point, end?: LooseEnd): void {
  const { kind, canvas } = board;
  let index = 0;
  edit((root) => {
    entry.add(root, canvas);
    const nodes = nodesIn(root, canvas);
    index = nodes.length - 1;
    const box = kind.boxes(root, canvas)[index];
    if (box)
      kind.place(asObject(nodes[index]), rounded(freePlace(wish, heightOf(box), board.nodes)));
    if (end) kind.connect(root, canvas, [wireFrom(end, index, pinFor(board, end, entry))]);
  });
  select([index]);
}

export function moveNodes({ kind, canvas }: Board, moves: Iterable<[number, Point]>): void {
  edit((root) => {
    const nodes = asList(objectAt(root, canvas).nodes);
    for (const [index, position] of moves) kind.place(asObject(nodes[index]), rounded(position));
  });
}

/** The selection if that is several nodes, or else all. They keep their top left corner. */
export function arrangeNodes(board: Board, selected: ReadonlySet<number>): void {
  const chosen = [...board.nodes.entries()].filter(
    ([index]) => selected.size < 2 || selected.has(index),
  );
  const corner = cornerOf(chosen.map(([, { position }]) => position));
  const positions = arrange(
    chosen.map(([, { box }]) => box),
    wiresAmong(
      board,
      chosen.map(([index]) => index),
    ),
  );
  moveNodes(
    board,
    positions.map(({ x, y }, at) => [chosen[at]?.[0] ?? 0, { x: corner.x + x, y: corner.y + y }]),
  );
}

function cornerOf(points: Point[]): Point {
  return points.reduce(
    (a, b) => ({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) }),
    points[0] ?? { x: 0, y: 0 },
  );
}

/** Their ends are places in `indices`. */
function wiresAmong({ wires }: Board, indices: number[]): Wire[] {
  const places = new Map(indices.map((index, place) => [index, place]));
  return wires.flatMap(({ fromPin, toPin, ...wire }) => {
    const [from, to] = [places.get(wire.from), places.get(wire.to)];
    return from === undefined || to === undefined ? [] : { from, fromPin, to, toPin };
  });
}

const looseAmong = ({ nodes }: Board, selected: ReadonlySet<number>): number[] =>
  [...nodes.keys()].filter((index) => selected.has(index) && !nodes[index]?.box.isPermanent);

export function removeSelection(board: Board, selected: ReadonlySet<number>, wires: Wire[]): void {
  edit((root) => {
    board.kind.disconnect(root, board.canvas, wires);
    board.kind.remove(root, board.canvas, new Set(looseAmong(board, selected)));
  });
  select([]);
}

export function copyNodes(board: Board, selected: ReadonlySet<number>): Obj | undefined {
  const indices = looseAmong(board, selected);
  if (indices.length === 0) return undefined;
  const nodes = nodesIn(board.root, board.canvas);
  const positions = indices.map((index) => board.nodes[index]?.position ?? { x: 0, y: 0 });
  const corner = cornerOf(positions);
  return {
    levelwire: board.kind.sort(board.root, board.canvas),
    nodes: indices.map((index) => asObject(nodes[index])),
    offsets: positions.map(({ x, y }) => [x - corner.x, y - corner.y]),
    wires: wiresAmong(board, indices).map(({ from, fromPin, to, toPin }) => [
      from,
      fromPin,
      to,
      toPin,
    ]),
  };
}

export function pasteNodes(board: Board, clip: Obj, wish: Point): boolean {
  const { kind, canvas } = board;
  if (clip.levelwire !== kind.sort(board.root, canvas)) return false;
  const copied = [...asObjects(clip.nodes).entries()];
  const admitted = copied.filter(([, node]) => kind.admits(board.root, canvas, node));
  if (admitted.length === 0) return false;
  const corner = freePlace(wish, 60, board.nodes);
  /** For each node's place in the clip, its index on the canvas. */
  const indices = new Map<number, number>();
  edit((root) => {
    kind.append(
      root,
      canvas,
      admitted.map(([, node]) => node),
    );
    const nodes = nodesIn(root, canvas);
    for (const [at, [place]] of admitted.entries()) {
      const index = nodes.length - admitted.length + at;
      const { x = 0, y = 0 } = pointIn(asList(clip.offsets)[place]) ?? {};
      kind.place(asObject(nodes[index]), rounded({ x: corner.x + x, y: corner.y + y }));
      indices.set(place, index);
    }
    const boxes = kind.boxes(root, canvas);
    const wires = asList(clip.wires).flatMap((wire) => {
      const [source = 0, fromPin = 0, target = 0, toPin = 0] = asList(wire).map(asNumber);
      const [from = -1, to = -1] = [indices.get(source), indices.get(target)];
      const [output, input] = [boxes[from]?.outputs[fromPin], boxes[to]?.inputs[toPin]];
      // The pins of an engine's own action are known only by its wires.
      const fits = boxes[from] && input && kind.joins(output?.kind ?? "", input.kind);
      return fits ? { from, fromPin, to, toPin } : [];
    });
    kind.connect(root, canvas, wires);
  });
  select(indices.values());
  if (admitted.length < copied.length)
    tell(`Of the ${copied.length} nodes, ${copied.length - admitted.length} cannot be here.`);
  return true;
}
