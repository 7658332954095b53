import { Model } from "./model";
import { bundleAddress, find, plan, shelf, site } from "./page";
import type { News, ToWorker } from "./plan";

type Widget = { render(props: { model: Model; el: HTMLElement }): () => void };

const BUNDLES = { tutor: "tutor", table: "tutor", lesson: "lesson", sheet: "practice" };

export const isPlace = (kind: string): kind is keyof typeof BUNDLES => Object.hasOwn(BUNDLES, kind);

/** One place's widget. It shows a screen that was drawn earlier until Python has one. */
export class View {
  readonly element = document.createElement("div");
  readonly model: Model;
  /** Python has been told of the place. */
  readonly opened: Promise<void>;
  private readonly widget: Promise<Widget>;
  private mounted: Promise<() => void> | undefined;
  private unmount: (() => void) | undefined;

  constructor(kind: keyof typeof BUNDLES, place: string, post: (order: ToWorker) => void) {
    this.model = new Model(place, post);
    this.widget = import(bundleAddress(`${BUNDLES[kind]}.js`)).then((bundle) => bundle.default);
    this.opened = this.open(place, post);
    find("#stage").append(this.element);
  }

  get isShown(): boolean {
    return this.mounted !== undefined;
  }

  hear(news: News): void {
    this.model.hear(news);
    this.mounted ??= this.widget.then((widget) => {
      document.querySelector("#picture")?.remove();
      this.unmount = widget.render({ model: this.model, el: this.element });
      return this.unmount;
    });
  }

  /** The widget leaves any edit that Python has not answered for the next page in this tab. */
  close(): void {
    this.unmount?.();
    this.element.remove();
  }

  private async open(place: string, post: (order: ToWorker) => void): Promise<void> {
    const kept = await shelf.get(place).catch(() => undefined);
    const home = `${digest(site)}-${digest(place)}/${Math.random().toString(36).slice(2)}`;
    post({ kind: "open", place, home, kept: kept?.snapshot ?? "" });
    const drawn = kept ? kept.build === plan.build && kept.screen : plan.screens[place];
    if (!drawn) {
      document.querySelector("#picture")?.remove();
      return;
    }
    const screen = JSON.parse(drawn);
    screen.keeping.home = home;
    this.hear({ screen: JSON.stringify(screen), done: kept?.done ?? {}, replies: [] });
  }
}

/** A short name for a long text, since a link's place holds a whole table. */
export function digest(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return hash.toString(36);
}
