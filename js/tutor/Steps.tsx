import type { StepsScreen } from "../shared/contract";
import { Html } from "../shared/Html";
import type { TutorChannel } from "./TutorChannel";

export function Steps({ channel, steps }: { channel: TutorChannel; steps: StepsScreen }) {
  // From the draft, so that two quick clicks on Next go two steps.
  const current = Number(channel.draft("step") ?? steps.current ?? 0);
  const last = steps.titles.length;
  const go = (number: number) =>
    channel.send({ type: "ShowStep", number: number || null }, { draft: ["step", `${number}`] });
  return (
    <section class="cdt-steps" aria-label="The working">
      <div class="cdt-row cdt-step-bar">
        <div class="cdt-row">
          {steps.titles.map((title, i) => (
            <button
              key={`step-${i + 1}`}
              type="button"
              class="cdt-tab"
              aria-current={current === i + 1 ? "step" : undefined}
              onClick={() => go(i + 1)}
            >
              {i + 1} {title}
            </button>
          ))}
        </div>
        <div class="cdt-row">
          <button
            type="button"
            aria-disabled={current <= 1}
            onClick={() => current > 1 && go(current - 1)}
          >
            Back
          </button>
          <button
            type="button"
            aria-disabled={current === last}
            onClick={() => current < last && go(current + 1)}
          >
            Next
          </button>
          <button type="button" onClick={() => go(current ? 0 : 1)}>
            {current ? "Show all" : "Show one"}
          </button>
        </div>
      </div>
      <Html class="cdt-working cdt-computed" html={steps.html} />
    </section>
  );
}
