import { useState } from "preact/hooks";
import type { DeskScreen, FindingsScreen } from "../shared/contract";
import type { PairData } from "./shapes";

const MOST_WITH_GAPS = 10;

type Props = {
  findings: FindingsScreen;
  described: DeskScreen["pointed"];
  light: (methods: number[]) => void;
};

/** Every pair's verdict, best method first. One tab stop; the arrows go from pair to pair. */
export function Matrix({ findings: { methods, order, pairs }, described, light }: Props) {
  const [pointed, setPointed] = useState<string | null>(null);
  const k = order.length;
  const byMethods = new Map<string, PairData>();
  for (const pair of pairs)
    byMethods.set(`${pair[0]} ${pair[1]}`, pair).set(`${pair[1]} ${pair[0]}`, pair);
  const name = (method: number) => methods[method]?.name;
  const detail = described && `${described[0]} ${described[1]}` === pointed ? described[2] : null;
  const describe = ([a, b, gap, differs]: PairData) =>
    detail ?? `${name(a)}–${name(b)}: ${differs ? "differ" : "not separated"}; gap ${gap}.`;
  const isSmall = k <= MOST_WITH_GAPS;
  const numbered = !isSmall || methods.some((method) => method.name.length * k > 40);

  function point(key: string | null) {
    setPointed(key);
    light(key ? key.split(" ").map(Number) : []);
  }

  function step(event: KeyboardEvent) {
    const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const [down = 0, right = 0] = moves[event.key as keyof typeof moves] ?? [];
    if (!down && !right) return;
    event.preventDefault();
    const [i = 0, j = 1] = pointed?.split(" ").map((m) => order.indexOf(Number(m))) ?? [];
    const row = Math.max(0, Math.min(k - 2, i + down));
    point(`${order[row]} ${order[Math.max(row + 1, Math.min(k - 1, j + right))]}`);
  }

  function cell(a: number, b: number) {
    const key = `${a} ${b}`;
    const pair = byMethods.get(key);
    if (!pair) return <td key={b} />;
    const [, , gap, differs, flipped] = pair;
    const classes = [
      differs && "cdt-differs",
      flipped && "cdt-flipped",
      key === pointed && "cdt-pointed",
    ];
    return (
      <td key={b} data-pair={key} class={classes.filter(Boolean).join(" ")}>
        {isSmall ? `${gap}${differs ? " ✓" : ""}` : differs ? "✓" : "·"}
      </td>
    );
  }

  const pair = pointed && byMethods.get(pointed);
  return (
    <div class="cdt-pairs">
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset would announce a form */}
      <div
        class={isSmall ? "cdt-matrix" : "cdt-matrix cdt-dense"}
        role="group"
        aria-label="Pairs. Use the arrow keys to go through them."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the arrow keys
        tabIndex={0}
        onKeyDown={step}
        onFocus={() => point(pointed ?? `${order[0]} ${order[1]}`)}
        onBlur={() => point(null)}
        onPointerOver={(e) => point((e.target as HTMLElement).dataset.pair ?? null)}
        onPointerLeave={(e) => e.pointerType === "mouse" && point(null)}
      >
        <table>
          <thead>
            <tr>
              <td />
              {order.slice(1).map((method, i) => (
                <th key={method} scope="col" aria-label={name(method)}>
                  {numbered ? i + 2 : name(method)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {order.slice(0, numbered ? k : -1).map((a, i) => (
              <tr key={a}>
                <th scope="row">{numbered ? `${i + 1}. ${name(a)}` : name(a)}</th>
                {i > 0 && <td colSpan={i} />}
                {order.slice(i + 1).map((b) => cell(a, b))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p
        class="cdt-aside cdt-detail"
        aria-live={pointed ? "polite" : "off"}
        aria-busy={!!pair && !detail}
      >
        {pair
          ? describe(pair)
          : `${isSmall ? "Gaps between average ranks. " : ""}✓ marks a pair that differs. Point at a pair for more.`}
      </p>
    </div>
  );
}
