// The level in whose light the file is edited: its components are what pickers offer.

import { useMemo } from "react";
import { ask, type Component } from "../server";
import { useEditor } from "./state";

export async function chooseLevel(level: string, wanted = ""): Promise<void> {
  const users = useEditor.getState().levels.find(({ path }) => path === level)?.users ?? [];
  const user = (users.find(({ name }) => name === wanted) ?? users[0])?.name ?? "";
  useEditor.setState({ level, user });
  const { components } = level ? await ask("components", { level }) : { components: [] };
  if (useEditor.getState().level === level) useEditor.setState({ components });
}

export async function findLevels(): Promise<void> {
  const path = useEditor.getState().file?.path;
  if (path === undefined) return;
  const { levels } = await ask("levels", { path });
  const { file, level, user, levels: before } = useEditor.getState();
  if (file?.path !== path) return;
  useEditor.setState({ levels });
  const isUsed = (list: typeof levels): boolean => list.some(({ users }) => users.length > 0);
  // The user's choice stands, unless a level has only now begun to use the file.
  const stays = level === "" ? isUsed(before) : levels.some((known) => known.path === level);
  await chooseLevel(
    stays ? level : (levels.find(({ users }) => users.length > 0)?.path ?? ""),
    user,
  );
}

/** The level's components, by the names that the file would call them. Its owner is under "". */
export function useComponents(): Map<string, Component> {
  const components = useEditor((state) => state.components);
  const user = useEditor((state) => state.user);
  const owner = useEditor(
    ({ levels, level }) =>
      levels.find(({ path }) => path === level)?.users.find(({ name }) => name === user)?.owner,
  );
  return useMemo(() => {
    const all = new Map(components.map((component) => [component.name, component]));
    const near = new Map<string, Component>();
    // A file in a prefab names the other parts of its instance with no prefix.
    for (let scope = all.get(user)?.instance; scope; scope = all.get(scope)?.instance) {
      for (const [name, component] of all) {
        const short = name.slice(scope.length + 1);
        if (name.startsWith(`${scope}/`) && !near.has(short)) near.set(short, component);
      }
    }
    for (const [name, component] of all) if (!near.has(name)) near.set(name, component);
    const found = all.get(owner ?? "");
    return found ? near.set("", found) : near;
  }, [components, user, owner]);
}
