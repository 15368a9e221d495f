// As much of VS Code as the bundle needs to run a language server.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { built, manifest } from "./built.js";

/** The library subclasses and subscribes to far more than these tests reach. */
const withInertRest = (members) =>
  Object.setPrototypeOf(
    members,
    new Proxy({}, { get: (_, name) => (name === "then" ? undefined : inert) }),
  );

function inert() {
  return new.target ? undefined : { dispose() {} };
}

class EventEmitter {
  listeners = new Set();
  event = (listener) => {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  };
  fire = (value) => Promise.all([...this.listeners].map((listener) => listener(value)));
  dispose() {}
}

function fileUri(path) {
  return { scheme: "file", path, fsPath: path, toString: () => `file://${path}` };
}

function matches(selector, { uri, languageId }) {
  const fits = ({ language, pattern }) =>
    language ? language === languageId : uri.path.endsWith(pattern.replace("**", ""));
  return selector.some(fits) ? 10 : 0;
}

/** Runs the bundle, and gives the means to act on it and to see what it did. */
export async function activate({ program, files = [], isTrusted = true }) {
  const [opened, trusted, configured, changed] = Array.from(
    { length: 4 },
    () => new EventEmitter(),
  );
  const seen = { log: [], errors: [], watched: [] };
  const log = (line) => seen.log.push(line);
  const commands = new Map();
  const workspace = withInertRest({
    isTrusted,
    textDocuments: [],
    workspaceFolders: undefined,
    rootPath: undefined,
    findFiles: async () => files,
    getConfiguration: () => ({
      get: (key, usual) => (key === "levelwire.program" ? program : usual),
    }),
    onDidOpenTextDocument: opened.event,
    onDidGrantWorkspaceTrust: trusted.event,
    onDidChangeConfiguration: configured.event,
    createFileSystemWatcher(glob) {
      seen.watched.push(glob);
      return withInertRest({ onDidChange: changed.event });
    },
  });
  const vscode = withInertRest({
    version: manifest.engines.vscode.slice(1),
    env: { appName: "mock", language: "en" },
    LogLevel: { Off: 0, Trace: 1, Debug: 2, Info: 3 },
    EventEmitter,
    workspace,
    commands: { registerCommand: (name, run) => commands.set(name, run) },
    languages: withInertRest({ match: matches }),
    window: withInertRest({
      activeTextEditor: undefined,
      visibleTextEditors: [],
      tabGroups: withInertRest({ all: [] }),
      createOutputChannel: () => withInertRest({ logLevel: 3, info: log, error: log }),
      showErrorMessage: async (message) => void seen.errors.push(message),
    }),
  });

  const path = join(built, manifest.main);
  const module = {};
  const load = (name) => (name === "vscode" ? vscode : createRequire(path)(name));
  compileFunction(readFileSync(path, "utf8"), ["module", "require"])(module, load);
  await module.exports.activate({ subscriptions: [] });

  return {
    ...seen,
    close: module.exports.deactivate,
    run: (command) => commands.get(command)(),
    changeOnDisk: (file) => changed.fire(fileUri(file)),
    open(file, languageId) {
      const document = { uri: fileUri(file), languageId, version: 1, getText: () => "" };
      workspace.textDocuments.push(document);
      return opened.fire(document);
    },
    trust() {
      workspace.isTrusted = true;
      return trusted.fire();
    },
    setProgram(next) {
      program = next;
      return configured.fire({ affectsConfiguration: (key) => key === "levelwire.program" });
    },
  };
}
