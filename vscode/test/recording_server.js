#!/usr/bin/env node
// A language server that tells its client all that it hears, as lines for the log.

import process from "node:process";
import { createMessageConnection } from "vscode-jsonrpc/node";

const connection = createMessageConnection(process.stdin, process.stdout);
const log = (message) => connection.sendNotification("window/logMessage", { type: 3, message });

connection.onRequest("initialize", () => {
  log(`started with ${process.argv.slice(2).join(" ")}`);
  return { capabilities: { textDocumentSync: 1 } };
});
connection.onRequest("shutdown", () => log("shutdown").then(() => null));
connection.onNotification("exit", () => process.exit());
connection.onNotification((method, params) => log(`${method} ${JSON.stringify(params)}`));
connection.listen();
