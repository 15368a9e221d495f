// The page judges nothing itself: it has the C++ readers look at the text after each change.

import { pathFinder } from "../json/reading";
import { areAlike } from "../json/values";
import { ask, type Diagnostic } from "../server";
import { type Problem, tell, useEditor } from "./state";

/** The diagnostics are of that text. */
export function problemsIn(text: string, diagnostics: Diagnostic[]): Problem[] {
  if (diagnostics.length === 0) return [];
  const pathAt = pathFinder(text);
  return diagnostics.map(({ severity, message, hint, line, column }) => ({
    severity,
    // The reader begins with the path, of which the page shows all but the last key.
    message: message.replace(/^[\w.[\]]*?(?:([a-zA-Z]+)(?:\[\d+\])*): /, (all, key) =>
      all.endsWith("]: ") || key === "nodes" ? "" : `${key}: `,
    ),
    hint,
    line,
    path: pathAt(line, column),
  }));
}

let isChecking = false;

async function check(): Promise<void> {
  const { file, checkedText } = useEditor.getState();
  if (!file || file.text === checkedText) return;
  const { diagnostics, code } = await ask("check", { path: file.path, text: file.text });
  const now = useEditor.getState().file;
  // The paths of an older text may lead to other nodes by now.
  if (now?.path !== file.path || now.text !== file.text) return check();
  const problems = problemsIn(file.text, diagnostics);
  const before = useEditor.getState().problems;
  useEditor.setState({
    // A new list would have every node looked at again.
    problems: areAlike(problems, before) ? before : problems,
    code,
    checkedText: file.text,
  });
}

export function keepChecking(): void {
  useEditor.subscribe(({ file, checkedText }, before) => {
    if (isChecking || file === before.file || file?.text === checkedText) return;
    isChecking = true;
    setTimeout(() => {
      check()
        .catch(tell)
        .finally(() => {
          isChecking = false;
        });
    }, 100);
  });
}
