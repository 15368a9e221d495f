import type { ReactNode } from "react";
import { showCanvas, useEditor } from "../document/state";
import { nodeAround } from "../graph/model";
import type { Path } from "../json/values";
import { useProblems } from "../play/shown";
import { Words } from "./lists";

function show(path: Path): void {
  const wires = path.findLastIndex((step) => step === "links" || step === "connections");
  const node = nodeAround(path);
  if (path[0] === "rules") showCanvas([], [Number(path[1])]);
  else if (wires >= 0) showCanvas(path.slice(0, wires));
  else if (node) showCanvas(node.canvas, [node.index]);
}

/** It keeps its height, so that the canvas does not jump as problems come and go. */
export function Problems(): ReactNode {
  const problems = useProblems();
  const isDrawn = useEditor(({ file }) => file?.root !== undefined);
  const isChecked = useEditor(({ file, checkedText }) => file?.text === checkedText);
  return (
    <section className="problems" aria-label="Problems" aria-busy={!isChecked}>
      {problems.length > 1 && <b>{problems.length} problems</b>}
      <div>
        {[...problems.entries()].map(([at, { severity, message, hint, line, path }]) => (
          <button key={at} type="button" data-problem={severity} onClick={() => show(path)}>
            <Words text={message} />{" "}
            {hint && (
              <small>
                <Words text={`(${hint})`} />
              </small>
            )}{" "}
            {!isDrawn && line > 0 && <small>line {line}</small>}
          </button>
        ))}
        {problems.length === 0 && <span className="help">No problems</span>}
      </div>
    </section>
  );
}
