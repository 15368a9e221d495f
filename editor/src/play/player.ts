// Drives the runtime over the JSON lines protocol. Scene time passes only while this asks for it.

import { create } from "zustand";
import { problemsIn } from "../document/checking";
import { type OpenFile, type Problem, tell, useEditor } from "../document/state";
import { readJson } from "../json/reading";
import type { Obj } from "../json/values";
import {
  ask,
  type Component,
  type Payload,
  type PlayReply,
  type PlayRequest,
  taskQueue,
} from "../server";
import { type LogRow, type Said, withEvents, withLines } from "./log";
import { type Mark, marksFor } from "./marks";

/** One version of the open file. */
interface Version {
  text: string;
  root: Obj;
}

export interface PlayState {
  mode: "stopped" | "playing" | "paused";
  /** "" if the file plays on its own. */
  level: string;
  /** The component that is made from the open file. */
  user: string;
  /** What the runtime has last been asked to load. */
  offered: Version;
  /** What it plays, which is older if it has refused that. Marks and problems have their paths in it. */
  played: Version;
  isLoaded: boolean;
  time: number;
  components: ReadonlyMap<string, Component>;
  states: ReadonlyMap<string, ReadonlyMap<string, Payload>>;
  /** What `user` would put into a save. */
  data: [string, Payload][];
  log: LogRow[];
  said: Said[];
  marks: Mark[];
  /** What has gone wrong in the open file as it ran. */
  problems: Problem[];
}

const fresh = {
  time: 0,
  components: new Map(),
  states: new Map(),
  data: [],
  log: [],
  said: [],
  marks: [],
  problems: [],
};
const stopped: PlayState = {
  ...fresh,
  mode: "stopped",
  level: "",
  user: "",
  offered: { text: "", root: {} },
  played: { text: "", root: {} },
  isLoaded: false,
};

export const usePlay = create<PlayState>(() => stopped);

const tick = 1 / 60;
const tab = crypto.randomUUID();
const inOrder = taskQueue();
/** Counts the starts and stops, so that a late reply of an earlier run is dropped. */
let run = 0;

const refusedReload = "LW0501";

const versionOf = (file: OpenFile, text: string): Version => ({
  text,
  root: (text === file.text ? file.root : readJson(text)) ?? {},
});

/** Whether a path of the runtime's is that of the open file. */
function isOpenFile(path: string, level: string): boolean {
  const { file, listing } = useEditor.getState();
  return path === (level ? `${listing?.root}/${file?.path}` : "preview");
}

/** The components of the running level that are made from the open file. */
export function usersIn({ components, level }: Pick<PlayState, "components" | "level">): string[] {
  return [...components.values()].flatMap(({ name, file }) =>
    isOpenFile(file, level) ? name : [],
  );
}

/** A spawned instance or a slice may bring the first such component, or take the watched one away. */
function keepAUser(): void {
  const state = usePlay.getState();
  if (!state.level || state.components.has(state.user)) return;
  const [user] = usersIn(state);
  if (user !== undefined) useEditor.setState({ user, components: [...state.components.values()] });
}

/** `offered` is what was on offer when the request was made. */
function take(reply: PlayReply, verb: PlayRequest["do"], offered: Version): void {
  const isRefused =
    verb === "reload" && reply.diagnostics.some(({ code }) => code === refusedReload);
  const isLoad = verb === "restart" || (verb === "reload" && !isRefused);
  const before = {
    ...usePlay.getState(),
    ...(isLoad && { played: offered, marks: [], problems: [] }),
    ...(reply.protocol ? fresh : {}),
  };
  const { user, played, level } = before;
  const isReshaped = reply.removed.length + reply.components.length > 0;
  const components = isReshaped ? new Map(before.components) : undefined;
  const states = new Map(before.states);
  for (const name of [...reply.removed, ...reply.components.map((component) => component.name)]) {
    components?.delete(name);
    states.delete(name);
  }
  for (const component of reply.components) components?.set(component.name, component);
  for (const [name, changes] of Map.groupBy(reply.states, ({ component }) => component)) {
    states.set(
      name,
      new Map([
        ...(states.get(name) ?? []),
        ...changes.map(({ channel, payload }) => [channel, payload] as const),
      ]),
    );
  }
  const own = reply.diagnostics.filter(({ file }) => isOpenFile(file, level));
  // The checker has said all that is known from the text alone.
  const found = problemsIn(
    played.text,
    own.filter(({ code }) => !isRefused && !/^LW022/.test(code)),
  );
  const now = {
    ...before,
    states,
    components: components ?? before.components,
    isLoaded: reply.loaded,
    time: reply.time,
    data: reply.data[user] ?? [],
    problems: found.length > 0 ? [...before.problems, ...found].slice(-100) : before.problems,
  };
  usePlay.setState({
    ...now,
    log: withEvents(now, reply, verb === "wait"),
    said: withLines(before, reply),
    marks: marksFor(now, reply),
  });
  keepAUser();
}

function call(verb: PlayRequest["do"], send: () => Promise<PlayReply>): Promise<void> {
  const own = run;
  const { offered } = usePlay.getState();
  return inOrder(async () => {
    if (own !== run) return;
    const reply = await send();
    if (own === run) take(reply, verb, offered);
  }).catch((fault) => {
    tell(fault);
    stop();
  });
}

function request(body: PlayRequest): Promise<void> {
  const { mode, user, isLoaded } = usePlay.getState();
  if (mode === "stopped" || (!isLoaded && body.do !== "reload" && body.do !== "restart"))
    return Promise.resolve();
  return call(body.do, () => ask("play", { ...body, tab, watch: [user] }));
}

/** A level plays the files as they are saved. On its own, the file plays as it is shown. */
export function start({ alone = false } = {}): Promise<void> {
  const { file, level: chosen, user: inLevel } = useEditor.getState();
  if (!file) return Promise.resolve();
  const level = alone ? "" : chosen;
  const [user, text] = level ? [inLevel, file.savedText] : ["Preview", file.text];
  ++run;
  usePlay.setState({ ...stopped, mode: "paused", level, user, offered: versionOf(file, text) });
  return call("restart", () =>
    ask("start", { tab, watch: [user], ...(level ? { level } : { path: file.path, text }) }),
  );
}

export function stop(): void {
  ++run;
  usePlay.setState(stopped);
}

let hasClock = false;

async function keepTime(): Promise<void> {
  hasClock = true;
  for (let played = performance.now(); usePlay.getState().mode === "playing"; ) {
    await new Promise((wake) => setTimeout(wake, 25));
    // Three ticks are exactly 50 ms. Any other count would leave a sliver, which is played as one more.
    const ticks = 3 * Math.floor((performance.now() - played) / 50);
    played += ticks * tick * 1000;
    // A level that is too slow for real time falls behind, rather than ask for ever more.
    if (usePlay.getState().mode === "playing" && ticks > 0)
      await request({ do: "wait", seconds: Math.min(ticks, 15) / 60 });
  }
  hasClock = false;
}

export function resume(): void {
  if (usePlay.getState().mode === "stopped") return;
  usePlay.setState({ mode: "playing" });
  if (!hasClock) void keepTime();
}

export const pause = (): void => usePlay.setState({ mode: "paused" });
export const reset = (): Promise<void> => request({ do: "restart" });

export async function step(): Promise<void> {
  if (usePlay.getState().mode === "stopped") return start();
  pause();
  await request({ do: "wait", seconds: tick });
}

export function deliver(
  verb: "emit" | "send",
  component: string,
  channel: string,
  payload: Payload,
): Promise<void> {
  return request({ do: verb, component, channel, payload });
}

function watchAnother(user: string): void {
  usePlay.setState({ user, data: [], said: [], marks: [] });
  // While it is paused, no other reply would bring that component's data.
  void request({ do: "look" });
}

export function followEdits(): void {
  useEditor.subscribe(
    ({ file, checkedText, problems, level: chosen, user: chosenUser }, before) => {
      const { mode, level, offered } = usePlay.getState();
      if (mode === "stopped") return;
      if (!file || file.path !== before.file?.path || chosen !== before.level) return stop();
      if (level && chosenUser !== before.user) watchAnother(chosenUser);
      const isSound =
        checkedText === file.text && problems.every(({ severity }) => severity !== "error");
      const next = level ? file.savedText : isSound ? file.text : undefined;
      if (next === undefined || next === offered.text) return;
      usePlay.setState({ offered: versionOf(file, next) });
      void request({ do: "reload", text: level ? undefined : next });
    },
  );
}
