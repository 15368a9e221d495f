import { wrapped } from "../graph/layout";
import {
  type Box,
  type GraphKind,
  indicesById,
  type NodeEntry,
  type Pin,
  pointIn,
} from "../graph/model";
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
  removeWhere,
} from "../json/values";
import { type ScriptNodeType, titleOf, vocabulary } from "../vocabulary";
import { fitPins, joins, pinsOf, propertyOf, type Scope, scopeOf, typeOf, valueText } from "./pins";

const tones: Record<string, Box["tone"]> = {
  Events: "start",
  Flow: "decision",
  Actions: "action",
  Variables: "flow",
};
const verbs: Record<string, string> = {
  get_variable: "Get",
  set_variable: "Set",
  call: "Call",
  custom_event: "On",
};

const withValues = (pins: Pin[], written: Json | undefined): Pin[] =>
  pins.map((pin, at) => ({
    ...pin,
    value: valueText(pin.kind, asObject(asList(written)[at]).default),
  }));

function boxOf(node: Obj, scope: Scope, functions: Map<Json | undefined, number>): Box {
  const type = typeOf(node);
  const { inputs, outputs } = pinsOf(node, scope);
  const name = propertyOf(node);
  const verb = name && verbs[type?.form ?? ""];
  const called = type?.form === "call" ? functions.get(name) : undefined;
  return {
    title: verb ? `${verb} ${name}` : titleOf(asText(node.type)),
    subtitle: asText(node.id),
    lines: verb ? [] : wrapped(name, type?.form === "comment" ? 12 : 1),
    tone: !type || type.form === "comment" ? "plain" : (tones[type.category] ?? "value"),
    inputs: withValues(inputs, node.inputs),
    outputs: type?.form === "constant" ? withValues(outputs, node.outputs) : outputs,
    position: pointIn(node.position),
    inside: called === undefined ? undefined : ["functions", called],
  };
}

const highestId = (body: Obj): number =>
  asObjects(body.nodes).reduce((most, { id }) => Math.max(most, asNumber(id)), 0);

function entryFor(type: ScriptNodeType, scope: Scope, name?: string): NodeEntry {
  const value = name ?? type.fallback;
  const properties = type.property ? { [type.property]: value } : undefined;
  const { inputs, outputs } = pinsOf({ type: type.name, properties }, scope);
  return {
    category: name === undefined || type.category === "Variables" ? type.category : "This script",
    title: name === undefined ? titleOf(type.name) : `${verbs[type.form]} ${name}`,
    help: type.help,
    inputs: inputs.map(({ kind }) => kind),
    outputs: outputs.map(({ kind }) => kind),
    add(root, canvas) {
      const body = objectAt(root, canvas);
      const node: Obj = { id: highestId(body) + 1, type: type.name, position: [0, 0] };
      const made = { ...node, properties };
      fitPins(made, scope);
      // The keys come in the order in which SparkEngine's editor writes them.
      const { inputs: ins, outputs: outs }: Obj = made;
      ensureList(body, "nodes").push({
        ...node,
        inputs: ins,
        outputs: outs,
        properties: properties && { ...properties },
      });
    },
  };
}

/** What a node of that type can name. Nothing if its property is free text. */
export function namesFor(
  { form, name }: ScriptNodeType,
  { variables, functions, events }: Scope,
): string[] | undefined {
  if (form === "get_variable" || form === "set_variable") return [...variables.keys()];
  if (form === "call") return [...new Set([...functions.keys(), ...events.keys()])];
  return name === "OnCustomEvent" ? [...events.keys()] : undefined;
}

export const endOf = (connection: Obj, end: "from" | "to"): [Json | undefined, number] => {
  const [id, pin] = asList(connection[end]);
  return [id, asNumber(pin)];
};

export const scriptGraph: GraphKind = {
  boxes(root, canvas) {
    const scope = scopeOf(root, canvas);
    const functions = indicesById(asObjects(root.functions).map(({ name }) => name));
    return asObjects(objectAt(root, canvas).nodes).map((node) => boxOf(node, scope, functions));
  },

  wires(root, canvas) {
    const { nodes, connections } = objectAt(root, canvas);
    const indices = indicesById(asObjects(nodes).map(({ id }) => id));
    return asObjects(connections).map((connection, index) => {
      const [[from, fromPin], [to, toPin]] = [endOf(connection, "from"), endOf(connection, "to")];
      return {
        from: indices.get(from) ?? -1,
        fromPin,
        to: indices.get(to) ?? -1,
        toPin,
        path: [...canvas, "connections", index],
      };
    });
  },

  entries(root, canvas) {
    const scope = scopeOf(root, canvas);
    return vocabulary.script.nodes
      .filter(({ isEvent }) => !isEvent || canvas.length === 0)
      .flatMap(
        (type) =>
          namesFor(type, scope)?.map((name) => entryFor(type, scope, name)) ??
          entryFor(type, scope),
      );
  },

  trail(root, canvas) {
    const main = { name: asText(root.className) || "Script", canvas: [] };
    return canvas.length > 0
      ? [main, { name: asText(objectAt(root, canvas).name), canvas }]
      : [main];
  },

  joins,
  allowsSelfWires: false,

  connect(root, canvas, wires) {
    const body = objectAt(root, canvas);
    const nodes = asObjects(body.nodes);
    const scope = scopeOf(root, canvas);
    const taken = new Set<string>();
    const made = wires.map(({ fromPin, toPin, ...wire }) => {
      const [from, to] = [asObject(nodes[wire.from]), asObject(nodes[wire.to])];
      // The file may have left out the pins of an event's parameters.
      if (fromPin >= asList(from.outputs).length) fitPins(from, scope);
      taken.add(`to ${to.id},${toPin}`);
      if (asObject(asList(from.outputs)[fromPin]).kind === "Execution")
        taken.add(`from ${from.id},${fromPin}`);
      return { from: [from.id ?? 0, fromPin], to: [to.id ?? 0, toPin] };
    });
    removeWhere(
      body,
      "connections",
      (old) => taken.has(`to ${endOf(old, "to")}`) || taken.has(`from ${endOf(old, "from")}`),
    );
    if (made.length > 0) ensureList(body, "connections").push(...made);
  },

  disconnect(root, canvas, wires) {
    const places = new Set(wires.map(({ path }) => path?.at(-1)));
    removeWhere(objectAt(root, canvas), "connections", (_, index) => places.has(index));
  },

  remove(root, canvas, indices) {
    const body = objectAt(root, canvas);
    removeWhere(body, "nodes", (_, index) => indices.has(index));
    const left = new Set(asObjects(body.nodes).map(({ id }) => id));
    if (indices.size > 0)
      removeWhere(
        body,
        "connections",
        (old) => !left.has(endOf(old, "from")[0]) || !left.has(endOf(old, "to")[0]),
      );
  },

  place(node, { x, y }) {
    node.position = [x, y];
  },

  sort: () => "visual script",
  admits: (_, canvas, node) => canvas.length === 0 || !typeOf(node)?.isEvent,

  append(root, canvas, nodes) {
    const body = objectAt(root, canvas);
    let id = highestId(body);
    const scope = scopeOf(root, canvas);
    for (const node of asObjects(nodes)) {
      node.id = ++id;
      // Here its variable or its function may be of another kind.
      fitPins(node, scope);
    }
    ensureList(body, "nodes").push(...nodes);
  },
};
