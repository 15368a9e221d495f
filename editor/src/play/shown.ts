// What plays may be an older version of the file than what is shown, with its nodes at other places.

import { useMemo } from "react";
import { type Problem, useEditor } from "../document/state";
import { followPath } from "../json/following";
import type { Path } from "../json/values";
import type { Mark } from "./marks";
import { usePlay } from "./player";

/** Each with its path in the file as it is shown. One whose part has gone gets the empty path. */
function useFollowed<T extends { path: Path }>(items: T[]): T[] {
  const played = usePlay((state) => state.played.root);
  const shown = useEditor(({ file }) => (items.length > 0 ? file?.root : undefined));
  return useMemo(
    () =>
      items.map((item) => ({ ...item, path: followPath(played, shown ?? {}, item.path) ?? [] })),
    [items, played, shown],
  );
}

export const useMarks = (): Mark[] => useFollowed(usePlay((state) => state.marks));

/** What the checker has found, and what has gone wrong in Play. */
export function useProblems(): Problem[] {
  const checked = useEditor((state) => state.problems);
  const faults = useFollowed(usePlay((state) => state.problems));
  return useMemo(() => [...checked, ...faults], [checked, faults]);
}
