import type { ReactNode } from "react";

export function Button(props: {
  label: string;
  onClick: () => void;
  children?: ReactNode;
  disabled?: boolean;
  className?: string;
  keys?: string;
  isPressed?: boolean;
}): ReactNode {
  const { label, onClick, children, disabled, className, keys, isPressed } = props;
  return (
    <button
      type="button"
      className={className}
      aria-label={label}
      aria-pressed={isPressed}
      title={keys ? `${label} (${keys})` : label}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {children ?? label}
    </button>
  );
}

interface ItemsProps<T> {
  /** What one is called, as in "Remove transition". */
  noun: string;
  items: T[];
  children: (item: T, index: number) => ReactNode;
  onAdd: () => void;
  onRemove: (index: number) => void;
  onMove?: (from: number, to: number) => void;
}

/** Rows that can be added and removed, and with `onMove` reordered. */
export function Items<T>({
  noun,
  items,
  children,
  onAdd,
  onRemove,
  onMove,
}: ItemsProps<T>): ReactNode {
  return (
    <div className="items" data-items={noun}>
      {items.map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: An item of the file has no identity but its place.
        <div className="item" key={index}>
          <div className="item-body">{children(item, index)}</div>
          {onMove && (
            <>
              <Button
                className="icon"
                label={`Move ${noun} up`}
                disabled={index === 0}
                onClick={() => onMove(index, index - 1)}
              >
                ↑
              </Button>
              <Button
                className="icon"
                label={`Move ${noun} down`}
                disabled={index === items.length - 1}
                onClick={() => onMove(index, index + 1)}
              >
                ↓
              </Button>
            </>
          )}
          <Button className="icon" label={`Remove ${noun}`} onClick={() => onRemove(index)}>
            ×
          </Button>
        </div>
      ))}
      <Button className="add" label={`Add ${noun}`} onClick={onAdd}>
        + {noun}
      </Button>
    </div>
  );
}

export function Section({
  title,
  help,
  children,
}: {
  title: string;
  help?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {help && (
        <p className="help">
          <Words text={help} />
        </p>
      )}
      {children}
    </section>
  );
}

/** A message, with what it has between backticks set as code. */
export function Words({ text }: { text: string }): ReactNode {
  return [...text.split(/`([^`]*)`/).entries()].map(([at, part]) =>
    at % 2 ? <code key={at}>{part}</code> : part,
  );
}

/** For `ref`, on the item of a list that has to be in sight. */
export function reveal(item: HTMLElement | null): void {
  item?.scrollIntoView({ block: "nearest" });
}
