import type { AnyModel } from "@anywidget/types";
import type { Channel, Traits } from "./channel";

export const isSaveKey = (event: KeyboardEvent) =>
  (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";

/**
 * Jupyter would take letters and arrows as commands: `d d` deletes the cell. Notebook 7 reads a key
 * before the widget can stop it, and heeds this mark only on the element that has the focus.
 */
export function withoutShortcuts(event: FocusEvent): void {
  (event.target as HTMLElement).dataset.lmSuppressShortcuts = "true";
}

/** Keys stay in the widget, but for the one that saves the notebook. */
export function keepFromNotebook(event: KeyboardEvent, channel: Channel): void {
  event.stopPropagation();
  if (!isSaveKey(event)) return;
  // Shortcuts are off within the widget, so the key is passed on from outside it, and only once
  // the kernel has the last keystroke.
  event.preventDefault();
  const outside = (event.currentTarget as HTMLElement).parentElement;
  channel.whenCaughtUp(() => outside?.dispatchEvent(new KeyboardEvent("keydown", event)));
}

/** Shift+Enter goes on to the next cell. It presses no button, and does not run this cell again. */
export function moveOn(event: KeyboardEvent): void {
  const cell = (event.currentTarget as HTMLElement).closest<HTMLElement>(".jp-Notebook .jp-Cell");
  if (event.key !== "Enter" || !event.shiftKey || event.isComposing || !cell) return;
  event.preventDefault();
  event.stopPropagation();
  cell.focus({ preventScroll: true });
  // Jupyter reads the key's code, and must first have noticed that the focus has moved.
  const down = { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true };
  requestAnimationFrame(() => cell.dispatchEvent(new KeyboardEvent("keydown", down)));
}

/** So that Jupyter's autosave, and its question on closing, count a widget's edits. */
export function markUnsaved(model: AnyModel<Traits>): void {
  const manager = model.widget_manager as { context?: { model: { dirty: boolean } } } | undefined;
  if (manager?.context) manager.context.model.dirty = true;
}
