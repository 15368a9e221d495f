// A file may hold anything under any key, so the page reads it only through these functions.

export type Json = null | boolean | number | string | Json[] | Obj;
export type Obj = { [key: string]: Json | undefined };
/** The keys and indices that lead from a file's root to a part of it. */
export type Path = readonly (string | number)[];

type Maybe = Json | undefined;

export function isObject(value: unknown): value is Obj {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asObject = (value: Maybe): Obj => (isObject(value) ? value : {});
export const asList = (value: Maybe): Json[] => (Array.isArray(value) ? value : []);
/** What is no object counts as an empty one, so that the indices stay those of the file. */
export const asObjects = (value: Maybe): Obj[] => asList(value).map(asObject);
export const asText = (value: Maybe): string =>
  value == null || typeof value === "object" ? "" : String(value);
export const asNumber = (value: Maybe): number => Number(asText(value)) || 0;

export function valueAt(root: Maybe, path: Path): Maybe {
  let value = root;
  for (const step of path)
    value = typeof step === "number" ? asList(value)[step] : asObject(value)[step];
  return value;
}

export const objectAt = (root: Maybe, path: Path): Obj => asObject(valueAt(root, path));

export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, at) => path[at] === step);
}

/** For plain data, at any depth. */
export function areAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return (
      Array.isArray(b) && a.length === b.length && a.every((item, at) => areAlike(item, b[at]))
    );
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!areAlike(a[key], b[key])) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}

// The functions from here on are for a file that is being changed.

export function ensureList(owner: Obj, key: string): Json[] {
  if (!Array.isArray(owner[key])) owner[key] = [];
  return asList(owner[key]);
}

export function ensureObject(owner: Obj, key: string): Obj {
  if (!isObject(owner[key])) owner[key] = {};
  return asObject(owner[key]);
}

/** A key that says what the reader would assume anyway is left out, to keep the file short. */
export function setOrOmit(owner: Obj, key: string, value: Json, assumed: Json): void {
  if (value === assumed) delete owner[key];
  else owner[key] = value;
}

export function removeWhere(
  owner: Obj,
  key: string,
  goes: (item: Obj, index: number) => boolean,
): void {
  const list = asList(owner[key]);
  const kept = list.filter((item, index) => !goes(asObject(item), index));
  if (kept.length !== list.length) owner[key] = kept;
}

export function moveItem(list: Json[], from: number, to: number): void {
  list.splice(to, 0, ...list.splice(from, 1));
}

/** `wish` if it is free, or else `wish` with the lowest number after it that is. */
export function freeName(wish: string, taken: Iterable<string>): string {
  const names = taken instanceof Set ? taken : new Set(taken);
  const stem = wish.replace(/\d+$/, "");
  let name = wish;
  for (let number = 2; names.has(name); ++number) name = stem + number;
  return name;
}
