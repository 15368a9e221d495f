// The list of a file's rules, and the form of the one that is selected.

import type { MouseEvent, ReactNode } from "react";
import { edit, editorOf } from "../document/editing";
import { select, useEditor } from "../document/state";
import {
  asList,
  asObjects,
  asText,
  ensureList,
  freeName,
  moveItem,
  type Obj,
  removeWhere,
} from "../json/values";
import { useMarks, useProblems } from "../play/shown";
import { useCommands } from "../ui/keyboard";
import { Button, reveal } from "../ui/lists";
import { openPalette } from "../ui/Palette";
import { SidePalette } from "../ui/Sidebar";
import { titleOf } from "../vocabulary";
import { actionEntries, conditionEntries, type RuleEntry, triggerEntries } from "./entries";
import { RuleForm } from "./RuleForm";

/** Saves and the input `enable` go by a rule's name, so a new rule gets one of its own. */
function insertRules(rules: Obj[], at: number): void {
  edit((root) => {
    const taken = new Set(asObjects(root.rules).map(({ name }) => asText(name)));
    for (const rule of rules.filter(({ name }) => name)) {
      rule.name = freeName(asText(rule.name), taken);
      taken.add(rule.name);
    }
    ensureList(root, "rules").splice(at, 0, ...rules);
  });
  select(rules.map((_, offset) => at + offset));
}

export function RulesEditor({ root }: { root: Obj }): ReactNode {
  const rules = asObjects(root.rules);
  const selected = useEditor((state) => state.selected);
  const problems = useProblems();
  const marks = useMarks();
  const chosen = [...rules.keys()].filter((index) => selected.has(index));
  const current = chosen.at(-1) ?? (rules.length > 0 ? 0 : -1);
  const targets = chosen.length > 0 || current < 0 ? chosen : [current];

  const entries =
    current < 0 ? triggerEntries : [...actionEntries, ...conditionEntries, ...triggerEntries];
  const pick = ({ list, make }: RuleEntry): void =>
    list === "rules"
      ? insertRules([make()], current + 1)
      : editorOf(["rules", current])((rule) => ensureList(rule, list).push(make()));
  const remove = (): void => {
    edit((all) => removeWhere(all, "rules", (_, index) => targets.includes(index)));
    select([Math.max(0, (targets[0] ?? 0) - 1)]);
  };
  const step = (by: number): number => Math.max(0, Math.min(rules.length - 1, current + by));
  const move = (by: number): void => {
    edit((all) => moveItem(asList(all.rules), current, step(by)));
    select([step(by)]);
  };
  useCommands({
    copy: () =>
      targets.length > 0
        ? { levelwire: "rules", rules: targets.map((index) => rules[index] ?? {}) }
        : undefined,
    paste(clip) {
      if (clip.levelwire === "rules") insertRules(asObjects(clip.rules), current + 1);
      return clip.levelwire === "rules";
    },
    remove() {
      // After a click on a button of the form, the key is not meant for the whole rule.
      if (!document.activeElement?.closest(".rule")) remove();
    },
    keys: {
      "Ctrl+A": () => select(rules.keys()),
      ArrowUp: () => select([step(-1)]),
      ArrowDown: () => select([step(1)]),
      "Alt+ArrowUp": () => move(-1),
      "Alt+ArrowDown": () => move(1),
    },
  });

  function onClick({ ctrlKey, metaKey, shiftKey }: MouseEvent, index: number): void {
    const between = [...rules.keys()].filter((other) => (other - index) * (other - current) <= 0);
    if (shiftKey) select(between);
    else if (ctrlKey || metaKey)
      select(
        targets.includes(index) ? targets.filter((other) => other !== index) : [...targets, index],
      );
    else select([index]);
  }

  function onRightClick(event: MouseEvent): void {
    if ((event.target as Element).closest("input, textarea")) return;
    event.preventDefault();
    openPalette(entries, pick, { x: event.clientX, y: event.clientY });
  }

  const severities = new Map(
    problems.toReversed().map(({ path, severity }) => [path[1], severity]),
  );
  const live = new Set(marks.map(({ path }) => path[1]));
  return (
    <>
      <div className="bar">
        <Button label="Add rule" onClick={() => openPalette(triggerEntries, pick)}>
          + rule
        </Button>
        <Button label="Move rule up" keys="Alt+↑" disabled={current < 1} onClick={() => move(-1)}>
          ↑
        </Button>
        <Button
          label="Move rule down"
          keys="Alt+↓"
          disabled={current === rules.length - 1}
          onClick={() => move(1)}
        >
          ↓
        </Button>
        <Button label="Delete" keys="Del" disabled={current < 0} onClick={remove} />
        <span className="help">Rules are tried from the top.</span>
      </div>
      <section className="rules" aria-label="Rules" onContextMenu={onRightClick}>
        <div className="rule-list">
          {[...rules.entries()].map(([index, { name, trigger, enabled }]) => (
            <button
              key={index}
              type="button"
              ref={index === current ? reveal : undefined}
              aria-current={targets.includes(index)}
              data-problem={severities.get(index)}
              data-live={live.has(index) || undefined}
              onClick={(event) => onClick(event, index)}
            >
              <span>{asText(name) || "(no name)"}</span>
              <small>
                {titleOf(asText(trigger ?? "OnStart"))}
                {enabled === false && " · off"}
              </small>
            </button>
          ))}
        </div>
        {current < 0 ? (
          <p className="hint">Right-click to add a rule.</p>
        ) : (
          <RuleForm key={current} root={root} path={["rules", current]} />
        )}
      </section>
      <SidePalette entries={entries} onPick={pick} />
    </>
  );
}
