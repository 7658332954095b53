import morphdom from "morphdom";
import { useLayoutEffect, useRef } from "preact/hooks";

/** An edit changes a few numbers. Patching those paints sooner than replacing everything. */
export function patch(box: Element, html: string): void {
  const next = document.createElement("div");
  next.innerHTML = html;
  morphdom(box, next, { childrenOnly: true, onBeforeElUpdated: (a, b) => !a.isEqualNode(b) });
}

/** Markup made in the kernel, where users' text is escaped. */
export function Html({ html, class: name }: { html: string; class?: string }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) patch(box.current, html);
  }, [html]);
  return <div ref={box} class={name} />;
}
