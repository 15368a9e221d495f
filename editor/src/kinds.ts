// What differs between the three kinds of file that are graphs.

import type { ComponentType } from "react";
import { Conversation } from "./dialogue/Conversation";
import { DialogueInspector } from "./dialogue/DialogueInspector";
import { dialogueGraph } from "./dialogue/graph";
import type { GraphKind } from "./graph/model";
import type { Obj, Path } from "./json/values";
import { machineGraph } from "./machine/graph";
import { MachineInspector } from "./machine/MachineInspector";
import { scriptGraph } from "./script/graph";
import { CompiledCode, ScriptInspector } from "./script/ScriptInspector";
import type { Kind } from "./server";

export interface InspectorProps {
  root: Obj;
  canvas: Path;
  /** Of the node, if just one is selected. */
  path?: Path;
}

export interface GraphEditor {
  graph: GraphKind;
  Inspector: ComponentType<InspectorProps>;
  /** A second tab beside the inspector. */
  extra?: { title: string; Pane: ComponentType<{ root: Obj }> };
}

export const graphEditors: Record<Exclude<Kind, "rules">, GraphEditor> = {
  machine: { graph: machineGraph, Inspector: MachineInspector },
  dialogue: {
    graph: dialogueGraph,
    Inspector: DialogueInspector,
    extra: { title: "Conversation", Pane: Conversation },
  },
  visual_script: {
    graph: scriptGraph,
    Inspector: ScriptInspector,
    extra: { title: "AngelScript", Pane: CompiledCode },
  },
};
