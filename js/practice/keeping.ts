import { useEffect, useState } from "preact/hooks";
import { download } from "../shared/files";
import { isEdited, workOf } from "./fields";
import type { PracticeChannel } from "./PracticeChannel";

/** The work with all that the kernel has not yet seen, so that saving needs no kernel. */
function currentWork(channel: PracticeChannel): string {
  const work = workOf(channel);
  const drafts = channel.draftKeys();
  const typed = Object.fromEntries(drafts.map((field) => [field, channel.draft(field)]));
  const checked = work.checked.filter((key) => !isEdited(channel, key));
  return JSON.stringify({ ...work, answers: { ...work.answers, ...typed }, checked });
}

export function saveWork(channel: PracticeChannel): void {
  const bytes = new TextEncoder().encode(currentWork(channel));
  download("practice.json", new DataView(bytes.buffer));
}

/**
 * Running the cell again makes a new, empty widget, so this browser tab keeps a copy of the work.
 * Returns the function that brings the copy back, while there is one to offer.
 */
export function useEarlierWork(channel: PracticeChannel): (() => void) | null {
  const slot = `cdtutor-practice-${channel.screen.paper.id}`;
  const isBegun = Object.keys(workOf(channel).answers).length + channel.draftKeys().length > 0;
  const [earlier, setEarlier] = useState(() =>
    isBegun ? null : inStorage((storage) => storage.getItem(slot)),
  );
  useEffect(() => {
    if (isBegun) inStorage((storage) => storage.setItem(slot, currentWork(channel)));
  });
  if (!earlier) return null;
  return () => {
    channel.send({ type: "OpenWork" }, { content: new TextEncoder().encode(earlier).buffer });
    setEarlier(null);
  };
}

/** A sandboxed frame has no storage, and storage can be full; Save work still works there. */
function inStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
