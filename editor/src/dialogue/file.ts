// The parts of a dialogue's file. Several keys have two spellings, and a file keeps the one that it has.

import { asObjects, asText, type Obj, type Path } from "../json/values";
import { type Setting, vocabulary } from "../vocabulary";

export const idOf = (node: Obj): string => asText(node.nodeId ?? node.id);

export function setId(node: Obj, id: string): void {
  node[node.nodeId == null ? "id" : "nodeId"] = id;
}

export function typeOf(node: Obj): string {
  const type = asText(node.type ?? "text");
  return type.charAt(0).toLowerCase() + type.slice(1);
}

export const settingsOf = (node: Obj): Setting[] =>
  vocabulary.dialogue.nodes.find(({ name }) => name === typeOf(node))?.settings ?? [];

export const startOf = (root: Obj): string =>
  asText(root.startNode) || idOf(asObjects(root.nodes)[0] ?? {});

/** A key that may name the next node. */
export interface Exit {
  /** The node, or one of its choices. */
  owner: Obj;
  key: string;
  label: string;
  /** From the node to the key. */
  path: Path;
}

function exitIn(owner: Obj, { key, otherKey }: Setting, label: string, path: Path): Exit {
  const spelling = owner[otherKey] == null ? key : otherKey;
  return { owner, key: spelling, label, path: [...path, spelling] };
}

/** In the order of the node's pins. */
export function exitsOf(node: Obj): Exit[] {
  const choiceLinks = vocabulary.dialogue.choice.filter(({ kind }) => kind === "link");
  return settingsOf(node).flatMap((setting) => {
    if (setting.kind === "link") return exitIn(node, setting, setting.label, []);
    if (setting.kind !== "choices") return [];
    return asObjects(node.choices).flatMap((choice, index) => {
      const label = (choice.condition ? "? " : "") + (asText(choice.text) || "(no text)");
      return choiceLinks.map((link) => exitIn(choice, link, label, ["choices", index]));
    });
  });
}

/** Points each link to where `renamed` has its node now, or with "" nowhere. */
export function redirect(nodes: Obj[], renamed: (id: string) => string | undefined): void {
  for (const { owner, key } of nodes.flatMap(exitsOf)) {
    const id = renamed(asText(owner[key]));
    if (id === "") delete owner[key];
    else if (id !== undefined) owner[key] = id;
  }
}

export function renameNode(root: Obj, node: Obj, id: string): void {
  const old = idOf(node);
  setId(node, id);
  if (old === "") return;
  if (root.startNode === old) root.startNode = id;
  redirect(asObjects(root.nodes), (target) => (target === old ? id : undefined));
}

export function conditionsIn(root: Obj): string[] {
  const owners = asObjects(root.nodes).flatMap((node) => [node, ...asObjects(node.choices)]);
  return [...new Set(owners.map(({ condition }) => asText(condition)).filter(Boolean))];
}
