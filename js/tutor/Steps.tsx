import { Figures } from "../desk/Figures";
import type { FindingsScreen, StepsScreen } from "../shared/contract";
import { Step } from "./Step";
import type { TutorChannel } from "./TutorChannel";

type Props = { channel: TutorChannel; steps: StepsScreen };

/** The current step, or 0 for all, and the way to another. */
function stepping({ channel, steps }: Props): [number, (number: number) => void] {
  // From the draft, so that two quick clicks on Next go two steps.
  return [
    Number(channel.draft("step") ?? steps.current ?? 0),
    (to) => channel.send({ type: "ShowStep", number: to || null }, { draft: ["step", `${to}`] }),
  ];
}

export function Stepper({ last, ...props }: Props & { last: number }) {
  const [current, go] = stepping(props);
  const button = (label: string, to: number, isPossible: boolean) => (
    <button
      type="button"
      class="cdt-quiet"
      aria-disabled={!isPossible}
      onClick={() => isPossible && go(to)}
    >
      {label}
    </button>
  );
  return (
    <>
      {button("Back", current - 1, current > 1)}
      {button("Next", current + 1, current < last)}
      {current ? button("Show all", 0, true) : button("Show one", 1, true)}
    </>
  );
}

/** The seven steps as a chain of results, along which an edit ripples, and the chosen one. */
export function Steps({ channel, steps, findings }: Props & { findings: FindingsScreen }) {
  const [current, go] = stepping({ channel, steps });
  return (
    <section aria-label="The working">
      <div class="cdt-figures">
        {findings.outcomes.map(({ title, figures, hasMoved }, i) => (
          <button
            key={`step-${i + 1}`}
            type="button"
            class={hasMoved ? "cdt-link cdt-rippled" : "cdt-link"}
            aria-current={current === i + 1 ? "step" : undefined}
            onClick={() => go(i + 1)}
          >
            <span>{`${i + 1} ${title}`}</span> <Figures figures={figures} />
            {hasMoved && !figures.some(([, , was]) => was) && <small> (changed)</small>}
          </button>
        ))}
      </div>
      <div class="cdt-working cdt-computed">
        {steps.shown.map((step) => (
          <Step key={step.number} {...{ channel, step, findings }} titled={!steps.current} />
        ))}
      </div>
    </section>
  );
}
