// What the canvas needs to know of a kind of file. A node goes by its index in its canvas's `nodes`.

import type { Json, Obj, Path } from "../json/values";
import type { PaletteEntry } from "../ui/Palette";

export interface Point {
  x: number;
  y: number;
}

export interface Pin {
  kind: string;
  label: string;
  /** What it holds while it has no wire. */
  value?: string;
}

export interface Box {
  title: string;
  subtitle?: string;
  lines: string[];
  /** The colour of its header, as styles/canvas.css names it. */
  tone: "start" | "flow" | "action" | "value" | "decision" | "plain";
  inputs: Pin[];
  outputs: Pin[];
  /** Nothing if the file does not say. */
  position?: Point;
  /** The canvas that a double click opens. */
  inside?: Path;
  isPermanent?: boolean;
}

export interface Wire {
  from: number;
  fromPin: number;
  to: number;
  toPin: number;
  /** Where the file has it. */
  path?: Path;
}

export interface NodeEntry extends PaletteEntry {
  inputs: string[];
  outputs: string[];
  /** Appends the node to the canvas's `nodes`. */
  add(root: Obj, canvas: Path): void;
}

/** The functions that give nothing change `root`. */
export interface GraphKind {
  boxes(root: Obj, canvas: Path): Box[];
  wires(root: Obj, canvas: Path): Wire[];
  entries(root: Obj, canvas: Path): NodeEntry[];
  /** The canvases from the root to this one, each with its name. */
  trail(root: Obj, canvas: Path): { name: string; canvas: Path }[];
  joins(outputKind: string, inputKind: string): boolean;
  allowsSelfWires: boolean;

  /** It replaces any wire that cannot stay beside the new ones. */
  connect(root: Obj, canvas: Path, wires: Wire[]): void;
  disconnect(root: Obj, canvas: Path, wires: Wire[]): void;
  /** With their wires. */
  remove(root: Obj, canvas: Path, nodes: ReadonlySet<number>): void;
  place(node: Obj, position: Point): void;

  /** Nodes can be pasted only on a canvas of the sort that they were copied from. */
  sort(root: Obj, canvas: Path): string;
  /** False for a copied node that cannot be on this canvas, such as a second Start. */
  admits(root: Obj, canvas: Path, node: Obj): boolean;
  /** Appends the nodes, with new IDs. The wires among them are made afterwards. */
  append(root: Obj, canvas: Path, nodes: Json[]): void;
}

/** The canvas and the index of the innermost node that holds what is at that path. */
export function nodeAround(path: Path): { canvas: Path; index: number } | undefined {
  const at = path.findLastIndex(
    (step, place) => step === "nodes" && typeof path[place + 1] === "number",
  );
  return at < 0 ? undefined : { canvas: path.slice(0, at), index: Number(path[at + 1]) };
}

/** A position that a file has as `[x, y]`. */
export function pointIn(pair: Json | undefined): Point | undefined {
  const [x, y] = Array.isArray(pair) ? pair : [];
  return typeof x === "number" && typeof y === "number" ? { x, y } : undefined;
}

/** Of several nodes with one ID, the first counts. */
export function indicesById(ids: (Json | undefined)[]): Map<Json | undefined, number> {
  return new Map(ids.map((id, index) => [id, index] as const).reverse());
}
