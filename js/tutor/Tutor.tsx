import { useEffect, useState } from "preact/hooks";
import { type Copied, CopyBox } from "../desk/CopyBox";
import { tableText } from "../desk/cells";
import { Desk, isStale } from "../desk/Desk";
import { historyKeys } from "../desk/History";
import type { TutorScreen } from "../shared/contract";
import { Html } from "../shared/Html";
import { Status } from "../shared/Status";
import { OptionMenus } from "./OptionMenus";
import { Steps } from "./Steps";
import { Toolbar } from "./Toolbar";
import type { TutorChannel } from "./TutorChannel";
import { WhatIf } from "./WhatIf";
import "./tutor.css";

const PANELS: [TutorScreen["panel"], string][] = [
  ["steps", "The working"],
  ["what-if", "What if"],
  ["tests", "Other tests"],
];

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
      <Desk channel={channel} screen={screen}>
        <Status channel={channel}>
          <button type="button" onClick={copyTable}>
            Copy table
          </button>
        </Status>
      </Desk>
      <div class="cdt-row cdt-panels">
        {PANELS.map(([name, label]) => (
          <button
            key={name}
            type="button"
            aria-pressed={screen.panel === name}
            onClick={() => channel.request({ type: "ShowPanel", name })}
          >
            {label}
          </button>
        ))}
      </div>
      {screen.steps && <Steps channel={channel} steps={screen.steps} />}
      {screen.whatIf && <WhatIf channel={channel} whatIf={screen.whatIf} />}
      {screen.tests && <OptionMenus channel={channel} menus={screen.tests.menus} />}
      {screen.tests && <Html class="cdt-computed" html={screen.tests.html} />}
    </div>
  );
}
