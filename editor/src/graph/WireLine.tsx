import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  getBezierPath,
  getSmoothStepPath,
} from "@xyflow/react";
import type { ReactNode } from "react";

export type WireEdge = Edge<{
  kind: string;
  fromPin: number;
  /** How far each node reaches below its pin. */
  belowSource: number;
  belowTarget: number;
  hasProblem: boolean;
}>;

export function WireLine({ data, ...ends }: EdgeProps<WireEdge>): ReactNode {
  const { kind = "", fromPin = 0, belowSource = 0, belowTarget = 0, hasProblem } = data ?? {};
  // A wire that leads back goes round below its nodes, in a lane for its pin.
  const lane = 14 + 7 * fromPin;
  const centerY = Math.max(ends.sourceY + belowSource, ends.targetY + belowTarget) + lane;
  const isFarApart =
    Math.abs(ends.sourceY - ends.targetY) > 60 + Math.max(belowSource, belowTarget) * 2;
  const [path] =
    ends.targetX < ends.sourceX - 40
      ? getSmoothStepPath({
          ...ends,
          centerY: isFarApart ? undefined : centerY,
          offset: lane,
          borderRadius: 12,
        })
      : getBezierPath(ends);
  return <BaseEdge path={path} data-kind={kind} data-problem={hasProblem || undefined} />;
}
