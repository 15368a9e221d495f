// Every change goes through `edit`, which is why each can be undone.

import { produce } from "immer";
import { type Obj, objectAt, type Path } from "../json/values";
import { writeJson } from "../json/writing";
import { changeFile, useEditor } from "./state";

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
    canvas,
    selected,
  });
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");
