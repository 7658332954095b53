import type { ComponentChildren } from "preact";
import type { TutorScreen } from "../shared/contract";
import { Html } from "../shared/Html";
import { HowSure } from "./HowSure";
import { Notation } from "./Notation";
import { OptionMenus } from "./OptionMenus";
import { Stepper, Steps } from "./Steps";
import type { TutorChannel } from "./TutorChannel";
import { WhatIf } from "./WhatIf";

type Panel = [
  label: string,
  draw: (channel: TutorChannel, screen: TutorScreen) => ComponentChildren,
];

/** One for each name in Python's `Panel`. The screen holds the content of the open one only. */
const PANELS: Record<TutorScreen["panel"], Panel> = {
  steps: [
    "The working",
    (channel, { steps, findings }) =>
      steps && findings && <Steps channel={channel} steps={steps} findings={findings} />,
  ],
  "what-if": [
    "What if",
    (channel, { whatIf }) => whatIf && <WhatIf channel={channel} whatIf={whatIf} />,
  ],
  tests: [
    "Other tests",
    (channel, { tests }) =>
      tests && (
        <>
          <OptionMenus channel={channel} menus={tests.menus} />
          <Html class="cdt-computed" html={tests.html} />
        </>
      ),
  ],
  "how-sure": [
    "How large, how sure?",
    (channel, { howSure }) => howSure && <HowSure channel={channel} howSure={howSure} />,
  ],
};

/** What lies under the table and the diagram. */
export function Panels({ channel }: { channel: TutorChannel }) {
  const { screen } = channel;
  const { steps, findings } = screen;
  return (
    <>
      <div class="cdt-row cdt-panels">
        {(Object.keys(PANELS) as TutorScreen["panel"][]).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={screen.panel === name}
            onClick={() => channel.request({ type: "ShowPanel", name })}
          >
            {PANELS[name][0]}
          </button>
        ))}
        <div class="cdt-row cdt-end">
          {steps && findings && <Stepper {...{ channel, steps }} last={findings.outcomes.length} />}
          <Notation channel={channel} />
        </div>
      </div>
      {PANELS[screen.panel][1](channel, screen)}
    </>
  );
}
