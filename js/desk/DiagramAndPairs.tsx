import { useState } from "preact/hooks";
import type { DeskScreen, FindingsScreen } from "../shared/contract";
import { Html } from "../shared/Html";
import { Matrix } from "./Matrix";
import type { DeskChannel } from "./shapes";

type Props = { channel: DeskChannel; findings: FindingsScreen; pointed: DeskScreen["pointed"] };

/** The diagram and the pairs. Pointing at either lights the same methods in both, and in the grid. */
export function DiagramAndPairs({ channel, findings, pointed }: Props) {
  const [lit, setLit] = useState<number[]>([]);
  const light = (methods: number[]) => methods.join() !== lit.join() && setLit(methods);
  const point = (pair: number[]) => {
    const [a, b] = pair;
    if (a !== undefined && b !== undefined && pair.join() !== lit.join())
      channel.inquire({ type: "PointAtPair", a, b });
    light(pair);
  };
  const owners = (target: EventTarget | null) =>
    (target as SVGElement).dataset?.methods?.split(" ").map(Number) ?? [];
  // A style rule, so that no row of the grid has to be drawn again.
  const rules = lit.map(
    (method) =>
      `#${channel.id} [data-column="${findings.methods[method]?.id}"]{background:var(--cdt-tint)}` +
      `#${channel.id} .cdt-results [data-methods="${method}"]{--cdt-ink:var(--cdt-accent);` +
      "--cdt-muted:var(--cdt-accent);font-weight:700;stroke-width:2.5px}",
  );
  return (
    <div class="cdt-results cdt-computed">
      <style>{rules.join("")}</style>
      <div class="cdt-pictures">
        <div
          class="cdt-drawing"
          onPointerOver={(event) => light(owners(event.target))}
          onPointerLeave={() => light([])}
        >
          <Html html={findings.svg} />
        </div>
        <Matrix findings={findings} described={pointed} light={point} />
      </div>
      <p class="cdt-flips">{findings.flips}</p>
      {findings.notes.map((note) => (
        <p key={note} class="cdt-note">
          {note}
        </p>
      ))}
    </div>
  );
}
