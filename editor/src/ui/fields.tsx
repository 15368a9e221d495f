// The controls of the inspector and of the rules form. Each has a label, which `bare` hides.

import { type ReactNode, useId, useState } from "react";
import { tell } from "../document/state";

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  bare?: boolean;
}

export function Field({
  label,
  bare,
  children,
}: {
  label: string;
  bare?: boolean;
  children: ReactNode;
}): ReactNode {
  if (bare) return children;
  return (
    <div className="field">
      <span>{label}</span>
      <div className="row">{children}</div>
    </div>
  );
}

export function TextField(
  props: Props<string> & { suggestions?: string[]; placeholder?: string },
): ReactNode {
  const { label, value, onChange, bare, suggestions, placeholder = bare ? label : "" } = props;
  const list = useId();
  // An input would drop the line breaks.
  if (/[\r\n]/.test(value)) return <LongTextField {...props} />;
  return (
    <Field {...props}>
      <input
        aria-label={label}
        value={value}
        placeholder={placeholder}
        list={suggestions && list}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
      />
      {suggestions && (
        <datalist id={list}>
          {[...new Set(suggestions)].map((word) => (
            <option key={word} value={word} />
          ))}
        </datalist>
      )}
    </Field>
  );
}

export function LongTextField(props: Props<string>): ReactNode {
  return (
    <Field {...props}>
      <textarea
        aria-label={props.label}
        value={props.value}
        rows={3}
        onChange={(event) => props.onChange(event.target.value)}
      />
    </Field>
  );
}

/** For a name that other parts refer to. It changes when the field is left, so that no half-typed name meets another. */
export function NameField(props: Props<string> & { taken?: string[] }): ReactNode {
  const { label, value, onChange, taken } = props;
  const [typed, setTyped] = useState<string>();
  const finish = (): void => {
    setTyped(undefined);
    const name = typed?.trim();
    if (name === undefined || name === value) return;
    if (name === "") tell("A name cannot be empty.");
    else if (taken?.includes(name)) tell(`The name \`${name}\` is taken.`);
    else onChange(name);
  };
  return (
    <Field {...props}>
      <input
        aria-label={label}
        title={value}
        value={typed ?? value}
        data-typing={typed !== undefined || undefined}
        spellCheck={false}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={finish}
        onKeyDown={({ key }) => {
          if (key === "Enter") finish();
          if (key === "Escape") setTyped(undefined);
        }}
      />
    </Field>
  );
}

function numberIn(text: string, isWhole: boolean): number | undefined {
  const number = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text)
    ? Number(text)
    : Number.NaN;
  return (isWhole ? Number.isInteger(number) : Number.isFinite(number)) ? number : undefined;
}

export function NumberField(props: Props<number> & { isWhole?: boolean }): ReactNode {
  const { label, value, onChange, isWhole = false } = props;
  // What is being typed, such as "1." or "-", is shown until the value changes in another way.
  const [typed, setTyped] = useState<{ text: string; value: number }>();
  const text = typed?.value === value ? typed.text : String(value);
  const isValid = numberIn(text, isWhole) !== undefined;
  return (
    <Field {...props}>
      <input
        className="number"
        inputMode="decimal"
        aria-label={label}
        aria-invalid={!isValid}
        title={label}
        value={text}
        onChange={({ target }) => {
          const number = numberIn(target.value, isWhole);
          setTyped({ text: target.value, value: number ?? value });
          if (number !== undefined) onChange(number);
        }}
        onBlur={() => {
          if (!isValid && text.trim())
            tell(
              `\`${text}\` is no ${isWhole ? "whole number" : "number like 2.5"}, so ${label} is ${value}.`,
            );
          setTyped(undefined);
        }}
      />
    </Field>
  );
}

export function CheckField(props: Props<boolean>): ReactNode {
  return (
    <Field {...props}>
      <input
        type="checkbox"
        aria-label={props.label}
        title={props.label}
        checked={props.value}
        onChange={(event) => props.onChange(event.target.checked)}
      />
    </Field>
  );
}

/** A value, or a value and its words. */
export type Option = string | readonly [string, string];

/** With `orTyped`, its last entry lets the user type what the list lacks. */
export function SelectField(
  props: Props<string> & { options: Option[]; orTyped?: boolean },
): ReactNode {
  const { label, value, onChange, options, orTyped } = props;
  const [types, setTypes] = useState(false);
  const entries = new Map(
    options.map((option) => (typeof option === "string" ? [option, option] : option)),
  );
  // The file may hold what is not on offer, and must keep it.
  if (!entries.has(value)) entries.set(value, value || "(choose)");
  const values = [...entries.keys()];
  if (types) {
    return (
      <Field {...props}>
        <input
          ref={focusOnce}
          aria-label={label}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          onBlur={() => setTypes(false)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
      </Field>
    );
  }
  return (
    <Field {...props}>
      <select
        aria-label={label}
        value={values.indexOf(value)}
        onChange={({ target }) => {
          const chosen = values[Number(target.value)];
          if (chosen === undefined) setTypes(true);
          else onChange(chosen);
        }}
      >
        {values.map((key, index) => (
          <option key={key} value={index}>
            {entries.get(key)}
          </option>
        ))}
        {orTyped && <option value={-1}>Other…</option>}
      </select>
    </Field>
  );
}

/** For `ref`, on a field that has appeared because the user wants to type there. */
export function focusOnce(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}
