import type { DeskScreen } from "../shared/contract";
import type { DeskChannel } from "./shapes";

export function History({ channel, screen }: { channel: DeskChannel; screen: DeskScreen }) {
  return (
    <>
      <button
        type="button"
        aria-disabled={!screen.canUndo}
        onClick={() => channel.send({ type: "Undo" })}
      >
        Undo
      </button>
      <button
        type="button"
        aria-disabled={!screen.canRedo}
        onClick={() => channel.send({ type: "Redo" })}
      >
        Redo
      </button>
    </>
  );
}

/** Ctrl+Z and its kin, anywhere but in a field whose text is not yet part of the table. */
export function historyKeys(channel: DeskChannel, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if ((event.target as HTMLElement).closest("form, textarea")) return;
  event.preventDefault();
  channel.send({ type: key === "y" || event.shiftKey ? "Redo" : "Undo" });
}
