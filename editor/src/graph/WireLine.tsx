import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  getBezierPath,
  getSmoothStepPath,
} from "@xyflow/react";
import type { ReactNode } from "react";
import type { Drawing } from "./drawing";
import { boxWidth, heightOf, heightOfPin } from "./layout";
import type { Wire } from "./model";

/** A wire that leads back runs along a lane, which is `drop` below its output and `gap` clear of nodes. */
interface Lane {
  drop: number;
  gap: number;
}

export type WireEdge = Edge<{ kind: string; lane: Lane; hasProblem: boolean }>;

/** Gives a function that finds the first lane, below the upper of a wire's nodes, that no node is in the way of. */
export function laneFinder({ nodes }: Drawing): (wire: Wire) => Lane {
  const fromTheTop = nodes
    .map(({ box, position: { x, y } }) => ({ left: x, top: y, bottom: y + heightOf(box) }))
    .sort((a, b) => a.top - b.top);
  return ({ from, fromPin, to }) => {
    const gap = 14 + 7 * (fromPin % 6);
    const [source, target] = [nodes[from], nodes[to]];
    if (!source || !target || target.position.x > source.position.x + boxWidth)
      return { drop: 60, gap };
    const [first, last] = [target.position.x - boxWidth, source.position.x + boxWidth];
    let y =
      Math.min(source.position.y + heightOf(source.box), target.position.y + heightOf(target.box)) +
      gap;
    for (const { left, top, bottom } of fromTheTop) {
      if (top - 6 > y) break;
      if (left > first && left < last) y = Math.max(y, bottom + gap);
    }
    return { drop: y - source.position.y - heightOfPin(source.box, fromPin), gap };
  };
}

export function WireLine({ data, ...ends }: EdgeProps<WireEdge>): ReactNode {
  if (!data) return null;
  const { kind, lane, hasProblem } = data;
  const [path] =
    ends.targetX < ends.sourceX - 40
      ? getSmoothStepPath({
          ...ends,
          centerY: ends.sourceY + lane.drop,
          offset: lane.gap,
          borderRadius: 12,
        })
      : getBezierPath(ends);
  return <BaseEdge path={path} data-kind={kind} data-problem={hasProblem || undefined} />;
}
