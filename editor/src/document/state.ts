import { create } from "zustand";
import type { Obj, Path } from "../json/values";
import type { Component, Kind, LevelUse, Listing } from "../server";

export interface Problem {
  severity: "error" | "warning";
  message: string;
  hint: string;
  line: number;
  path: Path;
}

/** The file as it was before a change, and where that change was made. */
export interface Revision {
  root: Obj;
  canvas: Path;
  selected: ReadonlySet<number>;
}

export interface OpenFile {
  path: string;
  kind: Kind;
  /** What the edits have started from, and the server's word for those bytes. */
  savedText: string;
  version: string;
  /** Set while the file on disk is another than that. It is "" if the file has gone. */
  versionOnDisk?: string;
  /** Nothing if the text is no JSON. */
  root?: Obj;
  text: string;
  past: Revision[];
  future: Revision[];
}

interface EditorState {
  listing?: Listing;
  file?: OpenFile;
  /** The object whose `nodes` are shown. */
  canvas: Path;
  /** Indices of nodes on that canvas, or of rules. */
  selected: ReadonlySet<number>;
  problems: Problem[];
  /** The text that `problems` and `code` are of. */
  checkedText?: string;
  code?: string;
  levels: LevelUse[];
  /** The level that targets are picked from, and that Play plays; "" for none. */
  level: string;
  /** Its component that is made from the file. */
  user: string;
  components: Component[];
  notice: string;
  /** Why the latest edits could not be kept in a draft. */
  draftFault?: string;
  tab: "inspector" | "extra";
}

export const useEditor = create<EditorState>(() => ({
  canvas: [],
  selected: new Set(),
  problems: [],
  levels: [],
  level: "",
  user: "",
  components: [],
  notice: "",
  tab: "inspector",
}));

export const isDirty = (file: OpenFile): boolean => file.text !== file.savedText;

export function changeFile(changes: Partial<OpenFile>): void {
  useEditor.setState(({ file }) => ({ file: file && { ...file, ...changes } }));
}

export function select(indices: Iterable<number>): void {
  useEditor.setState({ selected: new Set(indices) });
}

export function showCanvas(canvas: Path, selected: number[] = []): void {
  useEditor.setState({ canvas, selected: new Set(selected) });
}

export function tell(notice: unknown): void {
  useEditor.setState({ notice: notice instanceof Error ? notice.message : String(notice) });
}
