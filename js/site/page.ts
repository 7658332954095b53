/** What cdtutor/site/index.html holds. */
import type { Plan } from "./plan";
import { Shelf } from "./shelf";

export function find<Found extends Element = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export const plan: Plan = JSON.parse(find("#plan").textContent);
export const site = new URL(".", location.href).href;
export const shelf = new Shelf(site);
export const bundleAddress = (name: string) => `${site}app/${plan.bundles[name]}`;

export function notify(text: string): void {
  Object.assign(find("#notice"), { textContent: text, hidden: !text });
}

/** Without a share, the bar only shows that something is going on. */
export function showProgress(text: string, share?: number): void {
  find("#progress").hidden = !text;
  const [status, bar] = [find("#progress span"), find<HTMLProgressElement>("progress")];
  if (status.textContent !== text) status.textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}
