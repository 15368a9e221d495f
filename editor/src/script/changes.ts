// Changes that nodes and wires have to follow.

import {
  asList,
  asObject,
  asObjects,
  asText,
  ensureObject,
  type Obj,
  objectAt,
  type Path,
  removeWhere,
} from "../json/values";
import { endOf } from "./graph";
import { calleeOf, fitPins, joins, pinsOf, propertyOf, type Scope, scopeOf, typeOf } from "./pins";

const canvasesOf = (root: Obj): Path[] => [
  [],
  ...asList(root.functions).map((_, index) => ["functions", index]),
];

/** Makes the change, gives each node whose pins it has changed its new ones, and cuts the wires that no longer fit. */
export function withPinsFollowing(root: Obj, change: () => void): void {
  const looks = (node: Obj, scope: Scope): string =>
    JSON.stringify(pinsOf(node, scope), ["inputs", "outputs", "kind"]);
  const before = new Map<Obj, string>();
  for (const canvas of canvasesOf(root)) {
    const scope = scopeOf(root, canvas);
    for (const node of asObjects(objectAt(root, canvas).nodes))
      before.set(node, looks(node, scope));
  }
  change();
  for (const canvas of canvasesOf(root)) {
    const scope = scopeOf(root, canvas);
    const body = objectAt(root, canvas);
    const nodes = new Map(asObjects(body.nodes).map((node) => [node.id, node]));
    const changed = new Set(
      [...nodes.values()].filter((node) => before.get(node) !== looks(node, scope)),
    );
    for (const node of changed) fitPins(node, scope);
    removeWhere(body, "connections", (connection) => {
      const [[from, fromPin], [to, toPin]] = [endOf(connection, "from"), endOf(connection, "to")];
      const [source, target] = [asObject(nodes.get(from)), asObject(nodes.get(to))];
      if (!changed.has(source) && !changed.has(target)) return false;
      return !joins(
        pinsOf(source, scope).outputs[fromPin]?.kind ?? "",
        pinsOf(target, scope).inputs[toPin]?.kind ?? "",
      );
    });
  }
}

/** Each node that names that function or custom event, with its body. */
function* nodesNaming(root: Obj, declared: Obj): Generator<[Obj, Obj]> {
  for (const canvas of canvasesOf(root)) {
    const scope = scopeOf(root, canvas);
    const body = objectAt(root, canvas);
    for (const node of asObjects(body.nodes)) {
      const form = typeOf(node)?.form;
      const named =
        form === "call"
          ? calleeOf(scope, propertyOf(node))
          : form === "custom_event" && scope.events.get(propertyOf(node));
      if (named === declared) yield [node, body];
    }
  }
}

export function setProperty(node: Obj, value: string): void {
  ensureObject(node, "properties")[typeOf(node)?.property ?? ""] = value;
}

export function renameCallee(root: Obj, declared: Obj, name: string): void {
  for (const [node] of [...nodesNaming(root, declared)]) setProperty(node, name);
  declared.name = name;
}

/** The nodes that an event's node leads to, and those that give them values. */
function chainOf(body: Obj, events: Obj[]): Obj[] {
  const nodes = new Map(asObjects(body.nodes).map((node) => [node.id, node]));
  const leaving = Map.groupBy(asObjects(body.connections), (wire) => endOf(wire, "from")[0]);
  const arriving = Map.groupBy(asObjects(body.connections), (wire) => endOf(wire, "to")[0]);
  const isExecution = (wire: Obj): boolean => {
    const [id, pin] = endOf(wire, "from");
    return asObject(asList(nodes.get(id)?.outputs)[pin]).kind === "Execution";
  };
  const chain = new Set(events.map(({ id }) => id));
  for (const id of chain) {
    for (const wire of leaving.get(id) ?? [])
      if (isExecution(wire)) chain.add(endOf(wire, "to")[0]);
    for (const wire of arriving.get(id) ?? [])
      if (!isExecution(wire)) chain.add(endOf(wire, "from")[0]);
  }
  return [...chain].map((id) => asObject(nodes.get(id)));
}

/** The nodes in which the parameters of that function or custom event hide variables. */
function nodesUnder(root: Obj, declared: Obj): Obj[] {
  if (asList(root.functions).includes(declared)) return asObjects(declared.nodes);
  return chainOf(
    root,
    [...nodesNaming(root, declared)].flatMap(([node]) => (typeOf(node)?.isEvent ? [node] : [])),
  );
}

/** `owner` is the function or custom event that it is a parameter of, if it is one. */
export function renameVariable(root: Obj, variable: Obj, name: string, owner?: Obj): void {
  const old = asText(variable.name);
  const hiders = [...asObjects(root.functions), ...asObjects(root.customEvents)].filter(
    (other) => !owner && asObjects(other.parameters).some((parameter) => parameter.name === old),
  );
  const hidden = new Set(hiders.flatMap((hider) => nodesUnder(root, hider)));
  const nodes = owner
    ? nodesUnder(root, owner)
    : canvasesOf(root).flatMap((canvas) => asObjects(objectAt(root, canvas).nodes));
  for (const node of nodes) {
    if (typeOf(node)?.form.endsWith("_variable") && propertyOf(node) === old && !hidden.has(node))
      setProperty(node, name);
  }
  variable.name = name;
}

/** The later parameters keep their wires and values. */
export function removeParameter(root: Obj, declared: Obj, index: number): void {
  // The execution pin comes first.
  const gone = index + 1;
  for (const [node, body] of [...nodesNaming(root, declared)]) {
    const [side, end] = typeOf(node)?.isEvent
      ? (["outputs", "from"] as const)
      : (["inputs", "to"] as const);
    asList(node[side]).splice(gone, 1);
    removeWhere(
      body,
      "connections",
      (wire) => endOf(wire, end)[0] === node.id && endOf(wire, end)[1] === gone,
    );
    for (const wire of asObjects(body.connections)) {
      const [id, pin] = endOf(wire, end);
      if (id === node.id && pin > gone) asList(wire[end])[1] = pin - 1;
    }
  }
  asList(declared.parameters).splice(index, 1);
}
