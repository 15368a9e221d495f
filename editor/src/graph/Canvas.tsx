import "@xyflow/react/dist/base.css";
import {
  Background,
  type Connection,
  type EdgeChange,
  type FinalConnectionState,
  type NodeChange,
  ReactFlow,
  SelectionMode,
  useReactFlow,
  useStore,
  type Viewport,
} from "@xyflow/react";
import {
  type PointerEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { edit } from "../document/editing";
import { select, showCanvas, tell, useEditor } from "../document/state";
import type { Obj, Path } from "../json/values";
import { useCommands } from "../ui/keyboard";
import { Button } from "../ui/lists";
import { openPalette } from "../ui/Palette";
import { SidePalette } from "../ui/Sidebar";
import { leastZoom, useCamera } from "./camera";
import {
  addNode,
  arrangeNodes,
  type Board,
  copyNodes,
  type LooseEnd,
  moveNodes,
  objectionTo,
  pasteNodes,
  pinFor,
  removeSelection,
  wireFrom,
} from "./commands";
import { drawingOf } from "./drawing";
import { idOf, useEdges, useNodes } from "./flowElements";
import { useLagging } from "./lagging";
import { boxWidth } from "./layout";
import type { GraphKind, Point, Wire } from "./model";
import { NodeBox } from "./NodeBox";
import { usePanning } from "./panning";
import { WireLine } from "./WireLine";

const nodeTypes = { box: NodeBox };
const edgeTypes = { wire: WireLine };
const middleButton = [1];
const multiSelectionKeys = ["Shift", "Control", "Meta"];

/** Each canvas is found again as it was left. */
const viewports = new Map<string, Viewport>();

function wireOf(ends: Pick<Connection, "source" | "target"> & Partial<Connection>): Wire {
  return {
    from: Number(ends.source),
    fromPin: Number(ends.sourceHandle),
    to: Number(ends.target),
    toPin: Number(ends.targetHandle),
  };
}

function withSelections<T>(
  before: ReadonlySet<T>,
  changes: (NodeChange | EdgeChange)[],
  keyOf: (id: string) => T,
): Set<T> {
  const after = new Set(before);
  for (const change of changes)
    if (change.type === "select") after[change.selected ? "add" : "delete"](keyOf(change.id));
  return after;
}

/** `name` stands for the file and the canvas. It needs a `ReactFlowProvider` around it. */
export function Canvas({
  name,
  kind,
  root: latest,
  canvas,
}: {
  name: string;
  kind: GraphKind;
  root: Obj;
  canvas: Path;
}): ReactNode {
  const root = useLagging(latest, canvas);
  const board: Board = useMemo(
    () => ({ kind, root, canvas, ...drawingOf(kind, root, canvas) }),
    [kind, root, canvas],
  );
  const entries = useMemo(() => kind.entries(root, canvas), [kind, root, canvas]);
  const selected = useEditor((state) => state.selected);
  const [selectedWires, setSelectedWires] = useState<ReadonlySet<string>>(new Set());
  const [dragged, setDragged] = useState<ReadonlyMap<number, Point>>(new Map());
  const nodes = useNodes(board, dragged);
  const edges = useEdges(board, selectedWires);
  const isFar = useStore(({ transform }) => transform[2] < 0.25);
  const flow = useReactFlow();
  const camera = useCamera();
  /** In the window, while it is over the canvas. */
  const pointer = useRef<Point>(undefined);
  /** Set while a box is being dragged, to the nodes that stay selected outside it. */
  const besideBox = useRef<ReadonlySet<number>>(undefined);
  const pan = usePanning(offerNodes);
  const trail = kind.trail(root, canvas);

  const revealSelection = useEffectEvent(() => {
    const [index = -1] = selected;
    const node = board.nodes[index];
    if (selected.size === 1 && node && !pointer.current && flow.viewportInitialized)
      camera.reveal(node);
  });
  useEffect(() => {
    if (selected.size > 0) revealSelection();
  }, [selected]);

  function offerNodes(at: Point, end?: LooseEnd): void {
    const { x, y } = flow.screenToFlowPosition(at);
    const wish = end ? { x: end.isOutput ? x : x - boxWidth, y: y - 40 } : { x, y };
    const fitting = entries.filter((entry) => !end || pinFor(board, end, entry) >= 0);
    openPalette(fitting, (entry) => addNode(board, entry, wish, end), at);
  }

  function connect(wire: Wire): void {
    const objection = objectionTo(board, wire);
    if (objection) tell(objection);
    else edit((draft) => kind.connect(draft, canvas, [wire]));
  }

  function onConnectEnd(
    event: MouseEvent | TouchEvent,
    { isValid, fromHandle, toHandle }: FinalConnectionState,
  ): void {
    const { clientX: x = 0, clientY: y = 0 } =
      ("changedTouches" in event ? event.changedTouches[0] : event) ?? {};
    const below = document.elementFromPoint(x, y);
    if (isValid || !fromHandle || !below?.closest(".react-flow")) return;
    const end = {
      node: Number(fromHandle.nodeId),
      pin: Number(fromHandle.id),
      isOutput: fromHandle.type === "source",
    };
    const index = Number(below.closest<HTMLElement>(".react-flow__node")?.dataset.id);
    const box = board.nodes[index]?.box;
    if (toHandle && toHandle.type !== fromHandle.type)
      connect(wireFrom(end, Number(toHandle.nodeId), Number(toHandle.id)));
    else if (!box) offerNodes({ x, y }, end);
    else if (index !== end.node) {
      const pin = pinFor(board, end, {
        inputs: box.inputs.map((input) => input.kind),
        outputs: box.outputs.map((output) => output.kind),
      });
      if (pin < 0) tell("That node has no pin for this wire.");
      else connect(wireFrom(end, index, pin));
    }
  }

  function onNodesChange(changes: NodeChange[]): void {
    if (changes.some(({ type }) => type === "select"))
      select([
        ...withSelections(useEditor.getState().selected, changes, Number),
        ...(besideBox.current ?? []),
      ]);
    const moves = changes.flatMap((change) =>
      change.type === "position" && change.position ? change : [],
    );
    if (moves.length === 0) return;
    const positions = new Map(moves.map(({ id, position }) => [Number(id), position as Point]));
    const isUnderWay = moves.some(({ dragging }) => dragging);
    if (!isUnderWay) moveNodes(board, positions);
    setDragged(isUnderWay ? positions : new Map());
  }

  function onEdgesChange(changes: EdgeChange[]): void {
    // A box would take its nodes' wires, and Del would cut those even of a node that has been let go.
    const wanted = changes.filter(
      (change) => !(besideBox.current && change.type === "select" && change.selected),
    );
    if (wanted.length > 0) setSelectedWires((before) => withSelections(before, wanted, String));
  }

  function onPress(press: PointerEvent): void {
    // React Flow keeps a click from moving the focus, and the keys would stay with the inspector.
    (document.activeElement as HTMLElement | null)?.blur();
    const adds = press.shiftKey || press.ctrlKey || press.metaKey;
    const isOnNothing = (press.target as Element).matches(".react-flow__pane");
    besideBox.current = isOnNothing ? new Set(adds ? selected : []) : undefined;
    pan(press);
  }

  const open = (index: number | undefined): void => {
    const inside = board.nodes[index ?? -1]?.box.inside;
    if (inside) showCanvas(inside);
  };
  const fit = (): void =>
    camera.fit(board.nodes.filter((_, index) => selected.size < 2 || selected.has(index)));
  const add = (): void => offerNodes(pointer.current ?? flow.flowToScreenPosition(camera.centre()));
  const remove = (): void => {
    removeSelection(
      board,
      selected,
      board.wires.filter((wire) => selectedWires.has(idOf(wire))),
    );
    setSelectedWires(new Set());
  };
  const layOut = (): void => {
    arrangeNodes(board, selected);
    if (selected.size < 2)
      camera.begin(drawingOf(kind, useEditor.getState().file?.root ?? root, canvas).nodes);
  };
  useCommands({
    copy: () => copyNodes(board, selected),
    paste: (clip) =>
      pasteNodes(
        board,
        clip,
        pointer.current ? flow.screenToFlowPosition(pointer.current) : camera.centre(),
      ),
    remove,
    keys: {
      "Ctrl+A": () => select(board.nodes.keys()),
      A: add,
      F: fit,
      L: layOut,
      "Alt+ArrowDown": () => open([...selected][0]),
      "Alt+ArrowUp": () => showCanvas(trail.at(-2)?.canvas ?? []),
    },
  });

  return (
    <>
      <div className="bar">
        <ol className="trail" aria-label="Breadcrumb">
          {trail.map((crumb) => (
            <li key={crumb.canvas.join()}>
              <Button label={crumb.name} onClick={() => showCanvas(crumb.canvas)} />
            </li>
          ))}
        </ol>
        <Button label="Add" keys="A, or a right click" onClick={add} />
        <Button
          label="Delete"
          keys="Del"
          disabled={selected.size + selectedWires.size === 0}
          onClick={remove}
        />
        <Button label="Arrange" keys="L" onClick={layOut} />
        <Button label="Zoom out" onClick={flow.zoomOut}>
          −
        </Button>
        <Button label="Zoom in" onClick={flow.zoomIn}>
          +
        </Button>
        <Button label="Fit" keys="F" onClick={fit} />
      </div>
      <div
        className="canvas"
        data-far={isFar || undefined}
        onPointerMove={({ clientX, clientY }) => {
          pointer.current = { x: clientX, y: clientY };
        }}
        onPointerLeave={() => {
          pointer.current = undefined;
        }}
        onPointerDownCapture={onPress}
        onPointerUp={() => {
          besideBox.current = undefined;
        }}
        onContextMenuCapture={(event) => event.preventDefault()}
      >
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          edgeTypes={edgeTypes}
          onInit={() => {
            const known = viewports.get(name);
            if (known) void flow.setViewport(known);
            else camera.begin(board.nodes);
            revealSelection();
          }}
          onMoveEnd={(_, viewport) => viewports.set(name, viewport)}
          onNodesChange={onNodesChange}
          onEdgesChange={onEdgesChange}
          isValidConnection={(ends) =>
            !objectionTo(board, wireOf({ ...ends, sourceHandle: ends.sourceHandle ?? null }))
          }
          onConnect={(ends) => connect(wireOf(ends))}
          onConnectEnd={onConnectEnd}
          onNodeDoubleClick={(_, { id }) => open(Number(id))}
          onlyRenderVisibleElements
          selectionOnDrag
          // A graph begins near the edge, and would run away from a box that is begun beside it.
          autoPanOnSelection={false}
          selectionMode={SelectionMode.Partial}
          panOnDrag={middleButton}
          multiSelectionKeyCode={multiSelectionKeys}
          selectionKeyCode={null}
          deleteKeyCode={null}
          zoomOnDoubleClick={false}
          connectOnClick={false}
          minZoom={leastZoom}
          maxZoom={2}
        >
          {!isFar && <Background gap={20} />}
        </ReactFlow>
        {nodes.length === 0 && <p className="hint">Right-click to add a node.</p>}
      </div>
      <SidePalette entries={entries} onPick={(entry) => addNode(board, entry, camera.centre())} />
    </>
  );
}
