// A script's variables, functions and custom events.

import type { ReactNode } from "react";
import { editorOf } from "../document/editing";
import { showCanvas } from "../document/state";
import {
  asList,
  asObjects,
  asText,
  ensureList,
  freeName,
  type Obj,
  objectAt,
  type Path,
  setOrOmit,
} from "../json/values";
import { CheckField, NameField, NumberField, SelectField, TextField } from "../ui/fields";
import { Button, Items, Section } from "../ui/lists";
import { removeParameter, renameCallee, renameVariable, withPinsFollowing } from "./changes";
import { dataKinds } from "./pins";

/** Like `editorOf`, for a change that may give nodes other pins. */
export function pinEditorOf(path: Path): ReturnType<typeof editorOf> {
  return (change) =>
    editorOf(path)((own, root) => withPinsFollowing(root, () => change(own, root)));
}

const namesIn = (owner: Obj, key: string): string[] =>
  asObjects(owner[key]).map(({ name }) => asText(name));

function adder(path: Path, key: string, wish: string, rest: () => Obj): () => void {
  return () =>
    pinEditorOf(path)((owner) =>
      ensureList(owner, key).push({ name: freeName(wish, namesIn(owner, key)), ...rest() }),
    );
}

/** A variable's first value is in the file as a literal of AngelScript. */
function LiteralField({
  kind,
  literal,
  onChange,
}: {
  kind: string;
  literal: string;
  onChange: (literal: string) => void;
}): ReactNode {
  const field = { bare: true, label: "First value" };
  const number = Number(literal.replace(/f$/i, ""));
  if (kind === "Bool")
    return (
      <CheckField
        {...field}
        value={literal === "true"}
        onChange={(truth) => onChange(String(truth))}
      />
    );
  if (kind === "Int" && !Number.isNaN(number))
    return (
      <NumberField
        {...field}
        isWhole
        value={number}
        onChange={(typed) => onChange(String(typed))}
      />
    );
  if (kind === "Float" && !Number.isNaN(number))
    return (
      <NumberField
        {...field}
        value={number}
        onChange={(typed) => onChange(`${typed}${/[.e]/.test(`${typed}`) ? "" : ".0"}f`)}
      />
    );
  if (kind === "String" && /^("([^"\\]|\\["\\])*")?$/.test(literal)) {
    const text = literal.slice(1, -1).replace(/\\(.)/g, "$1");
    return (
      <TextField
        {...field}
        value={text}
        onChange={(typed) => onChange(`"${typed.replace(/["\\]/g, "\\$&")}"`)}
      />
    );
  }
  return literal ? <TextField {...field} value={literal} onChange={onChange} /> : null;
}

/** With `owner`, a parameter of the function or custom event there. */
function Variable({
  root,
  path,
  taken,
  owner,
}: {
  root: Obj;
  path: Path;
  taken: string[];
  owner?: Path;
}): ReactNode {
  const variable = objectAt(root, path);
  const noun = owner ? "Parameter" : "Variable";
  const rename = (name: string): void =>
    editorOf(path)((own, all) => renameVariable(all, own, name, owner && objectAt(all, owner)));
  const setType = (type: string): void =>
    pinEditorOf(path)((own) => {
      own.type = type;
      delete own.default;
    });
  return (
    <div className="row" data-kind={asText(variable.type)}>
      <i className="dot" />
      <NameField
        bare
        label={`${noun} name`}
        value={asText(variable.name)}
        taken={taken}
        onChange={rename}
      />
      <SelectField
        bare
        label={`${noun} type`}
        value={asText(variable.type)}
        options={dataKinds}
        onChange={setType}
      />
      {!owner && (
        <LiteralField
          kind={asText(variable.type)}
          literal={asText(variable.default)}
          onChange={(literal) => editorOf(path)((own) => setOrOmit(own, "default", literal, ""))}
        />
      )}
    </div>
  );
}

function Callee({
  root,
  list,
  index,
}: {
  root: Obj;
  list: "functions" | "customEvents";
  index: number;
}): ReactNode {
  const path = [list, index];
  const callee = objectAt(root, path);
  const isFunction = list === "functions";
  return (
    <>
      <div className="row">
        <NameField
          bare
          label={isFunction ? "Function name" : "Event name"}
          value={asText(callee.name)}
          taken={namesIn(root, list)}
          onChange={(name) => editorOf(path)((own, all) => renameCallee(all, own, name))}
        />
        {isFunction && (
          <Button label={`Open ${asText(callee.name)}`} onClick={() => showCanvas(path)}>
            Open
          </Button>
        )}
      </div>
      {isFunction && (
        <SelectField
          label="Returns"
          value={asText(callee.returnType)}
          options={[["Execution", "nothing"], ...dataKinds]}
          onChange={(returnType) => pinEditorOf(path)((own) => Object.assign(own, { returnType }))}
        />
      )}
      <Items
        noun="parameter"
        items={asList(callee.parameters)}
        onAdd={adder(path, "parameters", "value", () => ({ type: "Float" }))}
        onRemove={(at) => pinEditorOf(path)((own, all) => removeParameter(all, own, at))}
      >
        {(_, at) => (
          <Variable
            root={root}
            path={[...path, "parameters", at]}
            taken={namesIn(callee, "parameters")}
            owner={path}
          />
        )}
      </Items>
    </>
  );
}

export function Declarations({ root }: { root: Obj }): ReactNode {
  const remover = (key: string) => (index: number) =>
    pinEditorOf([])((all) => asList(all[key]).splice(index, 1));
  const variables = namesIn(root, "variables");
  return (
    <>
      <Section title="Variables">
        <Items
          noun="variable"
          items={variables}
          onAdd={adder([], "variables", "variable", () => ({ type: "Float" }))}
          onRemove={remover("variables")}
        >
          {(_, index) => <Variable root={root} path={["variables", index]} taken={variables} />}
        </Items>
      </Section>
      <Section title="Functions">
        <Items
          noun="function"
          items={asList(root.functions)}
          onAdd={adder([], "functions", "myFunction", () => ({
            returnType: "Execution",
            parameters: [],
            nodes: [],
            connections: [],
          }))}
          onRemove={(index) => {
            remover("functions")(index);
            showCanvas([]);
          }}
        >
          {(_, index) => <Callee root={root} list="functions" index={index} />}
        </Items>
      </Section>
      <Section title="Custom events">
        <Items
          noun="event"
          items={asList(root.customEvents)}
          onAdd={adder([], "customEvents", "Event", () => ({ parameters: [] }))}
          onRemove={remover("customEvents")}
        >
          {(_, index) => <Callee root={root} list="customEvents" index={index} />}
        </Items>
      </Section>
    </>
  );
}
