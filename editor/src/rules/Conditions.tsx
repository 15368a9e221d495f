import type { ReactNode } from "react";
import { editorOf } from "../document/editing";
import { useComponents } from "../document/levels";
import {
  asList,
  asText,
  ensureList,
  isObject,
  type Json,
  moveItem,
  type Obj,
  objectAt,
  type Path,
  setOrOmit,
} from "../json/values";
import { SelectField, TextField } from "../ui/fields";
import { Button, Items } from "../ui/lists";
import { openPalette } from "../ui/Palette";
import { vocabulary } from "../vocabulary";
import { conditionEntries, conditionWords } from "./entries";
import { EntityField, Notes } from "./parts";

/** The names that the file has for flags, for variables or for facts. */
export function namesIn(value: Json | undefined, key: string): string[] {
  if (typeof value !== "object" || value === null) return [];
  const setter = { flag: "SetWorldFlag", variable: "SetWorldVariable" }[key];
  const own =
    isObject(value) &&
    asText(setter && value.type === setter ? asList(value.params)[0] : value[key]);
  return [...(own ? [own] : []), ...Object.values(value).flatMap((part) => namesIn(part, key))];
}

/** A text is a number only if it would be shown again just as it was typed. */
const valueIn = (text: string): Json =>
  text !== "" && String(Number(text)) === text && Number.isFinite(Number(text))
    ? Number(text)
    : text === "true"
      ? true
      : text === "false"
        ? false
        : text;

function Condition({ root, path }: { root: Obj; path: Path }): ReactNode {
  const components = useComponents();
  const condition = objectAt(root, path);
  const change = editorOf(path);
  const setter = (key: string) => (value: Json) =>
    change((own) => Object.assign(own, { [key]: value }));
  const key = vocabulary.rules.conditions.find((known) => condition[known] != null);
  if (!key) {
    const choose = (): void =>
      openPalette(conditionEntries, ({ make }) => change((own) => Object.assign(own, make())));
    return (
      <div className="row">
        <Button className="add" label="Choose a condition" onClick={choose} />
        <Notes path={path} />
      </div>
    );
  }
  const title = conditionWords[key]?.[0] ?? key;
  if (key === "all" || key === "any" || key === "not") {
    return (
      <fieldset className="nested" aria-label={title}>
        <b>{title}</b>
        {key === "not" ? (
          <Condition root={root} path={[...path, key]} />
        ) : (
          <Conditions root={root} owner={path} list={key} />
        )}
        <Notes path={path} except={[key]} />
      </fieldset>
    );
  }
  const states =
    components
      .get(asText(condition.of))
      ?.outputs.flatMap(({ name, state }) => (state ? name : [])) ?? [];
  return (
    <>
      <div className="row wraps">
        <b>{title}</b>
        <TextField
          bare
          label={title}
          value={asText(condition[key])}
          suggestions={key === "property" ? states : namesIn(root, key)}
          onChange={setter(key)}
        />
        {key === "property" && (
          <>
            of{" "}
            <EntityField
              bare
              label="Of"
              nobody="the subject"
              value={condition.of}
              onChange={(of) => change((own) => setOrOmit(own, "of", of, 0))}
            />
          </>
        )}
        {(key === "property" || key === "variable") && (
          <>
            <SelectField
              bare
              label="Comparison"
              value={asText(condition.is ?? "==")}
              options={vocabulary.rules.comparisons}
              onChange={setter("is")}
            />
            <TextField
              bare
              label="Value"
              value={asText(condition.value)}
              onChange={(text) => setter("value")(valueIn(text))}
            />
          </>
        )}
      </div>
      <Notes path={path} />
    </>
  );
}

/** The conditions in that list of the object at `owner`. */
export function Conditions({
  root,
  owner,
  list,
}: {
  root: Obj;
  owner: Path;
  list: string;
}): ReactNode {
  const change = (recipe: (items: Json[]) => void): void =>
    editorOf(owner)((own) => recipe(ensureList(own, list)));
  return (
    <Items
      noun="condition"
      items={asList(objectAt(root, owner)[list])}
      onAdd={() =>
        openPalette(conditionEntries, ({ make }) => change((items) => items.push(make())))
      }
      onRemove={(index) => change((items) => items.splice(index, 1))}
      onMove={(from, to) => change((items) => moveItem(items, from, to))}
    >
      {(_, index) => <Condition root={root} path={[...owner, list, index]} />}
    </Items>
  );
}
