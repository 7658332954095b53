/** Runs the presenters, one order at a time, in the order in which the page gave them. */
import { Keeper, type Services } from "./keeper";
import type { FromWorker, ToWorker } from "./plan";
import { startPython } from "./python";
import { Shelf } from "./shelf";

const tell = (news: FromWorker) => postMessage(news);
const keepers = new Map<string, Keeper>();
let services: Promise<Services>;

self.onmessage = async ({ data: order }: MessageEvent<ToWorker>) => {
  try {
    if (order.kind === "start") {
      const { site, plan } = order;
      const python = startPython(`${site}app/`, plan.python, tell);
      services = python.then((visit) => ({ visit, shelf: new Shelf(site), build: plan.build }));
    }
    carryOut(order, await services);
  } catch (error) {
    console.error(error);
    tell({ kind: "failed", reason: String(error).trim().split("\n").at(-1) ?? "" });
  }
};

function carryOut(order: ToWorker, services: Services): void {
  if (order.kind === "start") tell({ kind: "ready" });
  else if (order.kind === "open") open(order.place, order.home, order.kept, services);
  else if (order.kind === "link") tell({ kind: "link", link: services.visit.link(order.place) });
  else {
    const content = new Uint8Array(order.content ?? new ArrayBuffer(0));
    keepers.get(order.place)?.show(services.visit.receive(order.place, order.json, content));
  }
}

function open(place: string, home: string, kept: string, services: Services): void {
  const { visit } = services;
  const reason = visit.open(place, home);
  if (reason) {
    tell({ kind: "refused", place, reason });
    return;
  }
  const restored = kept && visit.take(place, kept, true) ? kept : "";
  const keeper = new Keeper(place, restored, services, (news) =>
    tell({ kind: "news", place, news }),
  );
  keepers.set(place, keeper);
  keeper.show(visit.look(place));
}
