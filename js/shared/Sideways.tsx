import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

type Props = { box: RefObject<HTMLElement | null>; label: string };

/** Says that a table goes on to the right of its box, and scrolls there. */
export function Sideways({ box, label }: Props) {
  const [hidden, setHidden] = useState<"left" | "right" | null>(null);
  useLayoutEffect(() => {
    const scroller = box.current;
    if (!scroller?.firstElementChild) return;
    const look = () => {
      const { scrollLeft, scrollWidth, clientWidth } = scroller;
      setHidden(scrollWidth - clientWidth - scrollLeft > 2 ? "right" : scrollLeft ? "left" : null);
    };
    const observer = new ResizeObserver(look);
    observer.observe(scroller);
    observer.observe(scroller.firstElementChild);
    scroller.addEventListener("scroll", look);
    return () => {
      observer.disconnect();
      scroller.removeEventListener("scroll", look);
    };
  }, []);
  const scroll = () =>
    box.current?.scrollBy((hidden === "right" ? 0.6 : -1e3) * box.current.clientWidth, 0);
  return (
    hidden && (
      <button type="button" class="cdt-quiet cdt-sideways" onClick={scroll}>
        {hidden === "right" ? `${label} →` : `← ${label}`}
      </button>
    )
  );
}
