import type { HowSureScreen } from "../shared/contract";
import { Drawing } from "../shared/Drawing";
import { Html } from "../shared/Html";
import { type Option, Select } from "../shared/Select";
import type { TutorChannel } from "./TutorChannel";
import "./how-sure.css";

type Props = { channel: TutorChannel; howSure: HowSureScreen };

/** The pair is the one that the ruler is held against, so choosing it here moves the ruler too. */
export function HowSure({ channel, howSure: { pair, band, answers } }: Props) {
  const { nouns, findings } = channel.screen;
  const methods = findings?.methods.map(({ name }, m): Option => [`${m}`, name]) ?? [];
  const [a = 0, b = 1] = channel.draft("pair")?.split(" ").map(Number) ?? pair;
  const hold = (first: number, second: number) => {
    const next: [number, number] = first === second ? [b, a] : [first, second];
    channel.send({ type: "HoldPair", pair: next }, { draft: ["pair", next.join(" ")] });
  };
  const text = channel.draft("band") ?? band?.text ?? "";
  const onInput = (event: Event) => {
    const { value } = event.currentTarget as HTMLInputElement;
    channel.send({ type: "SetBand", text: value }, { draft: ["band", value], latestOnly: true });
  };
  return (
    <section aria-label="How large, how sure?">
      <form class="cdt-row cdt-settings" onSubmit={(event) => event.preventDefault()}>
        <Select
          label={`The ${nouns.method} in question`}
          value={`${a}`}
          options={methods}
          onChoose={(m) => hold(Number(m), b)}
        />
        against
        <Select
          label="Its rival"
          value={`${b}`}
          options={methods}
          onChoose={(m) => hold(a, Number(m))}
        />
        {band && (
          <span class="cdt-field cdt-band">
            <label class="cdt-field">
              Too small to matter: ±
              <input inputMode="decimal" value={text} onInput={onInput} />
            </label>
            <input
              type="range"
              aria-label="Band slider"
              min={0}
              max={band.most}
              step={band.step}
              value={Number(text) || 0}
              onInput={onInput}
            />
          </span>
        )}
      </form>
      {answers.map(({ title, html, drawings, working }) => (
        <div key={title} class="cdt-computed">
          <div class="cdt-followup">
            {drawings.length > 0 && <Drawing layouts={drawings} />}
            <div>
              {title && <h4>{title}</h4>}
              <Html html={html} />
            </div>
          </div>
          {working && (
            <details>
              <summary>Show the working</summary>
              <Html html={working} />
            </details>
          )}
        </div>
      ))}
    </section>
  );
}
