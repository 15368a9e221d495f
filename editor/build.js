// Bundles the page into the folder that the argument names, with the licences of what it includes.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";

const folder = argv[2] ?? "../build/editor";
const { metafile } = await build({
  entryPoints: { editor: "src/main.tsx" },
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
});
copyFileSync("index.html", join(folder, "index.html"));

const packages = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  ),
);
const licences = [...packages].sort().map((home) => {
  const file = readdirSync(home).find((name) => /^licen[cs]e/i.test(name));
  return `${home.split("node_modules/").at(-1)}\n\n${readFileSync(join(home, file), "utf8")}`;
});
writeFileSync(join(folder, "licences.txt"), licences.join("\n\n"));
