import type { LessonChannel } from "./LessonChannel";

type Source = { data: object };
type Document = { get_model_by_name(name: string): Source | null; clear(): void };
type Views = { roots: { model: { document: Document } }[]; clear(): void };
type Bokeh = {
  documents: Document[];
  embed: { embed_item(item: object, target: HTMLElement): Promise<Views> };
};

export type Drawn = { show(data: object[]): void; remove(): void };

/** Shared by every lesson on the page, and kept apart from any Bokeh that the notebook loads. */
const page = globalThis as { cdtutorBokeh?: Record<string, Bokeh> };
const requests = new WeakMap<LessonChannel, Promise<Bokeh>>();

function load(channel: LessonChannel, version: string): Promise<Bokeh> {
  const loaded = page.cdtutorBokeh?.[version];
  if (loaded) return Promise.resolve(loaded);
  const request =
    requests.get(channel) ??
    new Promise<Bokeh>((resolve) => {
      const stop = channel.onReply(({ kind }, content) => {
        if (kind !== "bokeh") return;
        stop();
        const holder = {} as { Bokeh: Bokeh };
        new Function(new TextDecoder().decode(content)).call(holder);
        page.cdtutorBokeh = { ...page.cdtutorBokeh, [version]: holder.Bokeh };
        resolve(holder.Bokeh);
      });
      channel.request({ type: "SendBokeh" });
    });
  requests.set(channel, request);
  return request;
}

export async function draw(
  channel: LessonChannel,
  version: string,
  figure: string,
  target: HTMLElement,
): Promise<Drawn> {
  const bokeh = await load(channel, version);
  const views = await bokeh.embed.embed_item(JSON.parse(figure), target);
  const document = views.roots[0]?.model.document;
  return {
    show(data) {
      data.forEach((columns, i) => {
        const source = document?.get_model_by_name(`series-${i}`);
        if (source) source.data = columns;
      });
    },
    remove() {
      if (!document) return;
      document.clear();
      views.clear();
      bokeh.documents.splice(bokeh.documents.indexOf(document), 1);
    },
  };
}
