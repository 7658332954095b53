import { useEffect, useState } from "preact/hooks";
import { type Copied, CopyBox } from "../desk/CopyBox";
import { tableText } from "../desk/cells";
import { Desk, isStale } from "../desk/Desk";
import { historyKeys } from "../desk/History";
import { Status } from "../shared/Status";
import { Panels } from "./Panels";
import { Toolbar } from "./Toolbar";
import type { TutorChannel } from "./TutorChannel";
import "./tutor.css";
import "./working.css";

export function Tutor({ channel }: { channel: TutorChannel }) {
  const { screen } = channel;
  const [copied, setCopied] = useState<Copied | null>(null);
  useEffect(
    () =>
      channel.onReply(
        (reply) => reply.kind === "python" && setCopied({ what: "Python code", text: reply.text }),
      ),
    [channel],
  );
  const copyTable = () => setCopied({ what: "The table", text: tableText(channel, screen.grid) });
  const close = () => {
    setCopied(null);
    channel.say(""); // Drawing by way of the channel finds the focus a new place.
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears keys pressed in its controls
    <div
      class={isStale(channel, screen) ? "cdt-stale" : undefined}
      onKeyDown={(event) => historyKeys(channel, event)}
    >
      <Toolbar channel={channel} copyTable={copyTable} />
      {copied && <CopyBox copied={copied} close={close} />}
      <Desk channel={channel} screen={screen} />
      {!screen.preview && <Panels channel={channel} />}
      <Status channel={channel}>
        <button type="button" onClick={copyTable}>
          Copy table
        </button>
      </Status>
    </div>
  );
}
