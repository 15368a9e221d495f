// Reads a file so that each object remembers how it was written. writing.ts uses that.

import { findNodeAtOffset, getNodePath, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Json, Obj, Path } from "./values";

/** Where a value is in its file. It is a class, so that Immer leaves it alone. */
export class Origin {
  value: Json = null;
  readonly children: Origin[] = [];

  constructor(
    readonly source: string,
    /** Of its key, or of itself if it has none. */
    readonly start: number,
    readonly valueStart: number,
    readonly end: number,
    readonly key: string | number,
  ) {}
}

// An edited copy of an object keeps this key, and `JSON.stringify` drops it.
const originKey = Symbol("origin");

export function originOf(object: Obj): Origin | undefined {
  return (object as { [originKey]?: Origin })[originKey];
}

/** A byte order mark becomes a space, which keeps the offsets. */
function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  return parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
}

function readNode(source: string, node: Node, start: number, key: string | number): Origin {
  const origin = new Origin(source, start, node.offset, node.offset + node.length, key);
  for (const [index, child] of (node.children ?? []).entries()) {
    const [name, value] = child.type === "property" ? (child.children ?? []) : [undefined, child];
    if (value) origin.children.push(readNode(source, value, child.offset, name?.value ?? index));
  }
  if (node.type === "object") {
    const members = Object.fromEntries(origin.children.map((child) => [child.key, child.value]));
    if (Object.keys(members).length !== origin.children.length)
      throw new SyntaxError("a key is given twice");
    origin.value = Object.assign(members, { [originKey]: origin });
  } else {
    origin.value = node.type === "array" ? origin.children.map((child) => child.value) : node.value;
  }
  return origin;
}

/** Nothing if the page could not write it back whole. The C++ reader says what is wrong with it. */
export function readJson(text: string): Obj | undefined {
  try {
    const errors: ParseError[] = [];
    const tree = treeOf(text, errors);
    if (tree?.type !== "object" || errors.length > 0) return undefined;
    return readNode(text, tree, tree.offset, "").value as Obj;
  } catch {
    return undefined;
  }
}

/** Gives a function that finds what is at a diagnostic's line and column, which count from 1. */
export function pathFinder(text: string): (line: number, column: number) => Path {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) ?? 0) + line.length + 1);
  let tree: Node | undefined;
  try {
    tree = treeOf(lines.join("\n"));
  } catch {
    // It nests too deeply to have parts that the page could show.
  }
  return (line, column) => {
    // A column counts code points, and an offset counts UTF-16 units.
    const before = [...(lines[line - 1] ?? "").slice(0, 2 * column)].slice(0, column - 1).join("");
    const node =
      tree && line > 0 && findNodeAtOffset(tree, (starts[line - 1] ?? 0) + before.length);
    return node ? getNodePath(node) : [];
  };
}
