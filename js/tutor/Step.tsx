import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lit } from "../desk/Lit";
import type { FindingsScreen, TraceScreen, WorkedScreen } from "../shared/contract";
import { Html } from "../shared/Html";
import { place, widgetOf } from "../shared/placing";
import { Matrix } from "./Matrix";
import type { TutorChannel } from "./TutorChannel";

type Props = {
  channel: TutorChannel;
  step: WorkedScreen;
  findings: FindingsScreen;
  titled: boolean;
};

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** One step: its reason, and its arithmetic, in which each number can be traced. */
export function Step({ channel, step, findings, titled }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const tip = useRef<HTMLParagraphElement>(null);
  /** Among the step's numbers, in reading order. */
  const [at, setAt] = useState(-1);
  const numbers = () => [...(box.current?.querySelectorAll("[data-trace]") ?? [])];
  const number = at < 0 ? undefined : numbers()[at];
  const own = number?.getAttribute("data-trace");
  const trace = own ? step.traces[Number(own)] : undefined;

  useLayoutEffect(() => {
    if (!number || !trace || !tip.current) return;
    place(tip.current, number);
    showFirstRow(number, trace);
    number.classList.add("cdt-traced");
    return () => number.classList.remove("cdt-traced");
  }, [number, trace]);

  // Only when the pointer moves: a page that scrolls under it must not take over from the keys.
  const point = ({ target }: PointerEvent) =>
    setAt(numbers().indexOf((target as Element).closest("[data-trace]") as Element));

  function press(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    if (event.key === "Escape") setAt(-1);
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(at + by, numbers().length - 1));
    numbers()[next]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    setAt(next);
  }

  const longest = Math.min(17, Math.max(5, ...findings.methods.map(({ name }) => name.length)));
  const scope = `#${channel.id} [data-step="${step.number}"]`;
  const earlier = trace?.numbers.map((i) => `${scope} [data-trace="${i}"]`).join();
  return (
    <div class="cdt-step" data-step={step.number} style={{ "--cdt-names": `${longest + 1}ch` }}>
      {titled && <h3>{`${step.number}. ${findings.outcomes[step.number - 1]?.title}`}</h3>}
      <p class="cdt-why">{step.why}</p>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset would announce a form */}
      <div
        ref={box}
        class="cdt-arithmetic"
        role="group"
        aria-label="The arithmetic. Use the arrow keys to trace each number."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        onKeyDown={press}
        onFocus={(e) => e.currentTarget.matches(":focus-visible") && at < 0 && setAt(0)}
        onBlur={() => setAt(-1)}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={(event) => event.pointerType === "mouse" && setAt(-1)}
      >
        <Html class="cdt-lead" html={step.lead} />
        {step.matrix && <Matrix channel={channel} matrix={step.matrix} findings={findings} />}
        <Html html={step.rest} />
      </div>
      <div class="cdt-margin">
        {step.asides.map((aside) => (
          <p key={aside} class="cdt-aside">
            {aside}
          </p>
        ))}
      </div>
      <p ref={tip} class={trace ? "cdt-meaning cdt-floating" : "cdt-unseen"} aria-live="polite">
        {trace?.meaning}
      </p>
      {trace && <Lit id={channel.id} all={findings.methods} lit={trace} />}
      {earlier && <style>{`${earlier}{background:var(--cdt-lit)}`}</style>}
    </div>
  );
}

/** The cells that a number came from may have been scrolled out of the grid. */
function showFirstRow(number: Element, { rows, ties }: TraceScreen): void {
  const detail = rows ?? ties.map(([row]) => row);
  const grid = widgetOf(number)?.querySelector(".cdt-grid");
  if (detail.length) grid?.dispatchEvent(new CustomEvent("showrows", { detail }));
}
