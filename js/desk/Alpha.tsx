import { useRef } from "preact/hooks";
import type { DeskAction } from "../shared/contract";
import type { DeskChannel } from "./shapes";

export function Alpha({ channel, alpha }: { channel: DeskChannel; alpha: string }) {
  const gesture = useRef("");
  const value = channel.draft("alpha") ?? alpha;
  const begin = () => {
    gesture.current = `${Math.random()}`;
  };
  const shared = {
    value,
    "aria-describedby": `${channel.id}-alpha`,
    onFocus: begin,
    onPointerDown: begin,
    onInput(event: Event) {
      const text = (event.currentTarget as HTMLInputElement).value;
      const action: DeskAction = { type: "TypeAlpha", text, gesture: gesture.current };
      channel.send(action, { draft: ["alpha", text], latestOnly: true });
    },
  };
  return (
    <span class="cdt-field cdt-alpha">
      α
      <input {...shared} type="range" aria-label="α slider" min={0.001} max={0.2} step={0.001} />
      <input
        {...shared}
        type="number"
        aria-label="Significance level"
        min={0}
        max={1}
        step={0.01}
        onKeyDown={(event) => {
          if (event.key !== ",") return;
          // A number field would drop a decimal comma, and has no caret to write at but this way.
          event.preventDefault();
          document.execCommand("insertText", false, ".");
        }}
      />
      <span id={`${channel.id}-alpha`} class="cdt-floating">
        Choose α before you see the data
      </span>
    </span>
  );
}
