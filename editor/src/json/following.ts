// A path has indices, and these shift when nodes come and go.

import { originOf } from "./reading";
import { asList, asObject, isObject, type Json, type Obj, type Path, valueAt } from "./values";

const identityOf = (item: Obj): Json | undefined => item.nodeId ?? item.id ?? item.name;

/** The index that the item at `index` of `before` has in `after`, or -1. */
function placeIn(before: Json[], after: Json[], index: number): number {
  const item = before[index];
  if (item === after[index]) return index;
  const origin = isObject(item) && originOf(item);
  const edited = origin ? after.findIndex((other) => originOf(asObject(other)) === origin) : -1;
  if (edited >= 0) return edited;
  const identity = identityOf(asObject(item));
  if (identity === undefined) return before.length === after.length ? index : -1;
  return after.findIndex((other) => identityOf(asObject(other)) === identity);
}

/** Where the part at that path of one version of a file is in another. Nothing if it has gone. */
export function followPath(before: Obj, after: Obj, path: Path): Path | undefined {
  if (before === after) return path;
  const found: (string | number)[] = [];
  for (const [at, step] of path.entries()) {
    const next =
      typeof step === "string"
        ? step
        : placeIn(asList(valueAt(before, path.slice(0, at))), asList(valueAt(after, found)), step);
    if (next === -1) return undefined;
    found.push(next);
  }
  return found;
}
