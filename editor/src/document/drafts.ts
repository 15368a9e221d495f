// Edits that are not saved are kept on the server, so that they outlive the tab and the server too.

import { ask, taskQueue } from "../server";
import { replaceFile } from "./editing";
import { isDirty, type OpenFile, useEditor } from "./state";

export interface Draft {
  /** Of the file that the edits have started from. */
  version: string;
  text: string;
}

/** Saves go through it too, so that no draft arrives after the save that has made it needless. */
export const inOrder = taskQueue();

/** A file has one draft, so all tabs that show it must show the same edits. */
const otherTabs = new BroadcastChannel("edits");

let waiting: OpenFile | undefined;
let unconfirmed = 0;
let isOwnChange = true;
let timer = 0;

const hasFailed = (): boolean => useEditor.getState().draftFault !== undefined;

export function readDraft(stored: string | undefined): Draft | undefined {
  try {
    const draft = JSON.parse(stored ?? "");
    return typeof draft.version === "string" && typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

export function tellOtherTabs(file = useEditor.getState().file): void {
  if (!file) return;
  const { path, kind, savedText, version, versionOnDisk, text } = file;
  otherTabs.postMessage({ path, kind, savedText, version, versionOnDisk, text });
}

/** For a change that has come from elsewhere, where the draft is looked after too. */
export function withoutDraft(change: () => void): void {
  isOwnChange = false;
  try {
    change();
  } finally {
    isOwnChange = true;
  }
}

/** False if the latest edits are not on the disk. */
export async function flushDraft(): Promise<boolean> {
  clearTimeout(timer);
  if (waiting) tellOtherTabs(waiting);
  const file = waiting ?? (hasFailed() ? useEditor.getState().file : undefined);
  waiting = undefined;
  if (!file) return inOrder(async () => !hasFailed());
  const draft = isDirty(file)
    ? JSON.stringify({ version: file.version, text: file.text })
    : undefined;
  ++unconfirmed;
  const draftFault = await inOrder(() => ask("draft", { path: file.path, draft })).then(
    () => undefined,
    ({ message }: Error) => draft && message,
  );
  --unconfirmed;
  useEditor.setState({ draftFault });
  return !hasFailed();
}

export function keepDrafts(): void {
  useEditor.subscribe(({ file }, { file: before }) => {
    if (!file || file.path !== before?.path || !(isOwnChange || waiting)) return;
    // A new version on disk counts, since a save by another server has removed the draft.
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
  otherTabs.addEventListener("message", ({ data }) => {
    // Edits that wait here are newer, and the other tab is about to get them.
    if (data.path === useEditor.getState().file?.path && !waiting)
      withoutDraft(() => replaceFile(data));
  });
  addEventListener("beforeunload", (event) => {
    // A name that is being typed takes effect when its field is left.
    (document.activeElement as HTMLElement | null)?.blur();
    if (!waiting && unconfirmed === 0 && !hasFailed()) return;
    void flushDraft();
    event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => void flushDraft());
}
