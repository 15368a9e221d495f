// Finds the nodes that a playing component is at, and its variables.

import { idOf } from "../dialogue/file";
import { useEditor } from "../document/state";
import { pathFinder } from "../json/reading";
import {
  areAlike,
  asObjects,
  asText,
  type Obj,
  objectAt,
  type Path,
  startsWith,
} from "../json/values";
import { allNodes } from "../machine/file";
import type { Payload, PlayReply } from "../server";
import { spell } from "./log";
import type { PlayState } from "./player";

export interface Mark {
  /** In the version of the file that plays. */
  path: Path;
  /** What the node has given, or "". */
  value: string;
  /** The scene time at which a node that has only run for a moment stops being lit. */
  until?: number;
}

const afterglow = 1;

/** A machine saves the ID of each track's state, and of the action that it is in. */
function inMachine(root: Obj, data: [string, Payload][]): Mark[] {
  const saved = new Map(data);
  const nodes = [...allNodes(root)];
  return data.flatMap(([key, id]) => {
    const track = key.match(/^(\w+)\.state$/)?.[1];
    const [, state] =
      (track &&
        nodes.find(
          ([node]) =>
            node.type === "FsmState" &&
            asText(node.id) === id &&
            asText(objectAt(node, ["values"]).name) === saved.get(`${track}.name`),
        )) ||
      [];
    if (!state) return [];
    const step = nodes.find(
      ([node, path]) =>
        startsWith(path, [...state, "graph"]) && asText(node.id) === saved.get(`${track}.step`),
    );
    return { path: step?.[1] ?? state, value: "" };
  });
}

let finder: { text: string; pathAt: ReturnType<typeof pathFinder> } | undefined;

/** A step has its node's place in the file that plays, and a `detail` like "Greater 2 = `true`". */
function inScript({ played: { root, text }, user }: PlayState, reply: PlayReply): Mark[] {
  const steps = reply.events.filter(({ kind, component }) => kind === "step" && component === user);
  return [...new Map(steps.map((step) => [`${step.line}:${step.column}`, step])).values()].flatMap(
    ({ line, column, time, detail = "" }) => {
      if (finder?.text !== text) finder = { text, pathAt: pathFinder(text) };
      const canvas = finder.pathAt(line, column).slice(0, -2);
      const [, id, value = ""] = detail.match(/^\w+ (\d+)(?: = `(.*)`)?/s) ?? [];
      const index = asObjects(objectAt(root, canvas).nodes).findIndex(
        (node) => asText(node.id) === id,
      );
      return index < 0 ? [] : { path: [...canvas, "nodes", index], value, until: time + afterglow };
    },
  );
}

function inRules(root: Obj, { user }: PlayState, reply: PlayReply): Mark[] {
  const fired = reply.events.filter(
    ({ kind, component, channel }) =>
      kind === "emission" && component === user && channel === "fired",
  );
  const times = new Map(fired.map(({ payload, time }) => [payload, time]));
  return asObjects(root.rules).flatMap(({ name }, index) => {
    const time = name ? times.get(asText(name)) : undefined;
    return time === undefined ? [] : { path: ["rules", index], value: "", until: time + afterglow };
  });
}

function newMarks(state: PlayState, reply: PlayReply): Mark[] {
  const { root } = state.played;
  const kind = useEditor.getState().file?.kind;
  if (kind === "machine") return inMachine(root, state.data);
  if (kind === "visual_script") return inScript(state, reply);
  if (kind === "rules") return inRules(root, state, reply);
  const at = new Map(state.data).get("node");
  const index = asObjects(root.nodes).findIndex((node) => idOf(node) === at);
  return index < 0 ? [] : [{ path: ["nodes", index], value: "" }];
}

/** The same list as before if it looks the same, so that nothing is drawn again. */
export function marksFor(state: PlayState, reply: PlayReply): Mark[] {
  const glowing = state.marks.filter(({ until = 0 }) => until > state.time);
  const marks = [
    ...new Map(
      [...glowing, ...newMarks(state, reply)].map((mark) => [mark.path.join(), mark]),
    ).values(),
  ];
  return areAlike(marks, state.marks) ? state.marks : marks;
}

/** The states of the open file's component, and the variables that are no states. */
export function valuesOf({
  states,
  user,
  data,
}: Pick<PlayState, "states" | "user" | "data">): [string, string][] {
  const values = [...(states.get(user) ?? [])].map(([name, payload]): [string, string] => [
    name,
    spell(payload),
  ]);
  const byKey = Map.groupBy(data, ([key]) => key);
  for (const [, entry] of byKey.get("variable") ?? []) {
    // A dialogue saves `mood=kind`. A script saves `Int price`, and its value under that key.
    const [, name, text] = asText(entry).match(/^([^=]*)=(.*)$/s) ?? [];
    if (name !== undefined) values.push([name, spell(text ?? "")]);
    else {
      const [kind, variable = ""] = asText(entry).split(" ");
      const parts = (byKey.get(asText(entry)) ?? []).map(([, part]) =>
        kind === "Bool"
          ? String(part !== "")
          : kind === "String" || kind === "Entity"
            ? spell(part)
            : part,
      );
      values.push([variable, parts.join(", ")]);
    }
  }
  return values;
}
