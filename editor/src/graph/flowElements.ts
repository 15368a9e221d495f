// Turns a board into React Flow's nodes and edges.

import { useMemo, useRef } from "react";
import { type Problem, useEditor } from "../document/state";
import { areAlike, type Path, startsWith } from "../json/values";
import { useMarks, useProblems } from "../play/shown";
import type { Board } from "./commands";
import { boxWidth, heightOf } from "./layout";
import type { Point, Wire } from "./model";
import { type BoxNode, handlesOf } from "./NodeBox";
import { laneFinder, type WireEdge } from "./WireLine";

export const idOf = ({ from, fromPin, to, toPin }: Wire): string =>
  `${from}.${fromPin}-${to}.${toPin}`;

/** The index of the node on this canvas that holds what is at that path, however deep inside. */
function indexOn(canvas: Path, path: Path): number | undefined {
  const index = path[canvas.length + 1];
  return startsWith(path, [...canvas, "nodes"]) && typeof index === "number" ? index : undefined;
}

const isOfWire = ({ path }: Problem, wire: Wire): boolean =>
  wire.path !== undefined && startsWith(path, wire.path);

/** React Flow goes through each list and draws each item that is a new object, so what is as it was keeps its old one. */
function useKept<T extends { id: string }>(fresh: T[]): T[] {
  const kept = useRef<T[]>([]);
  return useMemo(() => {
    const before = kept.current;
    const byId = new Map(before.map((item) => [item.id, item]));
    const now = fresh.map((item) => {
      const old = byId.get(item.id);
      return old && areAlike(old, item) ? old : item;
    });
    if (now.length !== before.length || now.some((item, at) => item !== before[at]))
      kept.current = now;
    return kept.current;
  }, [fresh]);
}

export function useNodes(board: Board, dragged: ReadonlyMap<number, Point>): BoxNode[] {
  const problems = useProblems();
  const selected = useEditor((state) => state.selected);
  const marks = useMarks();
  const fresh = useMemo(() => {
    const incoming = Map.groupBy(board.wires, ({ to }) => to);
    const byNode = Map.groupBy(
      problems,
      (problem) =>
        indexOn(board.canvas, problem.path) ??
        board.wires.find((wire) => isOfWire(problem, wire))?.to,
    );
    const live = new Map(marks.map(({ path, value }) => [indexOn(board.canvas, path), value]));
    return board.nodes.map(({ box, position }, index): BoxNode => {
      const own = byNode.get(index);
      const worst = own?.find(({ severity }) => severity === "error") ?? own?.[0];
      const size = { width: boxWidth, height: heightOf(box) };
      const wired = (incoming.get(index) ?? []).map(({ toPin }) => toPin);
      const problem = worst && { severity: worst.severity, message: worst.message };
      return {
        id: `${index}`,
        type: "box",
        position,
        ...size,
        measured: size,
        handles: handlesOf(box),
        selected: selected.has(index),
        ariaLabel: box.title,
        data: { box, wired, problem, live: live.get(index) },
      };
    });
  }, [board, problems, marks, selected]);
  const resting = useKept(fresh);
  return useMemo(
    () =>
      resting.map((node, index) =>
        dragged.has(index)
          ? { ...node, dragging: true, position: dragged.get(index) ?? node.position }
          : node,
      ),
    [resting, dragged],
  );
}

export function useEdges(board: Board, selected: ReadonlySet<string>): WireEdge[] {
  const problems = useEditor((state) => state.problems);
  const fresh = useMemo(() => {
    const laneFor = laneFinder(board);
    return [...new Map(board.wires.map((wire) => [idOf(wire), wire]))].map(
      ([id, wire]): WireEdge => {
        const { from, fromPin, to, toPin } = wire;
        const kind = board.nodes[from]?.box.outputs[fromPin]?.kind ?? "";
        const hasProblem = problems.some((problem) => isOfWire(problem, wire));
        return {
          id,
          type: "wire",
          source: `${from}`,
          sourceHandle: `${fromPin}`,
          target: `${to}`,
          targetHandle: `${toPin}`,
          selected: selected.has(id),
          data: { kind, lane: laneFor(wire), hasProblem },
        };
      },
    );
  }, [board, problems, selected]);
  return useKept(fresh);
}
