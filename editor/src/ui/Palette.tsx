import { type ReactNode, useEffect, useRef, useState } from "react";
import { create } from "zustand";
import { focusOnce } from "./fields";
import { reveal, Words } from "./lists";

export interface PaletteEntry {
  category: string;
  title: string;
  help: string;
}

const squeezed = (text: string): string => text.toLowerCase().replaceAll(" ", "");

/** Titles that begin with the search come first, then those that hold it, then other matches. */
function matches<T extends PaletteEntry>(entries: T[], search: string): T[] {
  const wanted = squeezed(search);
  if (!wanted) return [...Map.groupBy(entries, ({ category }) => category).values()].flat();
  const rank = ({ title, category, help }: T): number => {
    const name = squeezed(title);
    return [
      name === wanted,
      name.startsWith(wanted),
      name.includes(wanted),
      squeezed(category + help).includes(wanted),
    ].indexOf(true);
  };
  return entries.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
}

export function Palette<T extends PaletteEntry>(props: {
  entries: T[];
  onPick: (entry: T) => void;
  isPopup?: boolean;
}): ReactNode {
  const { entries, onPick, isPopup } = props;
  const [search, setSearch] = useState("");
  const [cursor, setCursor] = useState(0);
  const found = matches(entries, search);
  const current = isPopup || search ? found[cursor] : undefined;
  return (
    <div className="palette">
      <input
        type="search"
        ref={isPopup ? focusOnce : undefined}
        aria-label="Search the palette"
        placeholder="Search"
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
          setCursor(0);
        }}
        onKeyDown={(event) => {
          const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
          if (step) setCursor(Math.max(0, Math.min(found.length - 1, cursor + step)));
          else if (event.key === "Enter" && current) {
            event.currentTarget.blur();
            onPick(current);
          } else return;
          event.preventDefault();
        }}
      />
      <div className="palette-list">
        {found.map((entry, index) => (
          <div key={entry.category + entry.title}>
            {!search && entry.category !== found[index - 1]?.category && <h3>{entry.category}</h3>}
            <button
              type="button"
              ref={entry === current ? reveal : undefined}
              aria-current={entry === current}
              title={entry.help.replaceAll("`", "")}
              onClick={() => onPick(entry)}
            >
              <span>{entry.title}</span>
              {search && <small>{entry.category}</small>}
            </button>
          </div>
        ))}
        {found.length === 0 && <p className="help">Nothing fits.</p>}
      </div>
      {isPopup && current?.help && (
        <p className="help">
          <Words text={current.help} />
        </p>
      )}
    </div>
  );
}

const usePopup = create<{ at?: { x: number; y: number }; palette?: ReactNode }>(() => ({}));

const closePalette = (): void => usePopup.setState({}, true);

/** Opens a palette at that point of the window, or else below the button that has been pressed. */
export function openPalette<T extends PaletteEntry>(
  entries: T[],
  onPick: (entry: T) => void,
  point?: { x: number; y: number },
): void {
  const { left = 0, bottom = 0 } = document.activeElement?.getBoundingClientRect() ?? {};
  const pick = (entry: T): void => {
    closePalette();
    onPick(entry);
  };
  usePopup.setState({
    at: point ?? { x: left, y: bottom },
    palette: <Palette key={performance.now()} entries={entries} onPick={pick} isPopup />,
  });
}

export function PalettePopup(): ReactNode {
  const { at, palette } = usePopup();
  const popup = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener(
      "pointerdown",
      ({ target }) => popup.current?.contains(target as Node) || closePalette(),
      options,
    );
    addEventListener("keydown", ({ key }) => key === "Escape" && closePalette(), options);
    return () => listening.abort();
  }, []);
  if (!at) return null;
  const style = {
    left: `min(${at.x}px, 100vw - 250px)`,
    top: `max(0px, min(${at.y}px, 100vh - 370px))`,
  };
  return (
    <div
      ref={popup}
      className="popup"
      role="dialog"
      aria-label="Add"
      style={style}
      // Windows asks for the browser's menu after the button's release, when this is already below the pointer.
      onContextMenu={(event) => event.preventDefault()}
    >
      {palette}
    </div>
  );
}
