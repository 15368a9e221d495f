// Opens and saves files, and notices when they change on disk.

import { readJson } from "../json/reading";
import { ask, type Kind } from "../server";
import { flushDraft, inOrder, readDraft, tellOtherTabs, withoutDraft } from "./drafts";
import { fieldInUse, replaceFile } from "./editing";
import { findLevels } from "./levels";
import { changeFile, isDirty, type OpenFile, tell, useEditor } from "./state";
import { templateFor } from "./templates";

/** The files that have been open, for their histories. */
const earlier = new Map<string, OpenFile>();

export async function refreshListing(): Promise<void> {
  useEditor.setState({ listing: await ask("list", {}) });
}

export async function openFile(path: string): Promise<void> {
  if (!(await flushDraft()) && !confirm("Your edits are not saved. Leave this file and lose them?"))
    return;
  const { kind, text: savedText, version, draft: stored } = await ask("open", { path });
  const draft = readDraft(stored);
  const text = draft?.text ?? savedText;
  const before = useEditor.getState().file;
  if (before) earlier.set(before.path, before);
  const known = earlier.get(path);
  const { root, past, future } =
    known?.text === text ? known : { root: readJson(text), past: [], future: [] };
  const file: OpenFile = { path, kind, savedText, version, root, text, past, future };
  if (draft && isDirty(file) && draft.version !== version)
    Object.assign(file, { version: draft.version, versionOnDisk: version });
  const notice =
    isDirty(file) && known?.text !== text ? "Your unsaved edits are back. Revert drops them." : "";
  useEditor.setState({
    file,
    notice,
    draftFault: undefined,
    canvas: [],
    selected: new Set(),
    problems: [],
    checkedText: undefined,
    code: undefined,
    levels: [],
    level: "",
    user: "",
    components: [],
    tab: "inspector",
  });
  history.replaceState(null, "", `#${encodeURIComponent(path)}`);
  await Promise.all([findLevels(), refreshListing()]);
}

/** `name` has no extension yet, or the one of its kind. */
export async function createFile(kind: Kind, name: string): Promise<void> {
  const { path, text } = templateFor(kind, name);
  const { version } = await ask("version", { path });
  if (version !== "" || !(await ask("save", { path, text, version })).saved)
    throw new Error(`There is a file ${path} already.`);
  await openFile(path);
}

/** With `overwrites`, it replaces the version that the user has been told of, but still no later one. */
export function save(overwrites = false): Promise<void> {
  const field = fieldInUse();
  // A name that is being typed takes effect when its field is left.
  field?.blur();
  field?.focus();
  return inOrder(async () => {
    const { file } = useEditor.getState();
    if (!file) return;
    const { path, text } = file;
    const { saved, version } = await ask("save", {
      path,
      text,
      version: (overwrites ? file.versionOnDisk : undefined) ?? file.version,
    });
    if (useEditor.getState().file?.path !== path) return;
    changeFile(
      saved ? { savedText: text, version, versionOnDisk: undefined } : { versionOnDisk: version },
    );
    if (saved) tellOtherTabs();
    tell(saved ? "" : "Nothing has been saved.");
  }).catch(tell);
}

/** Shows the file as it is on disk. Undo brings back what was shown before. */
export async function revert(): Promise<void> {
  const path = useEditor.getState().file?.path ?? "";
  const { kind, text, version } = await ask("open", { path });
  if (useEditor.getState().file?.path !== path) return;
  replaceFile({ path, kind, savedText: text, version, text });
  tell("");
}

/** Takes the file on disk, unless that would drop edits. False if it would. */
async function followDisk(path: string): Promise<boolean> {
  const { kind, text, version } = await ask("open", { path });
  const { file } = useEditor.getState();
  if (file?.path !== path) return true;
  if (isDirty(file) && file.text !== text) return false;
  withoutDraft(() => replaceFile({ path, kind, savedText: text, version, text }));
  return true;
}

async function lookAtDisk(): Promise<void> {
  const path = useEditor.getState().file?.path;
  if (path === undefined || document.hidden) return;
  const { version } = await ask("version", { path });
  const { file } = useEditor.getState();
  if (file?.path !== path) return;
  const isNew = version !== file.version && (version !== file.versionOnDisk || !isDirty(file));
  if (isNew && version !== "" && (await followDisk(path))) return;
  const versionOnDisk = version === file.version ? undefined : version;
  if (versionOnDisk !== file.versionOnDisk) changeFile({ versionOnDisk });
}

export function watchDisk(): void {
  let lastFault = "";
  const look = async (): Promise<void> => {
    const fault = await inOrder(lookAtDisk).then(
      () => "",
      ({ message }: Error) => message,
    );
    // Told each second, it would hide every other notice.
    if (fault && fault !== lastFault) tell(fault);
    lastFault = fault;
    setTimeout(look, 1000);
  };
  void look();
  addEventListener("focus", () => void Promise.all([refreshListing(), findLevels()]).catch(tell));
}
