import { ReactFlowProvider } from "@xyflow/react";
import { Component, type ReactNode } from "react";
import { type OpenFile, useEditor } from "./document/state";
import { Canvas } from "./graph/Canvas";
import { type Obj, valueAt } from "./json/values";
import { type GraphEditor, graphEditors } from "./kinds";
import { PlayPane } from "./play/PlayPane";
import { RulesEditor } from "./rules/RulesEditor";
import { Button } from "./ui/lists";
import { PalettePopup } from "./ui/Palette";
import { Problems } from "./ui/Problems";
import { Sidebar } from "./ui/Sidebar";
import { Banners, Toolbar } from "./ui/Toolbar";

/** Whatever goes wrong in drawing a file, Save and Undo have to stay within reach. */
class Guard extends Component<
  { text: string; children: ReactNode },
  { fault?: string; text?: string }
> {
  state: { fault?: string; text?: string } = {};

  static getDerivedStateFromError(fault: unknown): { fault: string } {
    return { fault: String(fault) };
  }

  static getDerivedStateFromProps(
    { text }: { text: string },
    state: { text?: string },
  ): object | null {
    return text === state.text ? null : { text, fault: undefined };
  }

  render(): ReactNode {
    return this.state.fault ? (
      <p className="hint">The editor cannot draw this. {this.state.fault}</p>
    ) : (
      this.props.children
    );
  }
}

function Aside({
  editor: { Inspector, extra },
  root,
}: {
  editor: GraphEditor;
  root: Obj;
}): ReactNode {
  const canvas = useEditor((state) => state.canvas);
  const selected = useEditor((state) => state.selected);
  const showsExtra = useEditor(({ tab }) => tab === "extra");
  const path = [...canvas, "nodes", ...selected];
  const hasOne = selected.size === 1 && valueAt(root, path) !== undefined;
  return (
    <aside>
      {extra && (
        <div className="bar tabs">
          <Button
            label="Inspector"
            isPressed={!showsExtra}
            onClick={() => useEditor.setState({ tab: "inspector" })}
          />
          <Button
            label={extra.title}
            isPressed={showsExtra}
            onClick={() => useEditor.setState({ tab: "extra" })}
          />
        </div>
      )}
      <div className="scrolls">
        {extra && showsExtra ? (
          <extra.Pane root={root} />
        ) : (
          <Inspector root={root} canvas={canvas} path={hasOne ? path : undefined} />
        )}
      </div>
    </aside>
  );
}

function Workspace({ file: { path, kind, root } }: { file: OpenFile }): ReactNode {
  const canvas = useEditor((state) => state.canvas);
  if (!root)
    return (
      <main>
        <p className="hint">
          This file is no JSON that can be edited here. Mend it in a text editor, and it opens.
        </p>
      </main>
    );
  if (kind === "rules")
    return (
      <main>
        <RulesEditor root={root} />
      </main>
    );
  const name = [path, ...canvas].join("\n");
  return (
    <>
      <main>
        <ReactFlowProvider key={name}>
          <Canvas name={name} kind={graphEditors[kind].graph} root={root} canvas={canvas} />
        </ReactFlowProvider>
      </main>
      <Aside key={path} editor={graphEditors[kind]} root={root} />
    </>
  );
}

export function App(): ReactNode {
  const file = useEditor((state) => state.file);
  return (
    <>
      <Toolbar />
      <Banners />
      <div className="body">
        <Sidebar />
        {file ? (
          <div className="file">
            <div className="workspace">
              <Guard text={file.text}>
                <Workspace file={file} />
              </Guard>
            </div>
            <Problems />
            <PlayPane />
          </div>
        ) : (
          <div className="file">
            <p className="hint">Open a file, or make a new one.</p>
          </div>
        )}
      </div>
      <PalettePopup />
    </>
  );
}
