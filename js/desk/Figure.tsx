import { useState } from "preact/hooks";
import type { DeskScreen, FindingsScreen } from "../shared/contract";
import { Drawing } from "../shared/Drawing";
import { type Option, Select } from "../shared/Select";
import { Lit } from "./Lit";
import type { DeskChannel } from "./shapes";

type Props = { channel: DeskChannel; screen: DeskScreen; findings: FindingsScreen };
type Choice = [a: number | null, b: number | null];

/** The diagram, and the two methods against which its ruler is held. */
export function Figure({ channel, screen: { held, pointed, nouns }, findings }: Props) {
  const [hovered, setHovered] = useState<number[]>([]);
  /** A pair that is half chosen, or that the kernel has yet to take up. */
  const [begun, setBegun] = useState<Choice | null>(null);
  const isBegun = begun && (begun.includes(null) || !channel.idle);
  const chosen: Choice = isBegun ? begun : [held?.a ?? null, held?.b ?? null];

  function choose([a, b]: Choice) {
    const isPair = a !== null && b !== null && a !== b;
    setBegun(a === b ? [a, null] : [a, b]);
    if (isPair || held) channel.request({ type: "HoldPair", pair: isPair ? [a, b] : null });
  }

  function pick([method, ...others]: number[]) {
    if (method === undefined || others.length) choose([null, null]);
    else if (chosen[0] !== null && chosen[1] === null) choose([chosen[0], method]);
    else choose([method, null]);
  }

  const owners = ({ target }: Event) =>
    (target as SVGElement).dataset?.methods?.split(" ").map(Number) ?? [];
  const options: Option[] = [
    ["", "…"],
    ...findings.methods.map(({ name }, method): Option => [`${method}`, name]),
  ];
  const menu = (side: 0 | 1, which: string) => (
    <Select
      label={`${which} ${nouns.method} of the pair`}
      value={`${chosen[side] ?? ""}`}
      options={options}
      onChoose={(text) => choose(chosen.with(side, text ? Number(text) : null) as Choice)}
    />
  );
  const pair = pointed ? [pointed.a, pointed.b] : chosen.filter((method) => method !== null);
  return (
    <div class="cdt-figure cdt-computed">
      <Lit
        id={channel.id}
        all={findings.methods}
        lit={{ methods: [...pair, ...hovered] }}
        figureOnly={!pointed && !hovered.length}
      />
      {/* biome-ignore lint/a11y: the two menus below do the same from the keyboard */}
      <div
        onPointerOver={(event) => `${owners(event)}` !== `${hovered}` && setHovered(owners(event))}
        onPointerLeave={() => setHovered([])}
        onClick={(event) => pick(owners(event))}
      >
        <Drawing layouts={findings.drawings} />
      </div>
      <div class="cdt-holding">
        <span>{findings.hasRuler ? "Hold the ruler to" : "Look at"}</span>
        {menu(0, "First")}
        and
        {menu(1, "Second")}
      </div>
      <p class="cdt-held" aria-live="polite">
        {held?.text}
      </p>
    </div>
  );
}
