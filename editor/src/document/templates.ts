import type { Kind } from "../server";

export const kindNames: Record<Kind, string> = {
  machine: "Machine",
  dialogue: "Dialogue",
  rules: "Rules",
  visual_script: "Visual script",
};

const extensions: Record<Kind, string> = {
  machine: ".asset",
  dialogue: ".json",
  rules: ".json",
  visual_script: ".vscript",
};

function membersOf(kind: Kind, stem: string): string[] {
  switch (kind) {
    case "machine": {
      const start = '{"id": 1, "type": "FsmStart", "values": {}, "x": 60, "y": 60}';
      return [
        '"type": "FsmGraph"',
        '"nextNodeId": 2',
        `"nodes": [\n    ${start}\n  ]`,
        '"links": []',
      ];
    }
    case "dialogue":
      return [`"id": ${JSON.stringify(stem)}`, '"startNode": ""', '"nodes": []'];
    case "rules":
      return ['"rules": []'];
    case "visual_script": {
      const className = stem.replace(/\W/g, "_").replace(/^\d/, "_$&").slice(0, 128);
      const lists = ["variables", "nodes", "connections", "functions", "customEvents"];
      const head = [
        '"format": "spark.vscript"',
        '"version": 1',
        `"className": "${className}"`,
        '"description": ""',
      ];
      return [...head, ...lists.map((key) => `"${key}": []`)];
    }
  }
}

/** A new file of that kind. */
export function templateFor(kind: Kind, name: string): { path: string; text: string } {
  const extension = extensions[kind];
  const path = name.toLowerCase().endsWith(extension) ? name : name + extension;
  const stem = path.slice(path.lastIndexOf("/") + 1, -extension.length);
  return { path, text: `{\n  ${membersOf(kind, stem).join(",\n  ")}\n}\n` };
}
