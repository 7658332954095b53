import { useRef, useState } from "preact/hooks";
import type { TutorChannel } from "./TutorChannel";

const FILES = {
  ".svg": "Diagram as SVG",
  ".pdf": "Diagram as PDF",
  ".png": "Diagram as PNG",
  ".tex": "Diagram as TikZ",
  ".html": "Report as HTML",
  ".md": "Report as Markdown",
  ".csv": "Table as CSV",
  ".json": "Everything as JSON",
};

export function ExportMenu({
  channel,
  copyTable,
}: {
  channel: TutorChannel;
  copyTable: () => void;
}) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const close = () => {
    setOpen(false);
    opener.current?.focus();
  };
  const item = (label: string, choose: () => void) => (
    <button
      key={label}
      type="button"
      // Safari gives a clicked button no focus, which would close the menu before the click.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        close();
        choose();
      }}
    >
      {label}
    </button>
  );

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears events from its buttons
    <div
      class="cdt-menu"
      onKeyDown={(event) => event.key === "Escape" && close()}
      onFocusOut={(e) => e.currentTarget.contains(e.relatedTarget as Node) || setOpen(false)}
    >
      <button ref={opener} type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        Export <span aria-hidden="true">▾</span>
      </button>
      {open && (
        <div>
          {item("Copy as Python", () => channel.request({ type: "CopyAsPython" }))}
          {item("Copy table", copyTable)}
          {item("Work in progress", () => channel.request({ type: "DownloadWork" }))}
          {Object.entries(FILES).map(([suffix, label]) =>
            item(label, () => channel.request({ type: "ExportFile", suffix })),
          )}
        </div>
      )}
    </div>
  );
}
