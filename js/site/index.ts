/** The page: shows the place that the address names, and carries messages to and from Python. */
import * as leads from "./leads";
import { bundleAddress, find, notify, plan, showProgress, site } from "./page";
import type { FromWorker, ToWorker } from "./plan";
import { keepSiteOffline, offerToClear } from "./storage";
import { isPlace, View } from "./view";
import "./site.css";

const PARTS: Record<string, string> = { table: "tutor", lesson: "lessons", sheet: "practice" };
const PATIENCE_MS = 700;

const worker = new Worker(bundleAddress("site-worker.js"), { type: "module" });
const views = new Map<string, View>();
let present = "";
let python: "loading" | "ready" | "failed" = "loading";
let patience: ReturnType<typeof setTimeout> | undefined;

function post(order: ToWorker): void {
  worker.postMessage(order);
  if (python === "ready") patience ??= setTimeout(showProgress, PATIENCE_MS, "Working…");
}

worker.onerror = () => fail("its script could not be loaded");
worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
  if (data.kind === "progress") {
    if (python !== "loading") return;
    const doing = data.share < 1 ? "Loading Python." : "Starting Python.";
    const advice = views.get(present)?.isShown ? " What you type meanwhile is kept." : "";
    showProgress(doing + advice, data.share < 1 ? data.share : undefined);
  } else if (data.kind === "ready") {
    if (!views.size) settle();
  } else if (data.kind === "fetching") showProgress("Fetching a library for this…");
  else if (data.kind === "failed") fail(data.reason);
  else {
    if (data.kind === "link") leads.showLink(data.link);
    else if (data.kind === "refused") refuse(data.place, data.reason);
    else views.get(data.place)?.hear(data.news);
    settle();
  }
};

function settle(): void {
  // There is no service worker over plain HTTP, nor in some private windows.
  if (python === "loading") keepSiteOffline().catch(console.info);
  python = "ready";
  clearTimeout(patience);
  const isBusy = [...views.values()].some((view) => view.model.isBusy);
  patience = isBusy ? setTimeout(showProgress, PATIENCE_MS, "Working…") : undefined;
  showProgress("");
}

function fail(reason: string): void {
  python = "failed";
  clearTimeout(patience);
  showProgress("");
  notify(
    `Python has stopped (${reason}). Check your connection and reload; kept work is not harmed.`,
  );
}

function refuse(place: string, reason: string): void {
  views.get(place)?.close();
  views.delete(place);
  if (place !== present) return;
  if (!place.startsWith("sheet=")) {
    history.replaceState(null, "", place.startsWith("lesson=") ? "#lessons" : "#tutor");
    route();
  }
  notify(reason);
}

function placeInAddress(): string {
  try {
    return decodeURIComponent(location.hash.slice(1)) || "tutor";
  } catch {
    return "damaged";
  }
}

function route(): void {
  present = placeInAddress();
  const [kind = "", text = ""] = present.split(/=(.*)/s);
  if (python !== "failed") notify("");
  if (present === "practice") {
    leads.latestSheet().then((hash) => present === "practice" && location.replace(hash));
    return;
  }
  if (isPlace(kind) && (kind === "tutor") === (present === kind)) {
    if (!views.has(present)) views.set(present, new View(kind, present, post));
  } else if (present !== "lessons") {
    refuse(present, "This link is damaged, or leads nowhere on this site.");
    return;
  }
  if (present !== "tutor") document.querySelector("#picture")?.remove();
  for (const [place, view] of views) view.element.hidden = place !== present;
  for (const part of document.querySelectorAll<HTMLElement>("[data-for]")) {
    part.hidden = !part.dataset.for?.split(" ").includes(kind);
  }
  for (const link of document.querySelectorAll<HTMLElement>("[data-part]")) {
    link.ariaCurrent = link.dataset.part === (PARTS[kind] ?? kind) ? "page" : null;
  }
  find("#shared").hidden = true;
  if (kind === "lessons") leads.markLessonsDone();
  if (kind === "lesson") leads.pointPastLesson(present);
  if (kind === "sheet") leads.showSheets(text);
}

function closeViews(): void {
  for (const view of views.values()) view.close();
  views.clear();
}

/** A plot redraws itself when JupyterLab's mark of the theme changes. */
function followTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => {
    document.body.dataset.jpThemeName = dark.matches ? "dark" : "light";
  };
}

const { screens: _, ...forWorker } = plan;
showProgress("Loading Python.", 0);
post({ kind: "start", site, plan: forWorker });
route();
followTheme();
leads.listenForSheets();
offerToClear(() => {
  worker.terminate();
  closeViews();
});
addEventListener("hashchange", () => {
  route();
  scrollTo(0, 0);
  if (!document.activeElement?.closest("nav, form")) find("main").focus({ preventScroll: true });
});
addEventListener("pagehide", ({ persisted }) => persisted || closeViews());
find("#share").onclick = () => {
  const place = present;
  views.get(place)?.opened.then(() => views.has(place) && post({ kind: "link", place }));
};
// An edit makes the link that is on show an old one.
find("#stage").oninput = () => {
  find("#shared").hidden = true;
};
