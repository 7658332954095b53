/** The service worker. The page comes from the network if it can; its files never change. */
declare const OFFLINE: { stamp: string; files: string[] };

type Lasting = Event & { waitUntil(work: Promise<unknown>): void };
type Fetching = Event & { request: Request; respondWith(response: Promise<Response>): void };
const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

const PATIENCE_MS = 3000;
const site = scope.registration.scope;
const family = `cdtutor ${site} `;
const name = family + OFFLINE.stamp;
const files = OFFLINE.files.map((file) => site + file);

async function install(): Promise<void> {
  const cache = await caches.open(name);
  await cache.add(new Request(`${site}index.html`, { cache: "no-cache" }));
  const keep = async (file: string) => {
    const earlier = await caches.match(file);
    await (earlier
      ? cache.put(file, earlier)
      : cache.add(new Request(file, { cache: "force-cache" })));
  };
  await Promise.all(files.map(keep));
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((key) => key.startsWith(family) && key !== name);
  await Promise.all(old.map((key) => caches.delete(key)));
  await scope.clients.claim();
}

async function page(address: string): Promise<Response> {
  const kept = await caches.match(`${site}index.html`, { cacheName: name });
  const fresh = fetch(address, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  const slow = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const sound = fresh.then((response) => (response.status >= 500 ? kept : response));
  return Promise.race([sound.catch(() => kept), slow]);
}

addEventListener("install", (event) => (event as Lasting).waitUntil(install()));
addEventListener("activate", (event) => (event as Lasting).waitUntil(activate()));
addEventListener("fetch", (event) => {
  const fetching = event as Fetching;
  const { request } = fetching;
  const address = request.url.replace(/[?#].*/s, "");
  if (address === site || address === `${site}index.html`) fetching.respondWith(page(address));
  else if (files.includes(address)) {
    fetching.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});

export {};
