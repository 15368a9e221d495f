import { type ReactNode, useEffect, useState } from "react";
import { redo, undo } from "../document/editing";
import { revert, save } from "../document/files";
import { isDirty, tell, useEditor } from "../document/state";
import { Button, Words } from "./lists";
import { useSidebar } from "./Sidebar";

// A cookie is shared by all ports of a host, and each run of the editor has another port.
const themeCookie = "levelwire-theme";

function ThemeButton(): ReactNode {
  const [isDark, setDark] = useState(() => {
    const kept = document.cookie.match(`${themeCookie}=(\\w+)`)?.[1];
    return kept ? kept === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  });
  useEffect(() => {
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  }, [isDark]);
  const toggle = (): void => {
    // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API is newer than Debian's Firefox.
    document.cookie = `${themeCookie}=${isDark ? "light" : "dark"}; path=/; max-age=31536000; samesite=strict`;
    setDark(!isDark);
  };
  return <Button label={isDark ? "Light" : "Dark"} onClick={toggle} />;
}

export function Toolbar(): ReactNode {
  const file = useEditor((state) => state.file);
  const isOpen = useSidebar((state) => state.isOpen);
  const isUnsaved = file !== undefined && isDirty(file);
  const title = file ? `${isUnsaved ? "● " : ""}${file.path}` : "levelwire";
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <header className="bar">
      <Button
        label="Files"
        isPressed={isOpen}
        onClick={() => useSidebar.setState({ isOpen: !isOpen })}
      />
      <h1>{title}</h1>
      <Button label="Undo" keys="Ctrl+Z" disabled={!file?.past.length} onClick={undo} />
      <Button label="Redo" keys="Ctrl+Shift+Z" disabled={!file?.future.length} onClick={redo} />
      <Button
        label="Revert"
        keys="back to the saved file"
        disabled={!isUnsaved}
        onClick={() => revert().catch(tell)}
      />
      <Button
        label="Save"
        keys="Ctrl+S"
        className={isUnsaved ? "primary" : ""}
        disabled={!file}
        onClick={save}
      />
      <ThemeButton />
    </header>
  );
}

/** The last way out for edits that the server cannot take. */
function downloadFile(): void {
  const { path = "", text = "" } = useEditor.getState().file ?? {};
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
}

export function Banners(): ReactNode {
  const notice = useEditor((state) => state.notice);
  const draftFault = useEditor((state) => state.draftFault);
  const versionOnDisk = useEditor(({ file }) => file?.versionOnDisk);
  useEffect(() => {
    const timer = notice ? setTimeout(() => tell(""), 8000) : 0;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <>
      {versionOnDisk !== undefined && (
        <div className="bar conflict" role="alert">
          <span>
            {versionOnDisk
              ? "This file has changed on disk since your edits began."
              : "This file is no longer on disk."}
          </span>
          {versionOnDisk && (
            <Button
              label="Load the file on disk"
              keys="Undo brings your edits back"
              onClick={() => revert().catch(tell)}
            />
          )}
          <Button
            label={versionOnDisk ? "Overwrite it with mine" : "Write it again"}
            onClick={() => save(true)}
          />
        </div>
      )}
      {draftFault !== undefined && (
        <div className="bar conflict" role="alert">
          <span title={draftFault}>
            Your edits are only in this tab. <Words text={draftFault} />
          </span>
          <Button label="Download them" onClick={downloadFile} />
        </div>
      )}
      {notice && (
        <div className="notice" role="status">
          <span>
            <Words text={notice} />
          </span>
          <Button className="icon" label="Dismiss" onClick={() => tell("")}>
            ×
          </Button>
        </div>
      )}
    </>
  );
}
