// The parts of a machine's file, and the changes that reach further than one node.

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
  moveItem,
  type Obj,
  objectAt,
  type Path,
  removeWhere,
} from "../json/values";
import { type MachineAction, vocabulary } from "../vocabulary";

export const actionTypeOf = (node: Obj): MachineAction | undefined =>
  vocabulary.machine.actions.find(({ name }) => name === node.type);
export const nameOf = (node: Obj): string => asText(asObject(node.values).name);
/** The state or the group whose inside that canvas is. */
export const ownerOf = (root: Obj, canvas: Path): Obj =>
  canvas.length > 0 ? objectAt(root, canvas.slice(0, -1)) : {};

/** Those of this canvas and of all inside it, each with its path. */
export function* allNodes(graph: Obj, canvas: Path = []): Generator<[Obj, Path]> {
  for (const [index, node] of asObjects(graph.nodes).entries()) {
    yield [node, [...canvas, "nodes", index]];
    yield* allNodes(asObject(node.graph), [...canvas, "nodes", index, "graph"]);
  }
}

const pinsKeyOf = (node: Obj): string => (node.type === "FsmGroup" ? "exits" : "transitions");

/** A state's transitions, or a group's exits. */
export function pinNamesOf(node: Obj): string[] {
  const names = asObject(node.values)[pinsKeyOf(node)];
  return names == null
    ? [node.type === "FsmGroup" ? "out" : "FINISHED"]
    : asList(names).map(asText);
}

/** Gives a function that hands out IDs. Saves go by them, so none is used twice in a file. */
export function idSource(root: Obj): () => number {
  let next = Math.max(1, asNumber(root.nextNodeId));
  for (const [node] of allNodes(root)) next = Math.max(next, asNumber(node.id) + 1);
  return () => {
    root.nextNodeId = next + 1;
    return next++;
  };
}

export function newNode(type: string, values: Obj, newId: () => number, x = 60, y = 60): Obj {
  const node: Obj = { id: newId(), type, values, x, y };
  if (type === "FsmVariables") node.children = [];
  if (type === "FsmState")
    node.graph = { nodes: [newNode("FsmActionEntry", {}, newId)], links: [] };
  if (type === "FsmGroup") {
    node.graph = {
      nodes: [
        newNode("FsmGroupIn", {}, newId),
        newNode("FsmGroupExit", { name: "out" }, newId, 640),
      ],
      links: [],
    };
  }
  return node;
}

/** The list to add a node to. A state or a group that has had no inside gets one, with its entry. */
export function nodesToAddTo(root: Obj, canvas: Path, newId: () => number): Json[] {
  if (canvas.length === 0) return ensureList(root, "nodes");
  const owner = ownerOf(root, canvas);
  const nodes = ensureList(ensureObject(owner, "graph"), "nodes");
  const entry = owner.type === "FsmGroup" ? "FsmGroupIn" : "FsmActionEntry";
  if (!asObjects(nodes).some(({ type }) => type === entry))
    nodes.push(newNode(entry, {}, newId, -200));
  return nodes;
}

/** Changes a state's transitions or a group's exits. Each link stays with its name. */
function changePins(graph: Obj, node: Obj, change: (pins: Json[]) => void): void {
  const names = pinNamesOf(node);
  // A number stands for the pin that has had that place, and a text for a new one.
  const pins: Json[] = [...names.keys()];
  change(pins);
  ensureObject(node, "values")[pinsKeyOf(node)] = pins.map((pin) =>
    typeof pin === "number" ? (names[pin] ?? "") : pin,
  );
  const isOwn = (link: Obj): boolean => link.from === node.id;
  removeWhere(graph, "links", (link) => isOwn(link) && !pins.includes(asNumber(link.fromPin)));
  for (const link of asObjects(graph.links).filter(isOwn)) {
    const place = pins.indexOf(asNumber(link.fromPin));
    if (place !== asNumber(link.fromPin)) link.fromPin = place;
  }
}

const exitsCalled = (group: Obj, name: string | undefined): Obj[] =>
  asObjects(asObject(group.graph).nodes).filter(
    (node) => node.type === "FsmGroupExit" && (nameOf(node) || "out") === name,
  );

export function addPin(root: Obj, canvas: Path, node: Obj): void {
  const isGroup = node.type === "FsmGroup";
  const name = freeName(isGroup ? "out" : "EVENT", pinNamesOf(node));
  changePins(objectAt(root, canvas), node, (pins) => pins.push(name));
  if (!isGroup) return;
  const exit = newNode(
    "FsmGroupExit",
    { name },
    idSource(root),
    640,
    100 * pinNamesOf(node).length - 40,
  );
  ensureList(ensureObject(node, "graph"), "nodes").push(exit);
}

export function removePin(graph: Obj, node: Obj, pin: number): void {
  const exits = new Set(exitsCalled(node, pinNamesOf(node)[pin]).map(({ id }) => id));
  removeWhere(asObject(node.graph), "links", ({ to }) => exits.has(to));
  removeWhere(asObject(node.graph), "nodes", ({ id }) => exits.has(id));
  changePins(graph, node, (pins) => pins.splice(pin, 1));
}

export function movePin(graph: Obj, node: Obj, from: number, to: number): void {
  changePins(graph, node, (pins) => moveItem(pins, from, to));
}

export function renamePin(node: Obj, pin: number, name: string): void {
  const names = pinNamesOf(node);
  for (const exit of exitsCalled(node, names[pin])) ensureObject(exit, "values").name = name;
  ensureObject(node, "values")[pinsKeyOf(node)] = names.with(pin, name);
}

export function variablesIn(root: Obj): Obj[] {
  return asObjects(root.nodes).flatMap((node) =>
    node.type === "FsmVariables" ? asObjects(node.children) : [],
  );
}

export function renameVariable(root: Obj, variable: Obj, name: string): void {
  const old = nameOf(variable);
  ensureObject(variable, "values").name = name;
  if (old === "") return;
  for (const [node] of allNodes(root)) {
    const values = asObject(node.values);
    const target = asObject(values.target);
    if (target.component === "Variable" && target.field === old) target.field = name;
    for (const { variableKey } of actionTypeOf(node)?.settings ?? [])
      if (values[variableKey] === old) values[variableKey] = name;
  }
}

/** The events that the file sends or waits for. */
export function eventsIn(root: Obj): string[] {
  const named = [...allNodes(root)].flatMap(([node]) =>
    node.type === "FsmState" ? pinNamesOf(node) : asText(asObject(node.values).eventName),
  );
  return ["FINISHED", ...named.filter(Boolean)];
}
