import {
  getViewportForBounds,
  type Rect,
  useReactFlow,
  useStoreApi,
  type Viewport,
} from "@xyflow/react";
import { useMemo } from "react";
import type { Drawing } from "./drawing";
import { boxWidth, heightOf } from "./layout";
import type { Point } from "./model";

export const leastZoom = 0.02;
/** Below this, a node's text cannot be read. */
const readableZoom = 0.55;

export interface Camera {
  fit(nodes: Drawing["nodes"]): void;
  /** Like `fit`, but of a large graph it shows only the beginning. */
  begin(nodes: Drawing["nodes"]): void;
  /** Moves only if the node cannot be seen or read. */
  reveal(node: Drawing["nodes"][number]): void;
  centre(): Point;
}

function boundsOf(nodes: Drawing["nodes"]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const {
    box,
    position: { x, y },
  } of nodes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + boxWidth), Math.max(bottom, y + heightOf(box))];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function useCamera(): Camera {
  const { setViewport, getViewport, setCenter } = useReactFlow();
  const store = useStoreApi();
  return useMemo(() => {
    const size = (): { width: number; height: number } =>
      store.getState().domNode?.getBoundingClientRect() ?? { width: 0, height: 0 };
    const fitting = (nodes: Drawing["nodes"]): Viewport =>
      nodes.length === 0
        ? { x: 0, y: 0, zoom: 1 }
        : getViewportForBounds(boundsOf(nodes), size().width, size().height, leastZoom, 1, "36px");
    return {
      fit: (nodes) => void setViewport(fitting(nodes)),
      begin(nodes) {
        const first = nodes.find(({ box }) => box.tone === "start") ?? nodes[0];
        if (!first) return void setViewport(fitting(nodes));
        const bounds = boundsOf(nodes);
        const { zoom: fitted } = fitting(nodes);
        const zoom = fitted < readableZoom ? 0.7 : fitted;
        // It is at the top left, since a graph grows to the right and Play takes room from below.
        const { x, y } = bounds.height * zoom < size().height ? bounds : first.position;
        void setViewport({
          x: 36 - x * zoom,
          y: (y === bounds.y ? 48 : size().height / 3) - y * zoom,
          zoom,
        });
      },
      reveal({ box, position }) {
        const { x, y, zoom } = getViewport();
        const [left, top] = [position.x * zoom + x, position.y * zoom + y];
        const isInside =
          left > -20 && top > -10 && left + 60 < size().width && top + 20 < size().height;
        if (isInside && zoom >= readableZoom / 2) return;
        void setCenter(position.x + boxWidth / 2, position.y + heightOf(box) / 2, {
          zoom: Math.max(zoom, 0.7),
        });
      },
      centre() {
        const { x, y, zoom } = getViewport();
        return {
          x: (size().width / 2 - x) / zoom - boxWidth / 2,
          y: (size().height / 3 - y) / zoom,
        };
      },
    };
  }, [store, setViewport, getViewport, setCenter]);
}
