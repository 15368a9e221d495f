// Which files are levelwire's.

import { type TextDocument, workspace } from "vscode";
import type { DocumentSelector } from "vscode-languageclient";

const languages = ["levelwire-script", "levelwire-playthrough", "levelwire-moves"];

/** A prefab's file can have any name, so all XML goes to the server, which looks at the root. */
export const servedDocuments: DocumentSelector = [
  ...[...languages, "xml"].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: "**/levelwire.json" },
];

export const watchedFiles = "**/*.{xml,script,play,steps,moves,json,asset,vscript}";

export function isOwnDocument({ uri, languageId }: TextDocument): boolean {
  const hasOwnName = /(\.(level|prefab|slice)\.xml|\/levelwire\.json)$/i.test(uri.path);
  return uri.scheme === "file" && (hasOwnName || languages.includes(languageId));
}

export async function workspaceHasOwnFiles(): Promise<boolean> {
  if (workspace.textDocuments.some(isOwnDocument)) return true;
  const names =
    "**/{*.level.xml,*.prefab.xml,*.slice.xml,*.script,*.play,*.steps,*.moves,levelwire.json}";
  return (await workspace.findFiles(names, undefined, 1)).length > 0;
}
