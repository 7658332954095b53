import type { WhatIfScreen } from "../shared/contract";
import { Drawing } from "../shared/Drawing";
import { Html } from "../shared/Html";
import { type Option, Select } from "../shared/Select";
import type { TutorChannel } from "./TutorChannel";

type Props = { channel: TutorChannel; whatIf: WhatIfScreen };
type Setting = keyof WhatIfScreen["settings"];

export function WhatIf({ channel, whatIf: { settings, title, html, drawings } }: Props) {
  const { nouns } = channel.screen;
  const kinds: Option[] = [
    ["n", "the same pattern held over another N?"],
    ["copies", "I copied the rows?"],
    ["without", `I left out one ${nouns.method}?`],
    ["plan", "I planned a study to separate a pair?"],
  ];
  const methods = channel.screen.findings?.methods.map(({ name }): Option => [name, name]) ?? [];
  const value = (name: Setting) => channel.draft(`what-if-${name}`) ?? settings[name];
  const set = (name: Setting, text: string) =>
    channel.send({ type: "SetWhatIf", name, text }, { draft: [`what-if-${name}`, text] });
  const select = (label: string, name: Setting, options: Option[]) => (
    <Select
      labelled
      label={label}
      value={value(name)}
      options={options}
      onChoose={(v) => set(name, v)}
    />
  );
  const count = (label: string, name: Setting) => (
    <label class="cdt-field">
      {label}
      <input
        type="number"
        min={2}
        value={value(name)}
        onInput={(e) => set(name, e.currentTarget.value)}
      />
    </label>
  );
  return (
    <section aria-label="What if">
      <form class="cdt-row cdt-settings" onSubmit={(event) => event.preventDefault()}>
        {select("What if", "kind", kinds)}
        {settings.kind === "n" && count(`Number of ${nouns.datasets}`, "n")}
        {settings.kind === "copies" && count("Times over", "copies")}
        {settings.kind === "without" && select("Leave out", "method", methods)}
        {settings.kind === "plan" && select(`First ${nouns.method}`, "a", methods)}
        {settings.kind === "plan" && select(`Second ${nouns.method}`, "b", methods)}
      </form>
      <div class="cdt-scenario cdt-computed">
        <div>
          {title && (
            <p class="cdt-aside">
              <strong>Scenario:</strong> {title}. Your table is unchanged.
            </p>
          )}
          <Html html={html} />
        </div>
        {drawings.length > 0 && <Drawing layouts={drawings} />}
      </div>
    </section>
  );
}
