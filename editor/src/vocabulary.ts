// The node types, which the server takes from the tables of the C++ readers.

import type { Json } from "./json/values";
import { ask } from "./server";

export interface Setting {
  key: string;
  label: string;
  kind:
    | "text"
    | "long_text"
    | "number"
    | "whole"
    | "truth"
    | "option"
    | "target"
    | "value"
    | "component"
    | "event"
    | "prefab"
    | "condition"
    | "link"
    | "choices";
  fallback: Json;
  variableKey: string;
  otherKey: string;
  options: string[];
}

export interface MachineNodeType {
  name: string;
  help: string;
  atRoot: boolean;
  inGroup: boolean;
}

export interface MachineAction {
  name: string;
  category: string;
  help: string;
  settings: Setting[];
  pins: string[];
}

export interface ScriptNodeType {
  name: string;
  category: string;
  help: string;
  form:
    | "plain"
    | "custom_event"
    | "set_variable"
    | "get_variable"
    | "call"
    | "exit"
    | "sequence"
    | "constant"
    | "comment"
    | "select";
  isEvent: boolean;
  property: string;
  fallback: string;
  inputs: { kind: string; label: string }[];
  outputs: { kind: string; label: string }[];
}

export interface RuleActionType {
  name: string;
  category: string;
  /** A letter for each parameter: `t` a text, `n` a number, `i` a whole one, `e` an entity. */
  takes: string;
  labels: string[];
}

export interface Vocabulary {
  machine: {
    nodes: MachineNodeType[];
    actions: MachineAction[];
    variableTypes: string[];
  };
  dialogue: { nodes: { name: string; help: string; settings: Setting[] }[]; choice: Setting[] };
  rules: {
    triggers: { name: string; input: string; takes: "entity" | "name" | "seconds" | "nothing" }[];
    actions: RuleActionType[];
    conditions: string[];
    comparisons: string[];
  };
  /** `joins` has, for each kind of output, the kinds of input that it may be wired to. */
  script: { nodes: ScriptNodeType[]; joins: Record<string, string[]> };
}

export const vocabulary: Vocabulary = await ask("vocabulary", {});

/** "Tween Property" for `FsmTweenProperty`. */
export function titleOf(name: string): string {
  const words = name.replace(/^Fsm/, "").replace(/([a-z\d])([A-Z])/g, "$1 $2");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
