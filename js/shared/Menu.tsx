import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { place } from "./placing";

type Content = (close: () => void) => ComponentChildren;

type PopupProps = { label: string; anchor: HTMLElement; closed: () => void; children: Content };

/** A few controls beside the anchor, to which the focus goes back. */
export function Popup({ label, anchor, closed, children }: PopupProps) {
  const box = useRef<HTMLDivElement>(null);
  const controls = () => [
    ...(box.current?.querySelectorAll<HTMLElement>("button, input, select") ?? []),
  ];
  useLayoutEffect(() => {
    if (box.current) place(box.current, anchor);
    (controls()[0] ?? box.current)?.focus({ preventScroll: true });
  }, [anchor]);

  const close = () => {
    anchor.focus({ preventScroll: true });
    closed();
  };

  function press(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (!by || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const all = controls();
    all.at((all.indexOf(event.target) + by) % all.length)?.focus();
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset would announce a form
    <div
      ref={box}
      class="cdt-popup cdt-floating"
      role="group"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={press}
      onFocusOut={(event) => event.currentTarget.contains(event.relatedTarget as Node) || closed()}
    >
      {children(close)}
    </div>
  );
}

/** A button that opens a popup. */
export function Menu({ label, children }: { label: string; children: Content }) {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  return (
    <>
      <button
        type="button"
        class="cdt-quiet"
        aria-expanded={!!opener}
        // Or the popup would lose the focus and close, and the click would open it again.
        onMouseDown={(event) => opener && event.preventDefault()}
        onClick={(event) => {
          if (opener) opener.focus();
          setOpener(opener ? null : event.currentTarget);
        }}
      >
        {label} <span aria-hidden="true">▾</span>
      </button>
      {opener && (
        <Popup label={label} anchor={opener} closed={() => setOpener(null)}>
          {children}
        </Popup>
      )}
    </>
  );
}

export type Item = [label: string, choose: () => void];

export const items =
  (list: Item[]): Content =>
  (close) =>
    list.map(([label, choose]) => (
      <button
        key={label}
        type="button"
        class="cdt-item"
        onClick={() => {
          close();
          choose();
        }}
      >
        {label}
      </button>
    ));
