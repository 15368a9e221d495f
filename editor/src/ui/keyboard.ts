// The keys and the clipboard.

import { useEffect } from "react";
import { fieldInUse, redo, undo } from "../document/editing";
import { save } from "../document/files";
import { tell } from "../document/state";
import { isObject, type Obj } from "../json/values";

/** What the graph or the form that is showing does with its selection. */
export interface Commands {
  /** Nothing if nothing is selected. */
  copy(): Obj | undefined;
  /** False if what has been copied does not belong here. */
  paste(clip: Obj): boolean;
  remove(): void;
  /** By the names of the keys, with `Ctrl+`, `Alt+` or `Shift+` in front where that is held. */
  keys: Record<string, () => void>;
}

function clipIn(text: string): Obj {
  try {
    const clip = JSON.parse(text);
    return isObject(clip) ? clip : {};
  } catch {
    return {};
  }
}

const nameOf = (event: KeyboardEvent): string =>
  (event.ctrlKey || event.metaKey ? "Ctrl+" : "") +
  (event.altKey ? "Alt+" : "") +
  (event.shiftKey ? "Shift+" : "") +
  (event.key?.length === 1 ? event.key.toUpperCase() : event.key);

export function useCommands(commands: Commands): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const onKey = (event: KeyboardEvent): void => {
      const command = { Delete: commands.remove, Backspace: commands.remove, ...commands.keys }[
        nameOf(event)
      ];
      if (!command || (event.target as Element).closest("input, textarea, select, aside, footer"))
        return;
      event.preventDefault();
      // React Flow would move the node that has the focus at any arrow key, also with Alt.
      event.stopPropagation();
      command();
    };
    const onCopy = (event: ClipboardEvent): void => {
      const clip = fieldInUse() || getSelection()?.toString() ? undefined : commands.copy();
      if (!clip) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", JSON.stringify(clip));
      if (event.type === "cut") commands.remove();
    };
    const onPaste = (event: ClipboardEvent): void => {
      if (fieldInUse()) return;
      if (!commands.paste(clipIn(event.clipboardData?.getData("text/plain") ?? "")))
        tell("What you have copied does not belong here.");
    };
    addEventListener("keydown", onKey, { ...options, capture: true });
    addEventListener("copy", onCopy, options);
    addEventListener("cut", onCopy, options);
    addEventListener("paste", onPaste, options);
    return () => listening.abort();
  }, [commands]);
}

/** These work wherever the focus is. */
export function listenForFileKeys(): void {
  const commands: Record<string, () => unknown> = {
    "Ctrl+S": save,
    "Ctrl+Z": undo,
    "Ctrl+Shift+Z": redo,
    "Ctrl+Y": redo,
  };
  addEventListener("keydown", (event) => {
    const command = commands[nameOf(event)];
    // The browser undoes typing that has not reached the file.
    const isTyping = fieldInUse()?.matches("[data-typing], nav input, footer input, [type=search]");
    if (!command || (isTyping && command !== save)) return;
    event.preventDefault();
    command();
  });
}
