// What the palette offers for rules.

import type { Json, Obj } from "../json/values";
import type { PaletteEntry } from "../ui/Palette";
import { type RuleActionType, titleOf, vocabulary } from "../vocabulary";

export interface RuleEntry extends PaletteEntry {
  /** The list that it goes into: the file's, or a rule's. */
  list: "rules" | "conditions" | "actions";
  make(): Obj;
}

export const conditionWords: Record<string, [title: string, help: string]> = {
  all: ["All of", "Holds if each condition inside it does."],
  any: ["Any of", "Holds if one of the conditions inside it does."],
  not: ["Not", "Holds if the condition inside it does not."],
  fact: ["Fact", "What the level has piped to the input of that name, such as `hasItem:key`."],
  flag: ["Flag", "Holds once Set World Flag has turned it on."],
  variable: ["Variable", "Compares a number that Set World Variable has set."],
  property: ["Property", "Compares a property of the subject, or of a named component."],
};

function newCondition(key: string): Obj {
  if (key === "all" || key === "any") return { [key]: [] };
  if (key === "not") return { not: {} };
  return key === "variable" || key === "property"
    ? { [key]: "", is: "==", value: 0 }
    : { [key]: "" };
}

export function firstParameters({ takes, labels }: RuleActionType): Json[] {
  const firsts: Record<string, Json> = { on: true, speed: 1, seconds: 1 };
  return [...takes].map((letter, at) => firsts[labels[at] ?? ""] ?? (letter === "t" ? "" : 0));
}

export const triggerHelp = (input: string): string =>
  input ? `When the level sends to the input \`${input}\`.` : "";

export const triggerEntries: RuleEntry[] = vocabulary.rules.triggers.map(({ name, input }) => ({
  category: "When: a new rule",
  title: titleOf(name),
  help: triggerHelp(input),
  list: "rules",
  make: () => ({ name: "rule", trigger: name, conditions: [], actions: [] }),
}));

export const conditionEntries: RuleEntry[] = vocabulary.rules.conditions.map((key) => {
  const [title, help] = conditionWords[key] ?? [titleOf(key), ""];
  return { category: "If", title, help, list: "conditions", make: () => newCondition(key) };
});

export const actionEntries: RuleEntry[] = vocabulary.rules.actions.map((type) => ({
  category: `Then: ${type.category.toLowerCase()}`,
  title: titleOf(type.name),
  help: type.labels.join(", "),
  list: "actions",
  make: () => ({ type: type.name, params: firstParameters(type) }),
}));
