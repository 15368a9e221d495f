// Starts and stops the language server, and tells the user if it does not start.

import { commands, window, workspace } from "vscode";
import { Client } from "./client.js";
import { watchedFiles } from "./files.js";

export const programSetting = "levelwire.program";

export class Server {
  private readonly log = window.createOutputChannel("levelwire", { log: true });
  private readonly watcher = workspace.createFileSystemWatcher(watchedFiles);
  private client: Client | undefined;

  /** It does not wait for the last client to start, since a wrong program may never answer. */
  async restart(): Promise<void> {
    const program = workspace.getConfiguration().get<string>(programSetting)?.trim() || "levelwire";
    const client = new Client(program, this.watcher, this.log);
    await this.replaceClient(client);
    if (client !== this.client) return;
    try {
      await client.start();
      if (client !== this.client) await client.stop();
    } catch (error) {
      if (client === this.client) void this.explainFailure(program, error);
    }
  }

  async close(): Promise<void> {
    await this.replaceClient(undefined);
    this.watcher.dispose();
    this.log.dispose();
  }

  private async replaceClient(next: Client | undefined): Promise<void> {
    const last = this.client;
    this.client = next;
    // This fails if the server is not running or not answering. Its process is ended anyway.
    await last?.dispose().catch(() => {});
  }

  private async explainFailure(program: string, error: unknown): Promise<void> {
    const message = String(error).includes("ENOENT")
      ? `The program "${program}" was not found. Install levelwire, or set ${programSetting} to its full path.`
      : `"${program} lsp" did not start. Set ${programSetting} to a levelwire that has the command "lsp".`;
    const choice = await window.showErrorMessage(message, "Open Setting", "Try Again", "Show Log");
    if (choice === "Open Setting") {
      await commands.executeCommand("workbench.action.openSettings", programSetting);
    }
    if (choice === "Try Again") await this.restart();
    if (choice === "Show Log") this.log.show();
  }
}
