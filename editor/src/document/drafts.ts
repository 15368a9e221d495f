// Edits that are not saved are kept on the server, so that they outlive the tab and the server too.

import { ask, taskQueue } from "../server";
import { isDirty, type OpenFile, tell, useEditor } from "./state";

export interface Draft {
  /** Of the file that the edits have started from. */
  version: string;
  text: string;
}

/** Saves go through it too, so that no draft arrives after the save that has made it needless. */
export const inOrder = taskQueue();

let waiting: OpenFile | undefined;
let unconfirmed = 0;
let hasFailed = false;
let timer = 0;

export function readDraft(stored: string | undefined): Draft | undefined {
  try {
    const draft = JSON.parse(stored ?? "");
    return typeof draft.version === "string" && typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** False if the latest edits are not on the disk. */
export async function flushDraft(): Promise<boolean> {
  clearTimeout(timer);
  const file = waiting ?? (hasFailed ? useEditor.getState().file : undefined);
  waiting = undefined;
  if (!file) return inOrder(async () => !hasFailed);
  const draft = isDirty(file)
    ? JSON.stringify({ version: file.version, text: file.text })
    : undefined;
  ++unconfirmed;
  await inOrder(async () => {
    try {
      await ask("draft", { path: file.path, draft });
      hasFailed = false;
    } catch (fault) {
      hasFailed = draft !== undefined;
      if (hasFailed) tell(`Your edits are only in this tab. ${(fault as Error).message}`);
    }
  });
  --unconfirmed;
  return !hasFailed;
}

export function keepDrafts(): void {
  useEditor.subscribe(({ file }, { file: before }) => {
    if (!file || file.path !== before?.path) return;
    // A save from another tab has removed the draft.
    if (
      file.text === before.text &&
      file.version === before.version &&
      file.versionOnDisk === before.versionOnDisk
    )
      return;
    // The timer is not put off, so that a draft is written during long typing too.
    if (!waiting) timer = setTimeout(flushDraft, 200);
    waiting = file;
  });
  addEventListener("beforeunload", (event) => {
    // A name that is being typed takes effect when its field is left.
    (document.activeElement as HTMLElement | null)?.blur();
    if (!waiting && unconfirmed === 0 && !hasFailed) return;
    void flushDraft();
    event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => void flushDraft());
}
