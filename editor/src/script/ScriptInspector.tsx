import type { ReactNode } from "react";
import { edit, editorOf } from "../document/editing";
import { useComponents } from "../document/levels";
import { useEditor } from "../document/state";
import {
  asList,
  asNumber,
  asObject,
  asObjects,
  asText,
  ensureList,
  type Json,
  type Obj,
  objectAt,
  type Path,
  setOrOmit,
} from "../json/values";
import type { InspectorProps } from "../kinds";
import {
  CheckField,
  Field,
  LongTextField,
  NumberField,
  SelectField,
  TextField,
} from "../ui/fields";
import { Button, Section } from "../ui/lists";
import { type ScriptNodeType, titleOf } from "../vocabulary";
import { setProperty } from "./changes";
import { Declarations, pinEditorOf } from "./Declarations";
import { endOf, namesFor } from "./graph";
import { dataKinds, fitPins, pinsOf, propertyOf, scopeOf, typeOf } from "./pins";

function ValueField({
  label,
  kind,
  value,
  onChange,
}: {
  label: string;
  kind: string;
  value: Json | undefined;
  onChange: (value: Json, zero: Json) => void;
}): ReactNode {
  if (kind === "Bool")
    return (
      <CheckField
        label={label}
        value={Boolean(value)}
        onChange={(truth) => onChange(truth, false)}
      />
    );
  if (kind === "String")
    return (
      <TextField label={label} value={asText(value)} onChange={(text) => onChange(text, "")} />
    );
  if (kind === "Int" || kind === "Float")
    return (
      <NumberField
        label={label}
        isWhole={kind === "Int"}
        value={asNumber(value)}
        onChange={(number) => onChange(number, 0)}
      />
    );
  if (kind !== "Vector3") return null;
  const parts = [0, 1, 2].map((axis) => asNumber(asList(value)[axis]));
  return (
    <Field label={label}>
      {["x", "y", "z"].map((axis, at) => (
        <NumberField
          key={axis}
          bare
          label={`${label} ${axis}`}
          value={parts[at] ?? 0}
          onChange={(number) => onChange(parts.with(at, number), null)}
        />
      ))}
    </Field>
  );
}

interface NodeProps {
  root: Obj;
  canvas: Path;
  path: Path;
  type: ScriptNodeType;
}

function PropertyField({ root, canvas, path, type }: NodeProps): ReactNode {
  const components = useComponents();
  const names = namesFor(type, scopeOf(root, canvas));
  const node = objectAt(root, path);
  const field = {
    label: titleOf(type.property),
    value: asText(asObject(node.properties)[type.property]),
    onChange: (value: string) =>
      (names ? pinEditorOf : editorOf)(path)((own) => setProperty(own, value)),
  };
  if (names) return <SelectField {...field} value={propertyOf(node)} options={names} />;
  if (type.name === "GetEntityByName")
    return <SelectField {...field} orTyped options={[...components.keys()].filter(Boolean)} />;
  return type.form === "comment" ? (
    <LongTextField {...field} />
  ) : (
    <TextField {...field} placeholder={type.fallback} />
  );
}

function PinFields({ root, canvas, path, type }: NodeProps): ReactNode {
  const node = objectAt(root, path);
  const side = type.form === "constant" ? "outputs" : "inputs";
  const ends = asObjects(objectAt(root, canvas).connections).map((connection) =>
    endOf(connection, "to"),
  );
  const wired = new Set(ends.flatMap(([id, pin]) => (id === node.id ? pin : [])));
  return [...pinsOf(node, scopeOf(root, canvas))[side].entries()].map(([at, { kind, label }]) => {
    if (wired.has(at)) return null;
    const setValue = (value: Json, zero: Json): void =>
      editorOf(path)((own, all) => {
        if (asObject(asList(own[side])[at]).kind !== kind) fitPins(own, scopeOf(all, canvas));
        setOrOmit(asObject(asList(own[side])[at]), "default", value, zero);
      });
    const setKind = (chosen: string): void =>
      editorOf(path)((own) => ensureList(own, side).splice(at, 1, { kind: chosen }));
    return (
      <div key={at}>
        {type.inputs[at]?.kind === "Any" && (
          <SelectField
            label={`${titleOf(label)} is`}
            value={kind}
            options={["Any", ...dataKinds]}
            onChange={setKind}
          />
        )}
        <ValueField
          label={titleOf(label || "value")}
          kind={kind}
          value={asObject(asList(node[side])[at]).default}
          onChange={setValue}
        />
      </div>
    );
  });
}

function NodeFields(props: NodeProps): ReactNode {
  const { root, path, type } = props;
  const outputs = asObjects(objectAt(root, path).outputs);
  const changeOutputs = (change: (list: Json[]) => void): void =>
    pinEditorOf(path)((own) => change(ensureList(own, "outputs")));
  return (
    <>
      {type.property && <PropertyField {...props} />}
      {type.form === "select" && (
        <SelectField
          label="Kind"
          value={asText(outputs[0]?.kind)}
          options={dataKinds}
          onChange={(kind) => changeOutputs((list) => list.splice(0, 1, { kind }))}
        />
      )}
      {type.form === "sequence" && (
        <Field label="Outputs">
          <Button
            label="Add an output"
            onClick={() => changeOutputs((list) => list.push({ kind: "Execution" }))}
          >
            +
          </Button>
          <Button
            label="Remove the last output"
            disabled={outputs.length < 2}
            onClick={() => changeOutputs((list) => list.pop())}
          >
            −
          </Button>
        </Field>
      )}
      <PinFields {...props} />
    </>
  );
}

export function ScriptInspector({ root, canvas, path }: InspectorProps): ReactNode {
  const type = path && typeOf(objectAt(root, path));
  const setter = (key: string) => (value: string) =>
    edit((all) => Object.assign(all, { [key]: value }));
  return (
    <>
      {type && (
        <Section key={path.join()} title={titleOf(type.name)} help={type.help}>
          <NodeFields root={root} canvas={canvas} path={path} type={type} />
        </Section>
      )}
      <Declarations root={root} />
      <Section title="Script">
        <TextField
          label="Class name"
          value={asText(root.className)}
          onChange={setter("className")}
        />
        <LongTextField
          label="Description"
          value={asText(root.description)}
          onChange={setter("description")}
        />
      </Section>
    </>
  );
}

export function CompiledCode(): ReactNode {
  const code = useEditor((state) => state.code);
  return code === undefined ? (
    <Section title="AngelScript" help="The code shows here once the graph has no errors." />
  ) : (
    <pre className="code">{code}</pre>
  );
}
