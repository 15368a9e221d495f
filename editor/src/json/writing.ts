// Writes an edited file. What has not changed keeps its bytes, and what is new looks like its neighbours.

import { type Origin, originOf } from "./reading";
import { isObject, type Json, type Obj } from "./values";

interface Style {
  lineBreak: string;
  indent: string;
  /** Whether each key has a line of its own, as most programs write JSON. */
  isExpanded: boolean;
}

/** In the other style, only the items of these lists have a line each, so that a diff shows which have changed. */
const longLists = new Set<string | number>([
  "actions",
  "children",
  "choices",
  "connections",
  "customEvents",
  "functions",
  "links",
  "nodes",
  "rules",
  "variables",
]);

function styleOf(source: string): Style {
  return {
    lineBreak: source.includes("\r\n") ? "\r\n" : "\n",
    indent: source.match(/\n([ \t]+)/)?.[1] ?? "  ",
    isExpanded: /[[:]\s*\{\r?\n/.test(source) && !/\{[ \t]*"/.test(source),
  };
}

function entriesOf(value: Json[] | Obj): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return Object.entries(value).filter((entry): entry is [string, Json] => entry[1] !== undefined);
}

const labelFor = (key: string | number): string =>
  typeof key === "string" ? `${JSON.stringify(key)}: ` : "";

function writeNew(value: Json[] | Obj, key: string | number, margin: string, style: Style): string {
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const entries = entriesOf(value);
  const hasLines =
    entries.length > 0 && (style.isExpanded || (Array.isArray(value) && longLists.has(key)));
  const inner = hasLines ? margin + style.indent : margin;
  const parts = entries.map(
    ([name, item]) => labelFor(name) + write(item, name, undefined, inner, style),
  );
  if (!hasLines) return open + parts.join(", ") + close;
  const lineStart = style.lineBreak + inner;
  return open + lineStart + parts.join(`,${lineStart}`) + style.lineBreak + margin + close;
}

/** The entries in the order to write them, each with its place among the old ones, if it had one. */
function matchEntries(
  value: Json[] | Obj,
  was: Origin,
): [string | number, Json, number | undefined][] {
  if (Array.isArray(value)) {
    return value.map((item, index) => {
      if (!isObject(item)) return [index, item, index < was.children.length ? index : undefined];
      const origin = originOf(item);
      const place = Number(origin?.key);
      return [index, item, origin && was.children[place] === origin ? place : undefined];
    });
  }
  // JavaScript puts keys that are numbers first, whatever their order in the file.
  const places = new Map(was.children.map((child, place) => [child.key, place]));
  const rank = (key: string | number): number => places.get(key) ?? places.size;
  return entriesOf(value)
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([key, item]) => [key, item, places.get(key)]);
}

function writeEdited(value: Json[] | Obj, was: Origin, margin: string, style: Style): string {
  const { source, children } = was;
  const gapBefore = (place: number): string =>
    source.slice(
      children[place - 1]?.end ?? was.valueStart + 1,
      children[place]?.start ?? was.end - 1,
    );
  const opening = gapBefore(0);
  const usualGap = children.length > 1 ? gapBefore(children.length - 1) : `,${opening || " "}`;
  let text = source.charAt(was.valueStart);
  let lineMargin = margin;
  for (const [index, [key, item, place]] of matchEntries(value, was).entries()) {
    const gap = index === 0 ? opening : place ? gapBefore(place) : usualGap;
    lineMargin = gap.match(/\n([ \t]*)[^\n]*$/)?.[1] ?? lineMargin;
    const old = place === undefined ? undefined : children[place];
    text += gap + (old ? source.slice(old.start, old.valueStart) : labelFor(key));
    text += write(item, key, old, lineMargin, style);
  }
  return text + gapBefore(children.length) + source.charAt(was.end - 1);
}

function write(
  value: Json,
  key: string | number,
  old: Origin | undefined,
  margin: string,
  style: Style,
): string {
  const was = (isObject(value) && originOf(value)) || old;
  if (was && Object.is(was.value, value)) return was.source.slice(was.valueStart, was.end);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const hasModel = was?.children.length && Array.isArray(was.value) === Array.isArray(value);
  return hasModel && entriesOf(value).length > 0
    ? writeEdited(value, was, margin, style)
    : writeNew(value, key, margin, style);
}

/** `root` has come from `readJson`, perhaps through edits. */
export function writeJson(root: Obj): string {
  const { source = "", valueStart = 0, end = 0 } = originOf(root) ?? {};
  return (
    source.slice(0, valueStart) +
    write(root, "", undefined, "", styleOf(source)) +
    source.slice(end)
  );
}
