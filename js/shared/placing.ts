/** Menus and messages go beside a control, in the part of the widget that is in sight. */

const GAP = 4;

export const widgetOf = (element: Element) => element.closest<HTMLElement>(".cdt-widget");

/** The top and bottom of what can be seen of an element, within every pane that scrolls it. */
function inSight(element: Element): [top: number, bottom: number] {
  const own = element.getBoundingClientRect();
  let [top, bottom] = [Math.max(own.top, 0), Math.min(own.bottom, innerHeight)];
  for (
    let pane = element.parentElement;
    pane && pane !== document.body;
    pane = pane.parentElement
  ) {
    if (getComputedStyle(pane).overflowY === "visible") continue;
    const edges = pane.getBoundingClientRect();
    [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
  }
  return [top, bottom];
}

export function isInSight(element: Element): boolean {
  const [top, bottom] = inSight(element);
  return bottom > top;
}

/** Put an absolutely placed box under the anchor, or over it if there is more room there. */
export function place(box: HTMLElement, anchor: Element): void {
  const widget = widgetOf(box);
  if (!widget) return;
  Object.assign(box.style, { left: "0", top: "0", maxHeight: "" });
  const [origin, at, whole] = [box, anchor, widget].map((each) => each.getBoundingClientRect()) as [
    DOMRect,
    DOMRect,
    DOMRect,
  ];
  const [top, bottom] = isInSight(widget) ? inSight(widget) : [whole.top, whole.bottom];
  const within = (y: number) => Math.max(top, Math.min(y, bottom));
  const [over, under] = [within(at.top) - top - 2 * GAP, bottom - within(at.bottom) - 2 * GAP];
  const height = Math.min(origin.height, Math.max(over, under, 80));
  const y =
    height <= under ? within(at.bottom) + GAP : Math.max(top, within(at.top) - GAP - height);
  const x = Math.max(whole.left + GAP, Math.min(at.left, whole.right - GAP - origin.width));
  box.style.left = `${x - origin.left}px`;
  box.style.top = `${y - origin.top}px`;
  if (height < origin.height) box.style.maxHeight = `${height}px`;
}

const lastUsed = new WeakMap<Element, Element>();
const CONTROLS = "button, input, select, textarea, summary, [tabindex]";

/** Remember the control that was used last. Safari gives a clicked button no focus. */
export function watchControls(widget: HTMLElement): void {
  for (const type of ["pointerdown", "focusin", "input"]) {
    widget.addEventListener(type, ({ target }) => {
      const control = (target as Element).closest(CONTROLS);
      if (!control || !widget.contains(control) || control.closest(".cdt-status")) return;
      if (!control.matches("[type=file]")) lastUsed.set(widget, control);
    });
  }
}

export function controlInUse(widget: HTMLElement): Element | null {
  const control = lastUsed.get(widget);
  return control?.isConnected ? control : null;
}
