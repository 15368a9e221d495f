import { type Origin, originOf } from "../json/reading";
import { asObjects, type Obj, objectAt, type Path } from "../json/values";
import { arrange, freePlace, heightOf } from "./layout";
import type { Box, GraphKind, Point, Wire } from "./model";

export interface Drawing {
  nodes: { box: Box; position: Point }[];
  wires: Wire[];
}

/** A node that the file gives no position is laid out once, and gets none in the file until it is moved. */
const laidOut = new WeakMap<Origin, Point>();

export function drawingOf(kind: GraphKind, root: Obj, canvas: Path): Drawing {
  const boxes = kind.boxes(root, canvas);
  const wires = kind
    .wires(root, canvas)
    .filter(
      ({ from, fromPin, to, toPin }) => boxes[from]?.outputs[fromPin] && boxes[to]?.inputs[toPin],
    );
  const origins = asObjects(objectAt(root, canvas).nodes).map(originOf);
  const known = boxes.map(
    ({ position }, index) => position ?? (origins[index] && laidOut.get(origins[index])),
  );
  const placed = boxes.flatMap((box, index) =>
    known[index] ? { box, position: known[index] } : [],
  );
  if (placed.length === boxes.length) return { nodes: placed, wires };

  const wishes = arrange(boxes, wires);
  const hasObstacles = placed.length > 0;
  const nodes = boxes.map((box, index) => {
    if (known[index]) return { box, position: known[index] };
    const wish = wishes[index] ?? { x: 0, y: 0 };
    const node = { box, position: hasObstacles ? freePlace(wish, heightOf(box), placed) : wish };
    if (origins[index]) laidOut.set(origins[index], node.position);
    placed.push(node);
    return node;
  });
  return { nodes, wires };
}
