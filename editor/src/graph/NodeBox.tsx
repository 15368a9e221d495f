import { Handle, type Node, type NodeHandle, type NodeProps, Position } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { Words } from "../ui/lists";
import { boxWidth, heightOfPin } from "./layout";
import type { Box, Pin } from "./model";

export type BoxNode = Node<{
  box: Box;
  /** The inputs that have a wire, whose own values therefore do not count. */
  wired: number[];
  problem?: { severity: string; message: string };
  /** Set while Play is at this node, with the value that it has given, if any. */
  live?: string;
}>;

const handleSize = 12;

/** Boxes of one shape share their handles, so that a large graph is quick to compare with what it was. */
const handlesByShape = new Map<string, NodeHandle[]>();

export function handlesOf(box: Box): NodeHandle[] {
  const shape = `${box.lines.length} ${box.inputs.length} ${box.outputs.length}`;
  const handles = handlesByShape.get(shape) ?? newHandles(box);
  handlesByShape.set(shape, handles);
  return handles;
}

function newHandles(box: Box): NodeHandle[] {
  const side = (
    pins: Pin[],
    type: "source" | "target",
    position: Position,
    x: number,
  ): NodeHandle[] =>
    pins.map((_, pin) => {
      const corner = { x: x - handleSize / 2, y: heightOfPin(box, pin) - handleSize / 2 };
      return { id: `${pin}`, type, position, ...corner, width: handleSize, height: handleSize };
    });
  return [
    ...side(box.inputs, "target", Position.Left, 0),
    ...side(box.outputs, "source", Position.Right, boxWidth),
  ];
}

function PinView({
  pin,
  index,
  isOutput,
  isWired,
}: {
  pin?: Pin;
  index: number;
  isOutput?: boolean;
  isWired?: boolean;
}): ReactNode {
  if (!pin) return <span />;
  const value = isWired ? undefined : pin.value;
  return (
    <span
      className={isOutput ? "output" : "input"}
      title={[pin.label, value, pin.kind].filter(Boolean).join(" · ")}
    >
      <Handle
        id={`${index}`}
        type={isOutput ? "source" : "target"}
        position={isOutput ? Position.Right : Position.Left}
        data-kind={pin.kind}
      />
      {pin.label} {value !== undefined && <b>{value}</b>}
    </span>
  );
}

export const NodeBox = memo(function NodeBox({
  data: { box, wired, problem, live },
}: NodeProps<BoxNode>): ReactNode {
  const rows = [...Array(Math.max(box.inputs.length, box.outputs.length)).keys()];
  return (
    <div
      className="box"
      data-tone={box.tone}
      data-problem={problem?.severity}
      data-live={live !== undefined || undefined}
    >
      <header title={box.inside ? `${box.title}: a double click opens it` : box.title}>
        <strong>{box.title}</strong>
        <small>
          {box.subtitle}
          {box.inside && " ›"}
        </small>
      </header>
      {box.lines.length > 0 && <p title={box.lines.join("\n")}>{box.lines.join("\n")}</p>}
      {rows.map((row) => (
        <div className="pins" key={row}>
          <PinView pin={box.inputs[row]} index={row} isWired={wired.includes(row)} />
          <PinView pin={box.outputs[row]} index={row} isOutput />
        </div>
      ))}
      {problem && (
        <div className="problem">
          <Words text={problem.message} />
        </div>
      )}
      {live && <div className="live-value">{live}</div>}
    </div>
  );
});
