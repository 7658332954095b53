/** Kept work, in IndexedDB. Sites that share a host each have a database of their own. */

/** The screen lets a returning visitor see their work, and go on with it, while Python loads. */
export type Kept = {
  snapshot: string;
  screen: string;
  done: Record<string, number>;
  build: string;
  time: number;
};

const STORE = "work";

export const settled = <Value>(request: IDBRequest<Value>) =>
  new Promise<Value>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  private opened: Promise<IDBDatabase> | undefined;

  constructor(private readonly site: string) {}

  async get(place: string): Promise<Kept | undefined> {
    return settled((await this.store("readonly")).get(place));
  }

  async places(): Promise<string[]> {
    return (await settled((await this.store("readonly")).getAllKeys())).map(String);
  }

  /** Read and write in one transaction, so that no other tab can write in between. */
  async update(place: string, change: (found?: Kept) => Record<string, Kept>): Promise<void> {
    const store = await this.store("readwrite");
    const found = await settled(store.get(place));
    for (const [key, kept] of Object.entries(change(found))) store.put(kept, key);
    await committed(store.transaction);
  }

  async clear(): Promise<void> {
    const store = await this.store("readwrite");
    store.clear();
    await committed(store.transaction);
  }

  private async store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    if (!this.opened) {
      const request = indexedDB.open(`cdtutor ${new URL(this.site).pathname}`, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.opened = settled(request);
    }
    return (await this.opened).transaction(STORE, mode).objectStore(STORE);
  }
}

export function committed(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
