// The pins that a node has, which for some types depend on what the script declares.

import type { Pin } from "../graph/model";
import {
  asList,
  asObject,
  asObjects,
  asText,
  type Json,
  type Obj,
  objectAt,
  type Path,
} from "../json/values";
import { type ScriptNodeType, vocabulary } from "../vocabulary";

const types = new Map(vocabulary.script.nodes.map((type) => [type.name, type]));

export const typeOf = (node: Obj): ScriptNodeType | undefined => types.get(asText(node.type));
export const joins = (from: string, to: string): boolean =>
  vocabulary.script.joins[from]?.includes(to) ?? false;
export const dataKinds = Object.keys(vocabulary.script.joins).filter(
  (kind) => kind !== "Execution" && kind !== "Any",
);

export function propertyOf(node: Obj): string {
  const type = typeOf(node);
  return type ? asText(asObject(node.properties)[type.property]) || type.fallback : "";
}

/** What the names mean on one canvas. */
export interface Scope {
  /** The kinds that each name may have: an event's parameter hides a variable only in that event's chain. */
  variables: Map<string, string[]>;
  functions: Map<string, Obj>;
  events: Map<string, Obj>;
  /** Nothing in the main graph. */
  result?: string;
}

export function scopeOf(root: Obj, canvas: Path): Scope {
  const byName = (list: Json | undefined): Map<string, Obj> =>
    new Map(asObjects(list).map((item) => [asText(item.name), item]));
  const events = byName(root.customEvents);
  for (const node of asObjects(root.nodes)) {
    if (node.type === "DefineCustomEvent" && propertyOf(node) && !events.has(propertyOf(node)))
      events.set(propertyOf(node), {});
  }
  const variables = new Map(
    [...byName(root.variables)].map(([name, { type }]) => [name, [asText(type)]]),
  );
  const own = canvas.length > 0 ? objectAt(root, canvas) : undefined;
  for (const { name, type } of (own ? [own] : [...events.values()]).flatMap(({ parameters }) =>
    asObjects(parameters),
  )) {
    variables.set(asText(name), [
      ...(own ? [] : (variables.get(asText(name)) ?? [])),
      asText(type),
    ]);
  }
  return {
    variables,
    events,
    functions: byName(root.functions),
    result: own && asText(own.returnType),
  };
}

/** A custom event goes by its name, or by that of its method. */
export function calleeOf({ functions, events }: Scope, name: string): Obj | undefined {
  return (
    functions.get(name) ??
    (name.startsWith("On") ? events.get(name.slice(2)) : undefined) ??
    events.get(name)
  );
}

export interface Pins {
  inputs: Pin[];
  outputs: Pin[];
}

const writtenPins = (list: Json | undefined): Pin[] =>
  asObjects(list).map(({ kind }) => ({ kind: asText(kind), label: "" }));
const parameterPins = (owner: Obj): Pin[] =>
  asObjects(owner.parameters).map(({ name, type }) => ({
    kind: asText(type),
    label: asText(name),
  }));
const resultPins = (kind: string | undefined): Pin[] =>
  kind && kind !== "Execution" ? [{ kind, label: "result" }] : [];

/** A node of an unknown type, or one that names what is not declared, has the pins that the file gives it. */
export function pinsOf(node: Obj, scope: Scope): Pins {
  const written = { inputs: writtenPins(node.inputs), outputs: writtenPins(node.outputs) };
  const type = typeOf(node);
  if (!type) return written;
  const { inputs, outputs } = type;
  const name = propertyOf(node);
  switch (type.form) {
    case "sequence":
      return {
        inputs,
        outputs: (node.outputs ? written.outputs : outputs).map((_, at) => ({
          kind: "Execution",
          label: `${at + 1}`,
        })),
      };
    case "select": {
      const kind = dataKinds.find((known) => known === written.outputs[0]?.kind) ?? "Float";
      return {
        inputs: inputs.map((pin, at) => (at > 0 ? { ...pin, kind } : pin)),
        outputs: [{ kind, label: "" }],
      };
    }
    case "get_variable":
    case "set_variable": {
      const kinds = scope.variables.get(name);
      if (!kinds) return node.inputs || node.outputs ? written : type;
      const side = type.form === "get_variable" ? "outputs" : "inputs";
      const kind = kinds.find((known) => known === written[side].at(-1)?.kind) ?? kinds[0] ?? "";
      return {
        inputs,
        outputs,
        [side]: [...type[side], { kind, label: side === "inputs" ? "value" : "" }],
      };
    }
    case "call": {
      const callee = calleeOf(scope, name);
      if (!callee) return node.inputs ? written : type;
      return {
        inputs: [...inputs, ...parameterPins(callee)],
        outputs: [...outputs, ...resultPins(asText(callee.returnType))],
      };
    }
    case "custom_event":
      return { inputs, outputs: [...outputs, ...parameterPins(scope.events.get(name) ?? {})] };
    case "exit":
      return { inputs: [...inputs, ...resultPins(scope.result)], outputs };
    default:
      // A file may narrow an input that takes any kind, in order to give it a value.
      return {
        inputs: inputs.map((pin, at) =>
          pin.kind === "Any" ? { ...pin, kind: written.inputs[at]?.kind ?? pin.kind } : pin,
        ),
        outputs,
      };
  }
}

/** Writes the node's pins as they have to be. Each keeps its value, if it has kept its kind. */
export function fitPins(node: Obj, scope: Scope): void {
  const pins = pinsOf(node, scope);
  for (const side of ["inputs", "outputs"] as const) {
    const written = asObjects(node[side]);
    const fits = (at: number): boolean => written[at]?.kind === pins[side][at]?.kind;
    if (written.length === pins[side].length && written.every((_, at) => fits(at))) continue;
    node[side] = pins[side].map(({ kind }, at) =>
      fits(at) ? asObject(written[at]) : keptAs(kind, written[at]?.default),
    );
  }
}

function keptAs(kind: string, value: Json | undefined): Obj {
  const stays =
    kind === "Float" ? typeof value === "number" : kind === "Int" && Number.isInteger(value);
  return stays ? { kind, default: value } : { kind };
}

/** A pin's own value, for its box. Nothing if a pin of that kind has none. */
export function valueText(kind: string, value: Json | undefined): string | undefined {
  if (kind === "Int" || kind === "Float") return asText(value ?? 0);
  if (kind === "Bool") return String(Boolean(value));
  if (kind === "String") return `"${asText(value)}"`;
  return kind === "Vector3" ? asList(value ?? [0, 0, 0]).join(", ") : undefined;
}
