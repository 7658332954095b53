import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DrawingScreen } from "./contract";
import { glide, placesIn } from "./glide";
import { patch } from "./Html";

/** The smallest text is 12 px, and may shrink to 11. */
const LEAST_SCALE = 0.92;

export const leastWidth = (layouts: DrawingScreen[]) => LEAST_SCALE * (layouts.at(-1)?.width ?? 0);

/** The widest of a diagram's layouts that there is room for. If none fits, it scrolls. */
export function Drawing({ layouts }: { layouts: DrawingScreen[] }) {
  const box = useRef<HTMLDivElement>(null);
  const drawn = useRef(-1);
  const [room, setRoom] = useState<number | null>(null);
  useLayoutEffect(() => {
    const measure = () => setRoom(box.current?.clientWidth ?? null);
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const fitting = layouts.findIndex(({ width }) => LEAST_SCALE * width <= (room ?? Infinity));
  const { svg = "", width = 0 } = layouts.at(fitting) ?? {};
  useLayoutEffect(() => {
    if (!box.current) return;
    const before = drawn.current === fitting ? placesIn(box.current) : new Map();
    drawn.current = fitting;
    patch(box.current, svg);
    return glide(box.current, before);
  }, [svg]);

  return (
    <div
      ref={box}
      class="cdt-drawing"
      tabIndex={fitting < 0 && svg ? 0 : undefined}
      style={{ "--cdt-width": `clamp(${LEAST_SCALE * width}px, 100%, ${width}px)` }}
    />
  );
}
