// Builds the extension afresh, so that the tests see what a user would get.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const built = mkdtempSync(join(tmpdir(), "levelwire-vscode-"));
process.on("exit", () => rmSync(built, { recursive: true }));
execFileSync(process.execPath, ["build.js", built], { cwd: join(repository, "vscode") });

export const readBuilt = (path) => JSON.parse(readFileSync(join(built, path), "utf8"));
export const manifest = readBuilt("package.json");
