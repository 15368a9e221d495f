import { type Box, type GraphKind, indicesById, type NodeEntry, type Pin } from "../graph/model";
import {
  asNumber,
  asObject,
  asObjects,
  asText,
  ensureList,
  freeName,
  isObject,
  type Json,
  type Obj,
  objectAt,
  type Path,
  removeWhere,
} from "../json/values";
import { type MachineNodeType, type Setting, titleOf, vocabulary } from "../vocabulary";
import {
  actionTypeOf,
  allNodes,
  idSource,
  nameOf,
  newNode,
  nodesToAddTo,
  ownerOf,
  pinNamesOf,
  variablesIn,
} from "./file";

const pins = (labels: string[]): Pin[] => labels.map((label) => ({ kind: "Execution", label }));
const firstFew = (lines: string[]): string[] =>
  lines.length > 4 ? [...lines.slice(0, 3), `and ${lines.length - 3} more`] : lines;

/** A line for the action's box, or "" if the setting is not worth one. */
function summaryOf(
  { key, label, kind, fallback, variableKey, options }: Setting,
  values: Obj,
): string {
  const value = values[key] ?? fallback;
  if (values[variableKey]) return `${label}: ${asText(values[variableKey])}`;
  if (kind === "truth") return value ? label : "";
  if (kind === "option") return `${label}: ${options[asNumber(value)] ?? "?"}`;
  if (kind === "target") {
    const { object, component, field } = asObject(value);
    return !field
      ? ""
      : component === "Variable"
        ? asText(field)
        : `${asText(object) || "owner"}.${asText(field)}`;
  }
  const text = asText(isObject(value) ? value.guid : value);
  return text && `${label}: ${text}`;
}

function boxOf(node: Obj, path: Path, pinsInUse: number): Box {
  const position =
    typeof node.x === "number" && typeof node.y === "number" ? { x: node.x, y: node.y } : undefined;
  const type = asText(node.type);
  const box: Box = {
    title: titleOf(type),
    lines: [],
    tone: "start",
    inputs: [],
    outputs: pins([""]),
    position,
  };
  const inner = asObjects(asObject(node.graph).nodes);
  const named = { title: nameOf(node) || "(no name)", subtitle: box.title, inputs: pins([""]) };
  const inside = [...path, "graph"];
  switch (type) {
    case "FsmAwake":
    case "FsmStart":
    case "FsmUpdate":
      return box;
    case "FsmActionEntry":
    case "FsmGroupIn":
      return { ...box, isPermanent: true };
    case "FsmVariables":
      return {
        ...box,
        tone: "value",
        outputs: [],
        lines: firstFew(variablesIn({ nodes: [node] }).map(nameOf)),
      };
    case "FsmGroupExit":
      return { ...box, ...named, title: nameOf(node) || "out", outputs: [] };
    case "FsmState": {
      const actions = inner
        .filter((action) => action.type !== "FsmActionEntry")
        .map((action) => titleOf(asText(action.type)));
      return {
        ...box,
        ...named,
        inside,
        tone: "flow",
        lines: firstFew(actions),
        outputs: pins(pinNamesOf(node)),
      };
    }
    case "FsmGroup":
      return {
        ...box,
        ...named,
        inside,
        tone: "decision",
        lines: firstFew(inner.filter(({ graph }) => graph).map(nameOf)),
        outputs: pins(pinNamesOf(node)),
      };
  }
  const action = actionTypeOf(node);
  // Only the engine knows the pins of an action of its own, so this offers one more than are in use.
  const outputs = pins(action?.pins ?? [...Array(Math.min(pinsInUse, 63) + 1).keys()].map(String));
  const lines = (action?.settings ?? [])
    .map((setting) => summaryOf(setting, asObject(node.values)))
    .filter(Boolean);
  return {
    ...box,
    tone: !action ? "plain" : outputs.length > 1 ? "decision" : "action",
    inputs: pins([""]),
    outputs,
    lines,
  };
}

function entryFor(
  name: string,
  category: string,
  help: string,
  valuesFor: (root: Obj, canvas: Path) => Obj,
): NodeEntry {
  const { inputs, outputs } = boxOf({ type: name }, [], 0);
  return {
    category,
    help,
    title: titleOf(name),
    inputs: inputs.map(({ kind }) => kind),
    outputs: outputs.map(({ kind }) => kind),
    add(root, canvas) {
      const newId = idSource(root);
      nodesToAddTo(root, canvas, newId).push(newNode(name, valuesFor(root, canvas), newId));
    },
  };
}

const namesIn = (root: Obj): string[] => [...allNodes(root)].map(([node]) => nameOf(node));

function firstValues(type: string, root: Obj, canvas: Path): Obj {
  if (type === "FsmState")
    return { name: freeName("State", namesIn(root)), transitions: ["FINISHED"] };
  if (type === "FsmGroup") return { name: freeName("Group", namesIn(root)), exits: ["out"] };
  return type === "FsmGroupExit" ? { name: pinNamesOf(ownerOf(root, canvas))[0] ?? "out" } : {};
}

const repeatable = ["FsmState", "FsmGroup", "FsmGroupExit"];

function hasRoomFor({ name, atRoot, inGroup }: MachineNodeType, root: Obj, canvas: Path): boolean {
  if (name === "FsmGroupIn" || !(canvas.length === 0 ? atRoot : inGroup)) return false;
  return (
    repeatable.includes(name) ||
    !asObjects(objectAt(root, canvas).nodes).some(({ type }) => type === name)
  );
}

/** Gives the nodes, and all inside them, IDs that the file has not had. */
function renumber(graph: Obj, newId: () => number): void {
  const ids = new Map<Json | undefined, number>();
  for (const node of asObjects(graph.nodes)) {
    ids.set(node.id, newId());
    node.id = ids.get(node.id);
    renumber(asObject(node.graph), newId);
  }
  for (const link of asObjects(graph.links))
    Object.assign(link, { from: ids.get(link.from) ?? 0, to: ids.get(link.to) ?? 0 });
}

export const machineGraph: GraphKind = {
  boxes(root, canvas) {
    const { nodes, links } = objectAt(root, canvas);
    const inUse = new Map<Json | undefined, number>();
    for (const { from, fromPin } of asObjects(links))
      inUse.set(from, Math.max(inUse.get(from) ?? 0, Math.floor(asNumber(fromPin)) + 1));
    return asObjects(nodes).map((node, index) =>
      boxOf(node, [...canvas, "nodes", index], inUse.get(node.id) ?? 0),
    );
  },

  wires(root, canvas) {
    const { nodes, links } = objectAt(root, canvas);
    const indices = indicesById(asObjects(nodes).map(({ id }) => id));
    return asObjects(links).map(({ from, fromPin, to }, index) => ({
      from: indices.get(from) ?? -1,
      fromPin: asNumber(fromPin),
      to: indices.get(to) ?? -1,
      toPin: 0,
      path: [...canvas, "links", index],
    }));
  },

  entries(root, canvas) {
    if (ownerOf(root, canvas).type === "FsmState") {
      return vocabulary.machine.actions.map(({ name, category, help, settings }) =>
        entryFor(name, category, help, () =>
          Object.fromEntries(
            settings.flatMap(({ key, fallback }) => (fallback === null ? [] : [[key, fallback]])),
          ),
        ),
      );
    }
    return vocabulary.machine.nodes
      .filter((type) => hasRoomFor(type, root, canvas))
      .sort((a, b) => Number(b.inGroup) - Number(a.inGroup))
      .map(({ name, help, inGroup }) =>
        entryFor(name, inGroup ? "States" : "Machine", help, (...place) =>
          firstValues(name, ...place),
        ),
      );
  },

  trail(root, canvas) {
    const ends = [...canvas.keys()].filter((at) => canvas[at] === "graph");
    const inner = ends.map((end) => canvas.slice(0, end + 1));
    return [
      { name: "Machine", canvas: [] },
      ...inner.map((path) => ({ name: nameOf(ownerOf(root, path)) || "(no name)", canvas: path })),
    ];
  },

  joins: () => true,
  allowsSelfWires: true,

  connect(root, canvas, wires) {
    const graph = objectAt(root, canvas);
    const nodes = asObjects(graph.nodes);
    const links = ensureList(graph, "links");
    const byPin = new Map(
      asObjects(links).map((link) => [`${link.from} ${asNumber(link.fromPin)}`, link]),
    );
    for (const { fromPin, ...wire } of wires) {
      const [from, to] = [nodes[wire.from]?.id, nodes[wire.to]?.id];
      const old = byPin.get(`${from} ${fromPin}`);
      if (old) old.to = to;
      else links.push({ from, fromPin, to, toPin: 0 });
    }
  },

  disconnect(root, canvas, wires) {
    const places = new Set(wires.map(({ path }) => path?.at(-1)));
    removeWhere(objectAt(root, canvas), "links", (_, index) => places.has(index));
  },

  remove(root, canvas, indices) {
    const graph = objectAt(root, canvas);
    removeWhere(graph, "nodes", (_, index) => indices.has(index));
    const left = new Set(asObjects(graph.nodes).map(({ id }) => id));
    if (indices.size > 0)
      removeWhere(graph, "links", ({ from, to }) => !left.has(from) || !left.has(to));
  },

  place(node, position) {
    Object.assign(node, position);
  },

  sort: (root, canvas) => (ownerOf(root, canvas).type === "FsmState" ? "actions" : "states"),

  admits(root, canvas, node) {
    if (node.type === "FsmVariables" && canvas.length === 0) {
      const taken = variablesIn(root).map(nameOf);
      return !variablesIn({ nodes: [node] }).some((variable) => taken.includes(nameOf(variable)));
    }
    const type = vocabulary.machine.nodes.find(({ name }) => name === node.type);
    return !type || hasRoomFor(type, root, canvas);
  },

  append(root, canvas, nodes) {
    const newId = idSource(root);
    const taken = new Set(namesIn(root));
    renumber({ nodes }, newId);
    // The output `state` could not tell two states of one name apart.
    for (const [node] of allNodes({ nodes })) {
      if (node.type !== "FsmState" || !nameOf(node)) continue;
      if (taken.has(nameOf(node))) asObject(node.values).name = freeName(nameOf(node), taken);
      taken.add(nameOf(node));
    }
    nodesToAddTo(root, canvas, newId).push(...nodes);
  },
};
