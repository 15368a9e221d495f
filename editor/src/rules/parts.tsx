// What conditions and actions have in common.

import type { ReactNode } from "react";
import { useComponents } from "../document/levels";
import { asText, type Json, type Path, startsWith } from "../json/values";
import { useProblems } from "../play/shown";
import { SelectField } from "../ui/fields";
import { Words } from "../ui/lists";

/** An entity is a component's name, or a number that the level gives a name. 0 is `nobody`. */
export function EntityField(props: {
  label: string;
  value: Json | undefined;
  nobody: string;
  bare?: boolean;
  onChange: (value: Json) => void;
}): ReactNode {
  const names = [...useComponents().keys()].filter(Boolean);
  const text = asText(props.value);
  return (
    <SelectField
      {...props}
      orTyped
      value={text === "0" ? "" : text}
      options={[["", props.nobody], ...names]}
      onChange={(name) => props.onChange(/^([1-9]\d{0,8})?$/.test(name) ? Number(name) : name)}
    />
  );
}

/** The problems at that path, except those inside the parts under these keys, which show their own. */
export function Notes({ path, except = [] }: { path: Path; except?: string[] }): ReactNode {
  const problems = useProblems();
  const isInPart = (inner: Path): boolean =>
    except.includes(String(inner[path.length])) &&
    (inner.length > path.length + 1 || inner.at(-1) === "not");
  return problems
    .filter((problem) => startsWith(problem.path, path) && !isInPart(problem.path))
    .map(({ severity, message }) => (
      <p key={message} className="note" data-problem={severity}>
        <Words text={message} />
      </p>
    ));
}
