// To draw a large graph after each key would make typing slow.

import { useEffect, useState } from "react";
import { fieldInUse } from "../document/editing";
import { asList, type Obj, objectAt, type Path } from "../json/values";

const mostNodesDrawnAtOnce = 200;
const pauseInTyping = 300;

/** The version of the file to draw. It catches up when the field is left, and so before any gesture on the canvas. */
export function useLagging(root: Obj, canvas: Path): Obj {
  const [drawn, setDrawn] = useState(root);
  const lags =
    fieldInUse() !== undefined &&
    asList(objectAt(root, canvas).nodes).length > mostNodesDrawnAtOnce;
  if (!lags && drawn !== root) setDrawn(root);
  useEffect(() => {
    const catchUp = (): void => setDrawn(root);
    const timer = setTimeout(catchUp, pauseInTyping);
    addEventListener("focusout", catchUp);
    return () => {
      clearTimeout(timer);
      removeEventListener("focusout", catchUp);
    };
  }, [root]);
  return lags ? drawn : root;
}
