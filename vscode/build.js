// Puts all that the .vsix holds into the folder that the argument names.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";
import { level } from "./grammars/level.js";
import { moves } from "./grammars/moves.js";
import { playthrough } from "./grammars/playthrough.js";
import { script } from "./grammars/script.js";

const folder = argv[2] ?? "../build/vscode";
const read = (path) => readFileSync(path, "utf8");
const writeJson = (path, value) =>
  writeFileSync(join(folder, path), JSON.stringify(value, null, 2));

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: folder,
  bundle: true,
  minify: true,
  platform: "node",
  target: "node18",
  external: ["vscode"],
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
});

mkdirSync(join(folder, "grammars"), { recursive: true });
for (const [name, grammar] of Object.entries({ level, moves, playthrough, script })) {
  writeJson(`grammars/${name}.json`, grammar);
}
cpSync("language-configuration.json", join(folder, "language-configuration.json"));
cpSync("README.md", join(folder, "README.md"));
cpSync("../LICENSE", join(folder, "LICENSE"));

// The bundle is CommonJS and needs no packages. Its version is the project's.
const { type, scripts, dependencies, devDependencies, overrides, ...manifest } = JSON.parse(
  read("package.json"),
);
const [, version] = read("../CMakeLists.txt").match(/project\(levelwire VERSION (\S+)/);
writeJson("package.json", { ...manifest, version });

const licences = new Map();
for (const input of Object.keys(metafile.inputs).sort()) {
  const [home, name] = input.match(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/) ?? [];
  if (!home || licences.has(name)) continue;
  const file = readdirSync(home).find((entry) => /^licen[cs]e/i.test(entry));
  licences.set(name, read(join(home, file)));
}
writeFileSync(join(folder, "licences.txt"), [...licences].flat().join("\n\n"));
