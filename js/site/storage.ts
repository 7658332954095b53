/** What a visit leaves in the browser: the site itself, and the visitor's work. */
import { find, notify, plan, shelf, site } from "./page";
import { committed, settled } from "./shelf";
import { digest } from "./view";

export async function keepSiteOffline(): Promise<void> {
  // JupyterLite takes any service worker that controls it for its own, and unregisters them all
  // unless it finds its version noted. So its worker comes first, and ours never sees course/.
  const lite = `${site}course/service-worker.js?enableCache=false`;
  localStorage.setItem(`${lite}-version`, plan.lite);
  await navigator.serviceWorker.register(lite);
  await navigator.serviceWorker.register(`${site}offline.js`);
  await navigator.serviceWorker.ready;
  find("#offline").textContent = "This page now works offline too.";
}

/** `stop` ends all that could store work again. The site's other tabs are stopped too. */
export function offerToClear(stop: () => void): void {
  const tabs = new BroadcastChannel(`cdtutor ${site}`);
  const dialog = find<HTMLDialogElement>("dialog");
  const forget = () => {
    stop();
    for (const key of Object.keys(sessionStorage)) {
      if (key.includes(`${digest(site)}-`)) sessionStorage.removeItem(key);
    }
  };
  const restart = () => {
    history.replaceState(null, "", site);
    location.reload();
  };
  tabs.onmessage = ({ data }) => (data === "stop" ? forget() : restart());
  find("#clear").onclick = () => {
    dialog.returnValue = "";
    dialog.showModal();
  };
  dialog.onclose = async () => {
    if (dialog.returnValue !== "clear") return;
    tabs.postMessage("stop");
    forget();
    try {
      await Promise.all([shelf.clear(), clearNotebooks()]);
    } catch {
      notify("The work could not be cleared. Clear this site's data in the browser's settings.");
      return;
    }
    tabs.postMessage("restart");
    restart();
  };
}

/** Emptied, not deleted, because deleting waits for every open notebook to close. */
async function clearNotebooks(): Promise<void> {
  const course = `${new URL(site).pathname}course/`;
  for (const { name = "" } of await indexedDB.databases()) {
    if (name !== `JupyterLite Storage - ${course}`) continue;
    const database = await settled(indexedDB.open(name));
    const transaction = database.transaction([...database.objectStoreNames], "readwrite");
    for (const store of database.objectStoreNames) transaction.objectStore(store).clear();
    await committed(transaction);
    database.close();
  }
}
