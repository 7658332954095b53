import type { RenderProps } from "@anywidget/types";
import { type ComponentType, render } from "preact";
import mathFont from "../../cdtutor/assets/math.woff2";
import { Channel, type Traits } from "./channel";
import { Keeping } from "./Keeping";
import { keepFromNotebook, markUnsaved, moveOn, withoutShortcuts } from "./notebook";
import { controlInUse, isInSight, watchControls } from "./placing";
import "../../cdtutor/assets/page.css";
import "./controls.css";

/** The default export of a widget: draws `App` whenever its channel has news. */
export function widget<Screen, Action extends { type: string }>(
  App: ComponentType<{ channel: Channel<Screen, Action> }>,
  { hasOwnFiles = false } = {},
) {
  return {
    render({ model, el }: RenderProps<Traits>): () => void {
      loadMathFont();
      const root = document.createElement("div");
      const channel: Channel<Screen, Action> = new Channel(
        model,
        () => {
          const hadFocus = root.matches(":focus-within");
          const pressed = controlInUse(root)?.closest("button, select");
          const wasInSight = pressed && isInSight(pressed);
          const keeping = <Keeping channel={channel} hasOwnFiles={hasOwnFiles} />;
          const isNews = channel.isSaved || channel.keeping.isNews;
          render(
            <>
              {isNews && keeping}
              <App channel={channel} />
              {!isNews && keeping}
            </>,
            root,
          );
          if (hadFocus && !root.matches(":focus-within")) refocus(root);
          if (wasInSight) keepInSight(pressed.isConnected ? pressed : (controlInUse(root) ?? root));
        },
        () => markUnsaved(model),
      );
      root.id = channel.id;
      root.className = "cdt cdt-widget tex2jax_ignore mathjax_ignore";
      root.addEventListener("focusin", withoutShortcuts);
      root.addEventListener("keydown", moveOn, { capture: true });
      root.addEventListener("keydown", (event) => keepFromNotebook(event, channel));
      watchControls(root);
      el.append(root);
      channel.open();
      return () => {
        channel.close();
        render(null, root);
        root.remove();
      };
    },
  };
}

/** The control that had the focus has gone: go to the next question, or else to the table. */
function refocus(root: HTMLElement): void {
  const places = [".cdt-ask button", '[data-at][tabindex="0"]', "button"];
  const next = places.map((place) => root.querySelector<HTMLElement>(place)).find(Boolean);
  next?.focus({ preventScroll: true });
}

/** What a button did has made the widget grow or shrink, and must not leave the learner elsewhere. */
function keepInSight(control: Element): void {
  if (!isInSight(control)) control.scrollIntoView({ block: "center" });
}

/** `@font-face` has no effect inside a shadow root, where marimo mounts widgets. */
function loadMathFont(): void {
  if ([...document.fonts].some((font) => font.family === "cdtutor-math")) return;
  const bytes = Uint8Array.from(atob(mathFont), (char) => char.charCodeAt(0));
  document.fonts.add(new FontFace("cdtutor-math", bytes));
}
