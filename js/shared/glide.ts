/** Moves a diagram's lines, dots and labels from where they were to where they now are. */

const DURATION_MS = 320;
const MOST_SHAPES = 160;
const PLACES = ["points", "cx", "cy", "x", "y"];

type Places = Map<string, (string | null)[]>;

/** A shape is the same one if it has the same role and the same methods. */
function* shapes(drawing: Element): Generator<[string, Element]> {
  const all = drawing.querySelectorAll("polyline, polygon, circle, text");
  const seen = new Map<string, number>();
  for (const shape of all.length <= MOST_SHAPES ? all : []) {
    const kind = ["class", "data-methods", "text-anchor"].map((a) => shape.getAttribute(a)).join();
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    yield [`${kind} ${seen.get(kind)}`, shape];
  }
}

export function placesIn(drawing: Element): Places {
  return new Map(
    [...shapes(drawing)].map(([key, s]) => [key, PLACES.map((a) => s.getAttribute(a))]),
  );
}

const numbers = (text: string) => text.split(/[ ,]/).map(Number);

/** Returns the function that stops the shapes where they are. */
export function glide(drawing: Element, before: Places): () => void {
  if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const moves: ((share: number) => void)[] = [];
  for (const [key, shape] of shapes(drawing)) {
    if (!before.has(key)) moves.push((share) => shape.setAttribute("opacity", `${share}`));
    for (const [i, name] of PLACES.entries()) {
      const [was, now] = [before.get(key)?.[i], shape.getAttribute(name)];
      if (!was || !now || was === now) continue;
      const [from, to] = [numbers(was), numbers(now)];
      const between = (share: number) =>
        to.map((end, j) => end + ((from[j] ?? end) - end) * (1 - share));
      if (from.length === to.length)
        moves.push((share) => shape.setAttribute(name, share < 1 ? between(share).join(" ") : now));
    }
  }
  const start = performance.now();
  let frame = 0;
  const advance = () => {
    const time = Math.min(1, (performance.now() - start) / DURATION_MS);
    for (const move of moves) move(1 - (1 - time) ** 3);
    if (time < 1 && moves.length) frame = requestAnimationFrame(advance);
  };
  advance();
  return () => cancelAnimationFrame(frame);
}
