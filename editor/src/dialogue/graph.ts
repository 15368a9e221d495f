import { wrapped } from "../graph/layout";
import { type Box, type GraphKind, indicesById, pointIn } from "../graph/model";
import { asObjects, asText, ensureList, freeName, type Obj, removeWhere } from "../json/values";
import { titleOf, vocabulary } from "../vocabulary";
import { exitsOf, idOf, redirect, setId, startOf, typeOf } from "./file";

const tones: Record<string, Box["tone"]> = {
  text: "flow",
  choice: "value",
  branch: "decision",
  event: "action",
};

function linesOf(node: Obj): string[] {
  if (typeOf(node) === "branch") return wrapped(`if ${asText(node.condition) || "true"}`, 2);
  if (typeOf(node) === "event")
    return wrapped(`${asText(node.eventName)} ${asText(node.eventData)}`, 2);
  return wrapped((node.speaker ? `${asText(node.speaker)}: ` : "") + asText(node.text), 3);
}

function newNode(type: string, root: Obj): Obj {
  const nodes = asObjects(root.nodes);
  const node: Obj = { id: freeName(type, nodes.map(idOf)), type };
  if (type === "branch") return { ...node, condition: "" };
  if (type === "event") return { ...node, eventName: "event" };
  // The next line is most often said by whoever has said the last.
  const said = { speaker: nodes.findLast(({ speaker }) => speaker)?.speaker ?? "", text: "" };
  return type === "choice" ? { ...node, ...said, choices: [{ text: "" }] } : { ...node, ...said };
}

export const dialogueGraph: GraphKind = {
  boxes(root) {
    const start = startOf(root);
    return asObjects(root.nodes).map((node) => ({
      title: idOf(node),
      subtitle: (idOf(node) === start ? "start · " : "") + typeOf(node),
      lines: linesOf(node),
      tone: idOf(node) === start ? "start" : (tones[typeOf(node)] ?? "plain"),
      inputs: [{ kind: "Execution", label: "" }],
      outputs: exitsOf(node).map(({ label }) => ({ kind: "Execution", label })),
      position: pointIn(node.position),
    }));
  },

  wires(root) {
    const nodes = asObjects(root.nodes);
    const indices = indicesById(nodes.map(idOf));
    return nodes.flatMap((node, from) =>
      exitsOf(node).flatMap(({ owner, key, path }, fromPin) => {
        const to = owner[key] ? indices.get(asText(owner[key])) : undefined;
        return to === undefined
          ? []
          : { from, fromPin, to, toPin: 0, path: ["nodes", from, ...path] };
      }),
    );
  },

  entries: () =>
    vocabulary.dialogue.nodes.map(({ name, help }) => {
      const sample = newNode(name, {});
      return {
        category: "text" in sample ? "Lines" : "Logic",
        title: titleOf(name),
        help,
        inputs: ["Execution"],
        outputs: exitsOf(sample).map(() => "Execution"),
        add: (root) => void ensureList(root, "nodes").push(newNode(name, root)),
      };
    }),

  trail: () => [{ name: "Dialogue", canvas: [] }],
  joins: () => true,
  allowsSelfWires: true,

  connect(root, _, wires) {
    const nodes = asObjects(root.nodes);
    for (const { from, fromPin, to } of wires) {
      const exit = exitsOf(nodes[from] ?? {})[fromPin];
      if (exit) exit.owner[exit.key] = idOf(nodes[to] ?? {});
    }
  },

  disconnect(root, _, wires) {
    const nodes = asObjects(root.nodes);
    for (const { from, fromPin } of wires) {
      const exit = exitsOf(nodes[from] ?? {})[fromPin];
      if (exit) delete exit.owner[exit.key];
    }
  },

  remove(root, _, indices) {
    const gone = new Set(
      asObjects(root.nodes)
        .filter((_node, index) => indices.has(index))
        .map(idOf),
    );
    removeWhere(root, "nodes", (_node, index) => indices.has(index));
    const nodes = asObjects(root.nodes);
    for (const node of nodes) gone.delete(idOf(node));
    redirect(nodes, (id) => (gone.has(id) ? "" : undefined));
    if (gone.has(asText(root.startNode))) root.startNode = "";
  },

  place(node, { x, y }) {
    node.position = [x, y];
  },

  sort: () => "dialogue",
  admits: () => true,

  append(root, _, nodes) {
    const taken = new Set(asObjects(root.nodes).map(idOf));
    // A link to a node that was not copied stays, if this file has that node.
    redirect(asObjects(nodes), (id) => (taken.has(id) ? undefined : ""));
    for (const node of asObjects(nodes)) {
      setId(node, freeName(idOf(node), taken));
      taken.add(idOf(node));
    }
    ensureList(root, "nodes").push(...nodes);
  },
};
