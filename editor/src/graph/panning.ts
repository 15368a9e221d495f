// React Flow pans only from the empty canvas, of which a large graph leaves little.

import { useKeyPress, useStoreApi } from "@xyflow/react";
import type { PointerEvent } from "react";
import type { Point } from "./model";

const rightButton = 2;
/** A hand moves this many pixels while it clicks. */
const clickReach = 4;

/** Gives a function for each press on the canvas. It takes those that may pan, with the right button or with Space. */
export function usePanning(onRightClick: (at: Point) => void): (press: PointerEvent) => void {
  const store = useStoreApi();
  const holdsSpace = useKeyPress("Space");
  return (press) => {
    if (press.button !== rightButton && !holdsSpace) return;
    press.preventDefault();
    press.stopPropagation();
    const canvas = press.currentTarget as HTMLElement;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let last = { x: press.clientX, y: press.clientY };
    let hasMoved = false;
    canvas.setPointerCapture(press.pointerId);
    canvas.addEventListener(
      "pointermove",
      ({ clientX: x, clientY: y }) => {
        hasMoved ||= Math.hypot(x - last.x, y - last.y) > clickReach;
        if (!hasMoved) return;
        void store.getState().panBy({ x: x - last.x, y: y - last.y });
        last = { x, y };
      },
      options,
    );
    canvas.addEventListener(
      "pointerup",
      () => {
        listening.abort();
        if (!hasMoved && press.button === rightButton) onRightClick(last);
      },
      options,
    );
    canvas.addEventListener("pointercancel", () => listening.abort(), options);
  };
}
