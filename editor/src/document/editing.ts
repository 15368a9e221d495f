// Every change goes through `edit`, which is why each can be undone.

import { produce } from "immer";
import { followPath } from "../json/following";
import { readJson } from "../json/reading";
import { type Obj, objectAt, type Path } from "../json/values";
import { writeJson } from "../json/writing";
import { changeFile, type OpenFile, type Revision, useEditor } from "./state";

/** What is typed into one field, with nothing else in between, is undone as one change. */
let lastTyping: { field: Element; root: Obj } | undefined;
document.addEventListener("focusout", () => {
  lastTyping = undefined;
});

export function fieldInUse(): HTMLElement | undefined {
  const field = document.activeElement;
  return field instanceof HTMLElement && field.matches("textarea, input:not([type=checkbox])")
    ? field
    : undefined;
}

export function edit(change: (root: Obj) => void): void {
  const { file, canvas, selected } = useEditor.getState();
  if (!file?.root) return;
  const root = produce<Obj, Obj>(file.root, (draft) => {
    change(draft);
  });
  const text = writeJson(root);
  if (text === file.text) return;
  const field = fieldInUse();
  const goesOn =
    lastTyping?.root === file.root && lastTyping.field === field && file.text !== file.savedText;
  lastTyping = field && { field, root };
  const past = goesOn ? file.past : [...file.past, { root: file.root, canvas, selected }];
  changeFile({ root, text, past, future: [] });
}

/** Gives a function that changes the object at that path. */
export function editorOf(path: Path): (change: (object: Obj, root: Obj) => void) => void {
  return (change) => edit((root) => change(objectAt(root, path), root));
}

/** The same canvas and the same selection, as far as another version of the file has them. */
function placeIn(after: Obj, { root, canvas, selected }: Revision): Omit<Revision, "root"> {
  const list = "rules" in root ? "rules" : "nodes";
  const followed = followPath(root, after, canvas);
  const indices = [...selected].flatMap((index) => {
    const path = followPath(root, after, [...canvas, list, index]);
    return path ? Number(path.at(-1)) : [];
  });
  return { canvas: followed ?? [], selected: new Set(indices) };
}

/** Shows a version that has been made elsewhere. Undo brings back what was shown before. */
export function replaceFile(version: Omit<OpenFile, "root" | "past" | "future">): void {
  const { file, canvas, selected } = useEditor.getState();
  if (!file) return;
  if (version.text === file.text) {
    changeFile({ versionOnDisk: undefined, ...version });
    return;
  }
  const root = readJson(version.text);
  const shown = file.root && version.kind === file.kind && { root: file.root, canvas, selected };
  const past = shown ? [...file.past, shown] : version.kind === file.kind ? file.past : [];
  useEditor.setState({
    file: { ...version, root, past, future: [] },
    ...(shown && root ? placeIn(root, shown) : { canvas: [], selected: new Set() }),
  });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const { file } = useEditor.getState();
  const revision = file?.[from].at(-1);
  if (!file?.root || !revision) return;
  const { root, canvas, selected } = revision;
  const stacks = {
    [from]: file[from].slice(0, -1),
    [to]: [...file[to], { root: file.root, canvas, selected: new Set() }],
  };
  lastTyping = undefined;
  useEditor.setState({
    file: { ...file, ...stacks, root, text: writeJson(root) },
    // What is done again may remove the canvas that it was done on.
    canvas: from === "past" ? canvas : (followPath(file.root, root, canvas) ?? []),
    selected,
  });
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");
