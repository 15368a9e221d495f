import { Fragment, type ReactNode } from "react";
import { editorOf } from "../document/editing";
import { useComponents } from "../document/levels";
import {
  asList,
  asNumber,
  asText,
  ensureList,
  type Json,
  moveItem,
  type Obj,
  objectAt,
  type Path,
  setOrOmit,
} from "../json/values";
import { CheckField, NumberField, SelectField, TextField } from "../ui/fields";
import { Items, Section } from "../ui/lists";
import { openPalette } from "../ui/Palette";
import { titleOf, vocabulary } from "../vocabulary";
import { Conditions, namesIn } from "./Conditions";
import { actionEntries, firstParameters, triggerHelp } from "./entries";
import { EntityField, Notes } from "./parts";

function Parameter({
  root,
  letter,
  label,
  value,
  onChange,
}: {
  root: Obj;
  letter: string;
  label: string;
  value: Json | undefined;
  onChange: (value: Json) => void;
}): ReactNode {
  const components = useComponents();
  const field = { bare: true, label, onChange };
  if (letter === "e") return <EntityField {...field} nobody="the subject" value={value} />;
  if (label === "on")
    return <CheckField {...field} value={value === true || asNumber(value) !== 0} />;
  if (letter !== "t")
    return (
      <NumberField
        {...field}
        isWhole={letter === "i"}
        value={value === true ? 1 : asNumber(value)}
      />
    );
  if (label === "dialogue")
    return (
      <SelectField
        {...field}
        orTyped
        value={asText(value)}
        options={[...components].flatMap(([name, { type }]) =>
          name && type === label ? name : [],
        )}
      />
    );
  return (
    <TextField
      {...field}
      placeholder=""
      value={asText(value)}
      suggestions={label === "flag" || label === "variable" ? namesIn(root, label) : undefined}
    />
  );
}

function Action({ root, path }: { root: Obj; path: Path }): ReactNode {
  const action = objectAt(root, path);
  const type = vocabulary.rules.actions.find(({ name }) => name === action.type);
  const setParameter = (at: number, value: Json): void =>
    editorOf(path)((own) => {
      // The file may have too few or too many.
      own.params = (type ? firstParameters(type) : []).map((first, place) =>
        place === at ? value : (asList(own.params)[place] ?? first),
      );
    });
  return (
    <>
      <div className="row wraps">
        <b>{titleOf(asText(action.type))}</b>
        {type?.labels.map((label, at) => (
          <Fragment key={label}>
            <small>{label}</small>
            <Parameter
              root={root}
              letter={type.takes.charAt(at)}
              label={label}
              value={asList(action.params)[at]}
              onChange={(value) => setParameter(at, value)}
            />
          </Fragment>
        ))}
      </div>
      <Notes path={path} />
    </>
  );
}

export function RuleForm({ root, path }: { root: Obj; path: Path }): ReactNode {
  const rule = objectAt(root, path);
  const setter = (key: string, assumed: Json) => (value: Json) =>
    editorOf(path)((own) => setOrOmit(own, key, value, assumed));
  const changeActions = (recipe: (items: Json[]) => void): void =>
    editorOf(path)((own) => recipe(ensureList(own, "actions")));
  const { triggers } = vocabulary.rules;
  const triggerName = asText(rule.trigger ?? "OnStart");
  const trigger = triggers.find(({ name }) => name === triggerName);
  const parameter = { value: asText(rule.triggerParam), onChange: setter("triggerParam", "") };
  const setTrigger = (name: string): void =>
    editorOf(path)((own) => {
      own.trigger = name;
      // A payload is no number of seconds, and other triggers have no field that would show it.
      if (triggers.find((known) => known.name === name)?.takes !== trigger?.takes)
        delete own.triggerParam;
    });
  return (
    <div className="rule">
      <Section title="Rule">
        <TextField label="Name" value={asText(rule.name)} onChange={setter("name", "")} />
        <CheckField
          label="Enabled"
          value={rule.enabled !== false}
          onChange={setter("enabled", true)}
        />
        <CheckField
          label="Only once"
          value={rule.oneShot === true}
          onChange={setter("oneShot", false)}
        />
      </Section>
      <Section title="When" help={triggerHelp(trigger?.input ?? "")}>
        <SelectField
          label="Trigger"
          value={triggerName}
          options={triggers.map(({ name }) => [name, titleOf(name)])}
          onChange={setTrigger}
        />
        {trigger?.takes === "name" && (
          <TextField {...parameter} label="Only for" placeholder="any payload" />
        )}
        {trigger?.takes === "seconds" && (
          <TextField {...parameter} label="Seconds" placeholder="1" />
        )}
        <EntityField
          label={trigger?.takes === "entity" ? "Only for" : "Subject"}
          nobody={trigger?.takes === "entity" ? "any entity" : "the owner"}
          value={rule.sourceEntityId}
          onChange={setter("sourceEntityId", 0)}
        />
        <Notes path={path} except={["conditions", "actions"]} />
      </Section>
      <Section title="If">
        <Conditions root={root} owner={path} list="conditions" />
      </Section>
      <Section title="Then">
        <Items
          noun="action"
          items={asList(rule.actions)}
          onAdd={() =>
            openPalette(actionEntries, ({ make }) => changeActions((items) => items.push(make())))
          }
          onRemove={(index) => changeActions((items) => items.splice(index, 1))}
          onMove={(from, to) => changeActions((items) => moveItem(items, from, to))}
        >
          {(_, index) => <Action root={root} path={[...path, "actions", index]} />}
        </Items>
      </Section>
    </div>
  );
}
