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
