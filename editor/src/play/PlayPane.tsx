import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { chooseLevel } from "../document/levels";
import { isDirty, tell, useEditor } from "../document/state";
import { kindNames } from "../document/templates";
import type { Channel, Component, Payload } from "../server";
import { SelectField } from "../ui/fields";
import { Button, Words } from "../ui/lists";
import { valuesOf } from "./marks";
import { deliver, pause, reset, resume, start, step, stop, usePlay, usersIn } from "./player";

const mostComponents = 60;

/** As in a playthrough, `@Name` is a component, and quotes make anything a text. */
function payloadIn(typed: string): Payload {
  const unquoted = (text: string): string => text.replace(/^"(.*)"$/s, "$1");
  return typed.startsWith("@") ? { component: unquoted(typed.slice(1)) } : unquoted(typed);
}

/** The four systems emit for themselves, and a state that has an input of its name is changed through that. */
function outputsToEmit({ type, inputs, outputs }: Component): Channel[] {
  return Object.hasOwn(kindNames, type)
    ? []
    : outputs.filter(({ name, state }) => !state || !inputs.some((input) => input.name === name));
}

function ChannelButtons({
  component: { name, inputs, outputs },
  payload,
}: {
  component: Component;
  payload: Payload;
}): ReactNode {
  return (
    <div className="channels">
      <b>{name}</b>
      {outputs.map((output) => (
        <Button
          key={output.name}
          className="emits"
          label={`emit @${name}.${output.name}`}
          onClick={() => deliver("emit", name, output.name, payload)}
        >
          .{output.name}
        </Button>
      ))}
      {inputs.map((input) => (
        <Button
          key={input.name}
          label={`send @${name}::${input.name}`}
          onClick={() => deliver("send", name, input.name, payload)}
        >
          ::{input.name}
        </Button>
      ))}
    </div>
  );
}

function Channels(): ReactNode {
  const components = usePlay((state) => state.components);
  const user = usePlay((state) => state.user);
  const [search, setSearch] = useState("");
  const [payload, setPayload] = useState("1");
  const wanted = search.toLowerCase();
  const fits = (name: string): boolean => name.toLowerCase().includes(wanted);
  const narrowed = (component: Component): Component => {
    const isWanted = ({ name }: Channel): boolean => fits(name) || fits(component.name);
    return {
      ...component,
      inputs: component.inputs.filter(isWanted),
      outputs: outputsToEmit(component).filter(isWanted),
    };
  };
  // What the engine would set off comes first, and then the component of the open file.
  const rank = ({ name, outputs }: Component): number =>
    outputs.length > 0 ? 0 : name === user ? 1 : 2;
  const found = [...components.values()]
    .map(narrowed)
    .filter(({ inputs, outputs }) => inputs.length + outputs.length > 0)
    .sort((a, b) => rank(a) - rank(b));
  return (
    <section aria-label="Channels">
      <div className="row">
        <h2>Channels</h2>
        <input
          type="search"
          aria-label="Search the channels"
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <small>payload</small>
        <input
          aria-label="Payload"
          title="What a button below emits or sends: a text, a number or @Name"
          value={payload}
          onChange={({ target }) => setPayload(target.value)}
        />
      </div>
      <div className="scrolls">
        {found.slice(0, mostComponents).map((component) => (
          <ChannelButtons key={component.name} component={component} payload={payloadIn(payload)} />
        ))}
        {found.length > mostComponents && (
          <p className="help">Search for the other {found.length - mostComponents} components.</p>
        )}
      </div>
    </section>
  );
}

function Values(): ReactNode {
  const states = usePlay((state) => state.states);
  const user = usePlay((state) => state.user);
  const data = usePlay((state) => state.data);
  return (
    <section aria-label="Values">
      <h2>{user ? `Values of ${user}` : "Values"}</h2>
      <dl className="scrolls">
        {[...valuesOf({ states, user, data }).entries()].map(([at, [name, value]]) => (
          <div key={at}>
            <dt>{name}</dt>
            <dd title={value}>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Deliveries(): ReactNode {
  const log = usePlay((state) => state.log);
  const list = useRef<HTMLOListElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current && log.length > 0) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [log]);
  return (
    <section aria-label="Deliveries">
      <h2>Deliveries</h2>
      <ol
        ref={list}
        className="scrolls log"
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          follows.current = scrollTop + clientHeight > scrollHeight - 30;
        }}
      >
        {log.map(({ id, time, subject, payload, count, severity }) => (
          <li key={id} data-problem={severity}>
            <small>{time.toFixed(2)}</small>
            <span>
              {severity ? <Words text={subject} /> : subject} {payload}{" "}
              {count > 1 && <small>×{count}</small>}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Clock(): ReactNode {
  const time = usePlay((state) => state.time);
  return <output aria-label="Scene time">{time.toFixed(2)} s</output>;
}

export function PlayPane(): ReactNode {
  const levels = useEditor((state) => state.levels);
  const level = useEditor((state) => state.level);
  const user = useEditor((state) => state.user);
  const isUnsaved = useEditor(({ file }) => file !== undefined && isDirty(file));
  const mode = usePlay((state) => state.mode);
  const played = usePlay((state) => state.level);
  const isLoaded = usePlay((state) => state.isLoaded);
  const components = usePlay((state) => state.components);
  const atStart = levels.find(({ path }) => path === level)?.users.map(({ name }) => name) ?? [];
  const users = played ? usersIn({ components, level: played }) : atStart;
  const options = levels
    .toSorted((a, b) => Math.sign(b.users.length) - Math.sign(a.users.length))
    .map(
      ({ path, users: own }) =>
        [path, own.length > 0 ? path : `${path} (not used at its start)`] as const,
    );
  const isOn = mode !== "stopped";
  const play = async (): Promise<void> => {
    if (!isOn) await start();
    resume();
  };
  const remark = !isLoaded
    ? "It has errors, and starts when they are mended."
    : played && isUnsaved
      ? "Save to reload it in place."
      : !played && level
        ? "It plays on its own."
        : "";
  return (
    <footer>
      <div className="bar">
        {mode === "playing" ? (
          <Button className="primary" label="Pause" onClick={pause} />
        ) : (
          <Button className="primary" label="Play" onClick={play} />
        )}
        <Button label="Step" keys="one tick of 1/60 s" onClick={step} />
        <Button label="Reset" disabled={!isOn} onClick={reset} />
        <Button label="Stop" disabled={!isOn} onClick={stop} />
        <SelectField
          bare
          label="Level"
          value={level}
          options={[...options, ["", "No level: on its own"]]}
          onChange={(path) => chooseLevel(path).catch(tell)}
        />
        {users.length > 1 && (
          <SelectField
            bare
            label="Component"
            value={user}
            options={users}
            onChange={(name) => useEditor.setState({ user: name })}
          />
        )}
        {isOn && <Clock />}
        {isOn && <span className="help">{remark}</span>}
      </div>
      {isOn && (
        <div className="playing">
          <Channels />
          <Values />
          <Deliveries />
        </div>
      )}
    </footer>
  );
}
