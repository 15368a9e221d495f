// The folder's files, and below them the palette of whatever is open.

import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { create } from "zustand";
import { createFile, openFile } from "../document/files";
import { isDirty, tell, useEditor } from "../document/state";
import { kindNames } from "../document/templates";
import type { Kind } from "../server";
import { focusOnce } from "./fields";
import { Button } from "./lists";
import { Palette, type PaletteEntry } from "./Palette";

const isNarrow = (): boolean => innerWidth < 1000;

export const useSidebar = create<{ isOpen: boolean; slot: HTMLElement | null }>(() => ({
  isOpen: true,
  slot: null,
}));

/** In a narrow window the sidebar covers the canvas, so it goes once it has been used. */
export function makeRoom(): void {
  if (isNarrow()) useSidebar.setState({ isOpen: false });
}

const setSlot = (slot: HTMLElement | null): void => useSidebar.setState({ slot });

export function SidePalette<T extends PaletteEntry>({
  entries,
  onPick,
}: {
  entries: T[];
  onPick: (entry: T) => void;
}): ReactNode {
  const slot = useSidebar((state) => state.slot);
  const pick = (entry: T): void => {
    makeRoom();
    (document.activeElement as HTMLElement | null)?.blur();
    onPick(entry);
  };
  return slot && createPortal(<Palette entries={entries} onPick={pick} />, slot);
}

function NewFile(): ReactNode {
  const [kind, setKind] = useState<Kind>();
  const [name, setName] = useState("");
  if (!kind) {
    return (
      <div className="new-files">
        {Object.entries(kindNames).map(([key, words]) => (
          <Button
            key={key}
            className="add"
            label={`New ${words.toLowerCase()}`}
            onClick={() => setKind(key as Kind)}
          >
            + {words.toLowerCase()}
          </Button>
        ))}
      </div>
    );
  }
  const close = (): void => {
    setKind(undefined);
    setName("");
  };
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        createFile(kind, name.trim()).then(close).then(makeRoom).catch(tell);
      }}
    >
      <input
        ref={focusOnce}
        required
        aria-label="File name"
        placeholder={`The ${kindNames[kind].toLowerCase()}'s name`}
        value={name}
        onChange={({ target }) => setName(target.value)}
        onKeyDown={({ key }) => key === "Escape" && close()}
      />
      <button type="submit">Create</button>
      <Button className="icon" label="Cancel" onClick={close}>
        ×
      </Button>
    </form>
  );
}

export function Sidebar(): ReactNode {
  const listing = useEditor((state) => state.listing);
  const open = useEditor(({ file }) => file?.path);
  const isUnsaved = useEditor(({ file }) => file !== undefined && isDirty(file));
  const isOpen = useSidebar((state) => state.isOpen);
  return (
    <nav hidden={!isOpen} aria-label="Files and palette">
      <h2>{listing?.root.split("/").at(-1)}</h2>
      <div className="files">
        {listing?.files.map(({ path, kind, draft }) => (
          <button
            key={path}
            type="button"
            aria-current={path === open}
            title={path}
            onClick={() => openFile(path).then(makeRoom).catch(tell)}
          >
            <span>
              {(path === open ? isUnsaved : draft) && "● "}
              {path}
            </span>
            <small>{kindNames[kind]}</small>
          </button>
        ))}
        {listing?.whole === false && (
          <p className="help">The folder is too large to list in full.</p>
        )}
      </div>
      <NewFile />
      <div className="palette-slot" ref={setSlot} />
    </nav>
  );
}
