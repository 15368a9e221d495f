import type { ReactNode } from "react";
import { edit, editorOf } from "../document/editing";
import { showCanvas } from "../document/state";
import { drawingOf } from "../graph/drawing";
import { freePlace } from "../graph/layout";
import {
  asList,
  asNumber,
  asObject,
  asObjects,
  asText,
  ensureList,
  ensureObject,
  freeName,
  type Json,
  type Obj,
  objectAt,
  type Path,
} from "../json/values";
import type { InspectorProps } from "../kinds";
import { CheckField, Field, NameField, NumberField, SelectField, TextField } from "../ui/fields";
import { Button, Items, Section } from "../ui/lists";
import { titleOf, vocabulary } from "../vocabulary";
import { ActionSettings } from "./ActionSettings";
import {
  actionTypeOf,
  addPin,
  eventsIn,
  idSource,
  movePin,
  nameOf,
  newNode,
  ownerOf,
  pinNamesOf,
  removePin,
  renamePin,
  renameVariable,
  variablesIn,
} from "./file";
import { machineGraph } from "./graph";

function NodeFields({ root, canvas, path }: { root: Obj; canvas: Path; path: Path }): ReactNode {
  const node = objectAt(root, path);
  const change = editorOf(path);
  const setName = (name: string): void =>
    change((own) => Object.assign(ensureObject(own, "values"), { name }));
  const action = actionTypeOf(node);
  if (action) return <ActionSettings root={root} path={path} type={action} />;
  if (node.type === "FsmGroupExit")
    return (
      <SelectField
        label="Exit"
        value={nameOf(node) || "out"}
        options={pinNamesOf(ownerOf(root, canvas))}
        onChange={setName}
      />
    );
  if (node.type !== "FsmState" && node.type !== "FsmGroup") {
    return Object.entries(asObject(node.values)).map(([key, value]) => (
      <Field key={key} label={key}>
        <code>{JSON.stringify(value)}</code>
      </Field>
    ));
  }
  const isState = node.type === "FsmState";
  const events = eventsIn(root);
  return (
    <>
      <TextField label="Name" value={nameOf(node)} onChange={setName} />
      <h3>{isState ? "Transitions, by their events" : "Exits"}</h3>
      <Items
        noun={isState ? "transition" : "exit"}
        items={pinNamesOf(node)}
        onAdd={() => change((own, all) => addPin(all, canvas, own))}
        onRemove={(pin) => change((own, all) => removePin(objectAt(all, canvas), own, pin))}
        onMove={(from, to) => change((own, all) => movePin(objectAt(all, canvas), own, from, to))}
      >
        {(name, pin) => {
          const field = {
            bare: true,
            value: name,
            onChange: (typed: string) => change((own) => renamePin(own, pin, typed)),
          };
          return isState ? (
            <TextField {...field} label="Event" suggestions={events} />
          ) : (
            <NameField {...field} label="Exit" taken={pinNamesOf(node)} />
          );
        }}
      </Items>
      <Button
        label={isState ? "Open its actions" : "Open the group"}
        keys="a double click"
        onClick={() => showCanvas([...path, "graph"])}
      />
    </>
  );
}

const firstValues: Record<string, Json> = { FsmBoolVar: false, FsmTextVar: "" };

function addVariable(root: Obj): void {
  const nodes = ensureList(root, "nodes");
  if (!asObjects(nodes).some(({ type }) => type === "FsmVariables")) {
    const drawn = drawingOf(machineGraph, root, []).nodes;
    const { x, y } = freePlace(drawn[0]?.position ?? { x: 60, y: 60 }, 100, drawn);
    nodes.push(newNode("FsmVariables", {}, idSource(root), x, y));
  }
  const holder = asObject(asObjects(nodes).findLast(({ type }) => type === "FsmVariables"));
  const values = { name: freeName("variable", variablesIn(root).map(nameOf)), value: 0 };
  ensureList(holder, "children").push({ enabled: true, type: "FsmNumberVar", values });
}

function removeVariable(root: Obj, index: number): void {
  const variable = variablesIn(root)[index] ?? null;
  for (const { children } of asObjects(root.nodes)) {
    const place = asList(children).indexOf(variable);
    if (place >= 0) asList(children).splice(place, 1);
  }
}

function Variables({ root }: { root: Obj }): ReactNode {
  const variables = variablesIn(root);
  const types = vocabulary.machine.variableTypes.map(
    (type) => [type, titleOf(type).replace(" Var", "")] as const,
  );
  return (
    <Items
      noun="variable"
      items={variables}
      onAdd={() => edit(addVariable)}
      onRemove={(index) => edit((all) => removeVariable(all, index))}
    >
      {(variable, index) => {
        const change = (recipe: (own: Obj, all: Obj) => void): void =>
          edit((all) => recipe(asObject(variablesIn(all)[index]), all));
        const { value } = asObject(variable.values);
        const first = {
          bare: true,
          label: "First value",
          onChange: (typed: Json) =>
            change((own) => Object.assign(ensureObject(own, "values"), { value: typed })),
        };
        const setType = (type: string): void =>
          change((own) => {
            own.type = type;
            ensureObject(own, "values").value = firstValues[type] ?? 0;
          });
        return (
          <div className="row">
            {variable.enabled === false && (
              <CheckField
                bare
                label="Enabled"
                value={false}
                onChange={(enabled) => change((own) => Object.assign(own, { enabled }))}
              />
            )}
            <NameField
              bare
              label="Variable name"
              value={nameOf(variable)}
              taken={variables.map(nameOf)}
              onChange={(name) => change((own, all) => renameVariable(all, own, name))}
            />
            <SelectField
              bare
              label="Variable type"
              value={asText(variable.type)}
              options={types}
              onChange={setType}
            />
            {variable.type === "FsmNumberVar" && <NumberField {...first} value={asNumber(value)} />}
            {variable.type === "FsmBoolVar" && <CheckField {...first} value={Boolean(value)} />}
            {variable.type === "FsmTextVar" && <TextField {...first} value={asText(value)} />}
          </div>
        );
      }}
    </Items>
  );
}

export function MachineInspector({ root, canvas, path }: InspectorProps): ReactNode {
  const node = objectAt(root, path ?? []);
  const help = (
    actionTypeOf(node) ?? vocabulary.machine.nodes.find(({ name }) => name === node.type)
  )?.help;
  return (
    <>
      {path && (
        <Section key={path.join()} title={titleOf(asText(node.type))} help={help}>
          <NodeFields root={root} canvas={canvas} path={path} />
        </Section>
      )}
      <Section title="Variables">
        <Variables root={root} />
      </Section>
    </>
  );
}
