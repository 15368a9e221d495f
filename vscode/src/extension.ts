// Decides when the language server runs.

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { isOwnDocument, workspaceHasOwnFiles } from "./files.js";
import { programSetting, Server } from "./server.js";

let server: Server | undefined;

/** A level can name any file on the disk, so the server reads only those that the user trusts. */
function start(): void {
  if (server || !workspace.isTrusted) return;
  server = new Server();
  void server.restart();
}

async function startIfNeeded(): Promise<void> {
  if (await workspaceHasOwnFiles()) start();
}

async function restart(): Promise<void> {
  if (!workspace.isTrusted) {
    void window.showInformationMessage(
      "Trust this workspace to start levelwire's language server.",
    );
  }
  if (server) await server.restart();
  else start();
}

/** Any XML or JSON file activates the extension, so the workspace may be another project's. */
export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("levelwire.restart", restart),
    workspace.onDidGrantWorkspaceTrust(startIfNeeded),
    workspace.onDidOpenTextDocument((document) => {
      if (isOwnDocument(document)) start();
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(programSetting)) void server?.restart();
    }),
  );
  await startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await server?.close();
}
