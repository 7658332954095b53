import { type Item, items, Menu } from "../shared/Menu";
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

type Props = { channel: TutorChannel; copyTable: () => void };

export function ExportMenu({ channel, copyTable }: Props) {
  const files = Object.entries(FILES).map(
    ([suffix, label]): Item => [label, () => channel.request({ type: "ExportFile", suffix })],
  );
  return (
    <Menu label="Export">
      {items([
        ["Copy as Python", () => channel.request({ type: "CopyAsPython" })],
        ["Copy table", copyTable],
        ["Work in progress", () => channel.request({ type: "DownloadWork" })],
        ...files,
      ])}
    </Menu>
  );
}
