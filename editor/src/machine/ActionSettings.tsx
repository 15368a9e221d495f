import type { ReactNode } from "react";
import { editorOf } from "../document/editing";
import { useComponents } from "../document/levels";
import {
  asNumber,
  asObject,
  asText,
  ensureObject,
  isObject,
  type Json,
  type Obj,
  objectAt,
  type Path,
  setOrOmit,
} from "../json/values";
import type { Component } from "../server";
import { CheckField, Field, NumberField, type Option, SelectField, TextField } from "../ui/fields";
import type { MachineAction, Setting } from "../vocabulary";
import { allNodes, eventsIn, nameOf, variablesIn } from "./file";

/** deki-fsm looks for these in an object's Transform, and for other fields in the component that it is told. */
const transformFields = [
  "position",
  "x",
  "y",
  "z",
  "rotation",
  "scale",
  "scaleX",
  "scaleY",
  "active",
];
// No component's name has a line break.
const variablesEntry = "\nvariables";

function objectOptions(root: Obj, components: Map<string, Component>, nobody: string): Option[] {
  const spawned = [...allNodes(root)].map(([node]) => asText(asObject(node.values).spawnedName));
  return [["", nobody], ...[...components.keys(), ...spawned].filter(Boolean)];
}

function ownerWords(components: Map<string, Component>): string {
  const owner = components.get("");
  return owner ? `Owner (${owner.name})` : "Owner";
}

function TargetFields({
  root,
  target,
  isRead,
  onChange,
}: {
  root: Obj;
  target: Obj;
  isRead: boolean;
  onChange: (parts: Obj) => void;
}): ReactNode {
  const components = useComponents();
  const isVariable = target.component === "Variable";
  const component = components.get(asText(target.object));
  const channels =
    (isRead ? component?.outputs.filter(({ state }) => state) : component?.inputs) ?? [];
  const kindFor = (field: string): string =>
    isVariable
      ? "Variable"
      : transformFields.includes(field)
        ? "Transform"
        : (component?.type ?? "");
  return (
    <>
      <SelectField
        label="Target"
        value={isVariable ? variablesEntry : asText(target.object)}
        options={[
          [variablesEntry, "A variable"],
          ...objectOptions(root, components, ownerWords(components)),
        ]}
        orTyped={!isVariable}
        onChange={(object) =>
          onChange(
            object === variablesEntry
              ? { object: "", component: "Variable", field: "" }
              : isVariable
                ? { object, component: "", field: "" }
                : { object },
          )
        }
      />
      <SelectField
        label={isVariable ? "Variable" : "Field"}
        value={asText(target.field)}
        options={isVariable ? variablesIn(root).map(nameOf) : channels.map(({ name }) => name)}
        orTyped={!isVariable}
        onChange={(field) =>
          onChange({ object: asText(target.object), component: kindFor(field), field })
        }
      />
    </>
  );
}

function Control({
  root,
  setting,
  value,
  bare,
  onChange,
}: {
  root: Obj;
  setting: Setting;
  value: Json;
  bare: boolean;
  onChange: (value: Json) => void;
}): ReactNode {
  const components = useComponents();
  const common = { label: setting.label, bare, onChange };
  switch (setting.kind) {
    case "number":
    case "whole":
      return <NumberField {...common} value={asNumber(value)} isWhole={setting.kind === "whole"} />;
    case "truth":
      return <CheckField {...common} value={value === true} />;
    case "option":
      return (
        <SelectField
          {...common}
          value={String(asNumber(value))}
          options={setting.options.map((words, at) => [String(at), words])}
          onChange={(at) => onChange(Number(at))}
        />
      );
    case "component":
      return (
        <SelectField
          {...common}
          value={asText(value)}
          orTyped
          options={objectOptions(
            root,
            components,
            setting.key === "newParent" ? "None" : ownerWords(components),
          )}
        />
      );
    case "event":
      return <TextField {...common} value={asText(value)} suggestions={eventsIn(root)} />;
    case "prefab":
      return (
        <TextField
          {...common}
          value={asText(isObject(value) ? value.guid : value)}
          onChange={(guid) => onChange(isObject(value) ? { ...value, guid } : guid)}
        />
      );
    default:
      return <TextField {...common} value={asText(value)} />;
  }
}

export function ActionSettings({
  root,
  path,
  type,
}: {
  root: Obj;
  path: Path;
  type: MachineAction;
}): ReactNode {
  const values = objectAt(root, [...path, "values"]);
  const change = (recipe: (values: Obj) => void): void =>
    editorOf(path)((node) => recipe(ensureObject(node, "values")));
  const variables = variablesIn(root).map(nameOf);
  return type.settings.map((setting) => {
    const { key, label, variableKey } = setting;
    if (setting.kind === "target") {
      const onChange = (parts: Obj): void =>
        change((all) => Object.assign(ensureObject(all, key), parts));
      return (
        <TargetFields
          key={key}
          root={root}
          target={asObject(values[key])}
          isRead={type.pins.length > 1}
          onChange={onChange}
        />
      );
    }
    const variable = asText(values[variableKey]);
    const offersVariable = variableKey !== "" && (variables.length > 0 || variable !== "");
    const control = (
      <Control
        key={key}
        root={root}
        setting={setting}
        value={values[key] ?? setting.fallback}
        bare={offersVariable}
        onChange={(value) => change((all) => Object.assign(all, { [key]: value }))}
      />
    );
    if (!offersVariable) return control;
    return (
      <Field key={key} label={label}>
        {!variable && control}
        <SelectField
          bare
          label={`${label} from`}
          value={variable}
          options={[["", "typed"], ...variables]}
          onChange={(name) => change((all) => setOrOmit(all, variableKey, name, ""))}
        />
      </Field>
    );
  });
}
