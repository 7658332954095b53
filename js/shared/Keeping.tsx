import type { Channel } from "./channel";
import { FileButton } from "./FileButton";

type Props = { channel: Channel; hasOwnFiles: boolean };

/** Says what becomes of the work, and offers to start afresh or to go back. */
export function Keeping({ channel, hasOwnFiles }: Props) {
  if (channel.isSaved) {
    return (
      <p class="cdt-banner cdt-keeping">
        This is the widget as it was saved. To make it live, click its code, choose Run → Run All
        Above Selected Cell, and then press Shift+Enter. The work comes back with it.
      </p>
    );
  }
  const { text, isNews, isKept, hasWork, earlier } = channel.keeping;
  return (
    <p class={isNews ? "cdt-banner cdt-keeping" : "cdt-row cdt-aside cdt-keeping"}>
      <span aria-live="polite">{text}</span>
      <button
        type="button"
        aria-disabled={!hasWork}
        onClick={() => hasWork && channel.send({ type: "StartAfresh" })}
      >
        Start afresh
      </button>
      {earlier > 0 && (
        <button type="button" onClick={() => channel.send({ type: "BringBack" })}>
          Bring back earlier work{earlier > 1 && ` (${earlier})`}
        </button>
      )}
      {!isKept && !hasOwnFiles && (
        <>
          <button type="button" onClick={() => channel.request({ type: "DownloadWork" })}>
            Download work
          </button>
          <FileButton
            channel={channel}
            label="Open work"
            accept=".json"
            open={(_, content) => channel.send({ type: "OpenWork" }, { content })}
          />
        </>
      )}
    </p>
  );
}
