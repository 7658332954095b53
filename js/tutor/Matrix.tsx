import { useEffect, useState } from "preact/hooks";
import type { FindingsScreen, MatrixScreen, PairScreen } from "../shared/contract";
import type { TutorChannel } from "./TutorChannel";

type Props = { channel: TutorChannel; matrix: MatrixScreen; findings: FindingsScreen };
type Pair = MatrixScreen["pairs"][number];

const keyOf = (pair: PairScreen | null) => pair && `${pair.a} ${pair.b}`;

/** Every pair's verdict, in the order of the axis. One tab stop; the arrows go from pair to pair. */
export function Matrix({
  channel,
  matrix: { caption, pairs },
  findings: { methods, order },
}: Props) {
  const [pointed, setPointed] = useState<string | null>(null);
  const k = order.length;
  const byMethods = new Map<string, Pair>();
  for (const pair of pairs)
    byMethods.set(`${pair[0]} ${pair[1]}`, pair).set(`${pair[1]} ${pair[0]}`, pair);
  const name = (method: number) => methods[method]?.name;
  const described = channel.screen.pointed;
  const isDense = !pairs[0]?.[2];
  const numbered = isDense || methods.some((method) => method.name.length * k > 40);

  function point(key: string | null) {
    if (key === pointed) return;
    setPointed(key);
    const pair = key ? (key.split(" ").map(Number) as [number, number]) : null;
    channel.inquire({ type: "PointAtPair", pair });
  }

  useEffect(
    () => () => {
      if (channel.screen.pointed) channel.inquire({ type: "PointAtPair", pair: null });
    },
    [],
  );

  function step(event: KeyboardEvent) {
    const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const [down = 0, right = 0] = moves[event.key as keyof typeof moves] ?? [];
    if (!down && !right) return;
    event.preventDefault();
    const [i = 0, j = 1] = pointed?.split(" ").map((m) => order.indexOf(Number(m))) ?? [];
    const row = Math.max(0, Math.min(k - 2, i + down));
    const key = `${order[row]} ${order[Math.max(row + 1, Math.min(k - 1, j + right))]}`;
    const cell = (event.currentTarget as Element).querySelector(`[data-pair="${key}"]`);
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    point(key);
  }

  function cell(a: number, b: number) {
    const key = `${a} ${b}`;
    const pair = byMethods.get(key);
    if (!pair) return <td key={b} />;
    const [, , figure, differs, flipped] = pair;
    const classes = [
      differs && "cdt-differs",
      flipped && "cdt-flipped",
      key === pointed && "cdt-pointed",
    ];
    return (
      <td key={b} data-pair={key} class={classes.filter(Boolean).join(" ")}>
        {differs ? `${figure} ✓` : figure || "·"}
      </td>
    );
  }

  return (
    <div class="cdt-pairs">
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset would announce a form */}
      <div
        class={isDense ? "cdt-matrix cdt-dense" : "cdt-matrix"}
        role="group"
        aria-label="Pairs. Use the arrow keys to go through them."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the arrow keys
        tabIndex={0}
        onKeyDown={step}
        onFocus={() => point(pointed ?? `${order[0]} ${order[1]}`)}
        onBlur={() => point(null)}
        onPointerOver={(e) => point((e.target as HTMLElement).dataset.pair ?? pointed)}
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
        aria-busy={pointed !== keyOf(described)}
      >
        {pointed && described ? described.text : `${caption} Point at a pair for more.`}
      </p>
    </div>
  );
}
