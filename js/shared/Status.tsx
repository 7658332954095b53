import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Channel } from "./channel";
import { controlInUse, isInSight, place, widgetOf } from "./placing";

/** Says, beside the control in use, that the kernel is not answering or what came of an action. */
export function Status({ channel, children }: { channel: Channel; children?: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const isWaiting = channel.waiting && (channel.behind || !channel.isSaved);
  const isShown = isWaiting || !!channel.notice;

  useLayoutEffect(() => {
    const message = box.current;
    const widget = message && widgetOf(message);
    if (!isShown || !message || !widget) return;
    const follow = () => {
      const control = controlInUse(widget) ?? widget.querySelector("button") ?? widget;
      // Under a table rather than under a cell of it, so that the rows stay free.
      const table = control.closest("table")?.parentElement;
      place(
        message,
        table?.nextElementSibling && isInSight(table.nextElementSibling) ? table : control,
      );
    };
    const goOn = (event: Event) => {
      const isDismissal = event instanceof KeyboardEvent ? event.key === "Escape" : true;
      if (channel.notice && isDismissal && !message.contains(event.target as Node)) channel.say("");
    };
    const listening = new AbortController();
    widget.addEventListener("focusin", follow, listening);
    widget.addEventListener("pointerdown", goOn, listening);
    widget.addEventListener("keydown", goOn, listening);
    queueMicrotask(follow); // Once the focus has settled.
    return () => listening.abort();
  });

  return (
    <div role="status" ref={box} class={isShown ? "cdt-status cdt-floating" : "cdt-status"}>
      {isWaiting && (
        <p class="cdt-waiting">
          <span>
            Waiting for Python. If the kernel is busy, this will catch up. If it has stopped or
            restarted, run the cells above and then this one again.
          </span>
          {children}
        </p>
      )}
      {channel.notice && (
        <p>
          <span>{channel.notice}</span>
          <button
            type="button"
            class="cdt-quiet"
            aria-label="Dismiss"
            onClick={() => channel.say("")}
          >
            <span aria-hidden="true" class="cdt-cross" />
          </button>
        </p>
      )}
    </div>
  );
}
