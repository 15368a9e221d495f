import type { ReactNode } from "react";
import { edit, editorOf } from "../document/editing";
import {
  asList,
  asNumber,
  asObjects,
  asText,
  ensureList,
  type Json,
  moveItem,
  type Obj,
  objectAt,
  type Path,
  setOrOmit,
} from "../json/values";
import type { InspectorProps } from "../kinds";
import { LongTextField, NameField, NumberField, SelectField, TextField } from "../ui/fields";
import { Items, Section } from "../ui/lists";
import { type Setting, titleOf, vocabulary } from "../vocabulary";
import { conditionsIn, idOf, renameNode, settingsOf, startOf, typeOf } from "./file";

function Settings({
  root,
  path,
  settings,
  bare,
}: {
  root: Obj;
  path: Path;
  settings: Setting[];
  bare?: boolean;
}): ReactNode {
  const owner = objectAt(root, path);
  const change = editorOf(path);
  return settings.map(({ key, label, kind, fallback }) => {
    const field = {
      label,
      bare,
      value: asText(owner[key]),
      onChange: (value: Json) => change((own) => setOrOmit(own, key, value, fallback ?? "")),
    };
    switch (kind) {
      case "link":
        return null;
      case "number":
        return <NumberField key={key} {...field} value={asNumber(owner[key] ?? fallback)} />;
      case "long_text":
        return <LongTextField key={key} {...field} />;
      case "condition":
        return (
          <TextField
            key={key}
            {...field}
            suggestions={conditionsIn(root)}
            placeholder={`${bare ? `${label}, ` : ""}like hasItem:key`}
          />
        );
      case "choices":
        return (
          <Items
            key={key}
            noun="choice"
            items={asList(owner[key])}
            onAdd={() => change((own) => ensureList(own, key).push({ text: "" }))}
            onRemove={(index) => change((own) => asList(own[key]).splice(index, 1))}
            onMove={(from, to) => change((own) => moveItem(asList(own[key]), from, to))}
          >
            {(_, index) => (
              <Settings
                root={root}
                path={[...path, key, index]}
                settings={vocabulary.dialogue.choice}
                bare
              />
            )}
          </Items>
        );
      default:
        return <TextField key={key} {...field} />;
    }
  });
}

export function DialogueInspector({ root, path }: InspectorProps): ReactNode {
  const ids = asObjects(root.nodes).map(idOf);
  const node = objectAt(root, path ?? []);
  return (
    <>
      {path && (
        <Section
          key={path.join()}
          title={titleOf(typeOf(node))}
          help={vocabulary.dialogue.nodes.find(({ name }) => name === typeOf(node))?.help}
        >
          <NameField
            label="ID"
            value={idOf(node)}
            taken={ids}
            onChange={(id) => editorOf(path)((own, all) => renameNode(all, own, id))}
          />
          <Settings root={root} path={path} settings={settingsOf(node)} />
        </Section>
      )}
      <Section title="Dialogue">
        <TextField
          label="Dialogue ID"
          value={asText(root.id)}
          onChange={(id) => edit((all) => Object.assign(all, { id }))}
        />
        <SelectField
          label="Starts at"
          value={startOf(root)}
          options={ids}
          onChange={(startNode) => edit((all) => Object.assign(all, { startNode }))}
        />
      </Section>
    </>
  );
}
