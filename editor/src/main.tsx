import { createRoot } from "react-dom/client";
import { App } from "./App";
import { keepChecking } from "./document/checking";
import { keepDrafts } from "./document/drafts";
import { openFile, refreshListing, watchDisk } from "./document/files";
import { tell, useEditor } from "./document/state";
import { followEdits } from "./play/player";
import { listenForFileKeys } from "./ui/keyboard";
import { makeRoom } from "./ui/Sidebar";
import "./styles/page.css";
import "./styles/forms.css";
import "./styles/canvas.css";
import "./styles/play.css";

async function openFirstFile(): Promise<void> {
  await refreshListing();
  const path = decodeURIComponent(location.hash.slice(1)) || useEditor.getState().listing?.first;
  if (path) await openFile(path).then(makeRoom);
}

keepChecking();
keepDrafts();
followEdits();
watchDisk();
listenForFileKeys();
createRoot(document.getElementById("app") as HTMLElement).render(<App />);
openFirstFile().catch(tell);
addEventListener("hashchange", () => void openFirstFile().catch(tell));
