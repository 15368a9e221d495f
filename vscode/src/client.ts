// The connection to one `levelwire lsp`.

import type { FileSystemWatcher, LogOutputChannel } from "vscode";
import {
  CloseAction,
  type ErrorHandler,
  LanguageClient,
  TransportKind,
} from "vscode-languageclient/node";
import { servedDocuments } from "./files.js";

/**
 * Left alone, the library tries a wrong program five times, with a cryptic message for each.
 * This client fails once and only logs it, so that its owner can say what to do.
 */
export class Client extends LanguageClient {
  private hasStarted = false;

  constructor(program: string, fileEvents: FileSystemWatcher, outputChannel: LogOutputChannel) {
    super(
      "levelwire",
      "levelwire",
      { command: program, args: ["lsp"], transport: TransportKind.stdio },
      {
        documentSelector: servedDocuments,
        synchronize: { fileEvents },
        outputChannel,
        initializationFailedHandler: () => false,
      },
    );
  }

  override async start(): Promise<void> {
    await super.start();
    this.hasStarted = true;
  }

  override error(message: string, data?: unknown, notifies: boolean | "force" = true): void {
    super.error(message, data, this.hasStarted && notifies);
  }

  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (error, message, count) => usual.error(error, message, count),
      closed: () => (this.hasStarted ? usual.closed() : { action: CloseAction.DoNotRestart }),
    };
  }
}
