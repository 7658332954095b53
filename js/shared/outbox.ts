import type { Message } from "./contract";

/**
 * Edits that a kernel never answered wait in this browser tab for the widget that takes its place.
 * A home is "place/widget": the place stays the same when the cell is run again.
 */
type Outbox = { home: string; messages: Message[] };

const slot = (home: string) => `cdtutor-outbox-${home.split("/")[0]}`;

export function leave(home: string, messages: Message[]): void {
  const outbox: Outbox = { home, messages };
  inStorage((storage) =>
    messages.length
      ? storage.setItem(slot(home), JSON.stringify(outbox))
      : storage.removeItem(slot(home)),
  );
}

/** What an earlier widget in this place left, less what the restored work already includes. */
export function collect(home: string, done: Record<string, number>): Message["action"][] {
  const outbox: Outbox | null = inStorage((s) => JSON.parse(s.getItem(slot(home)) ?? "null"));
  if (!outbox || outbox.home === home) return [];
  leave(home, []);
  return outbox.messages.filter((m) => m.number > (done[m.view] ?? 0)).map((m) => m.action);
}

/** A sandboxed frame has no storage, and storage can be full. */
function inStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
