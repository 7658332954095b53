import { download } from "../shared/files";
import { IN_THE_FORM, isEdited, workOf } from "./fields";
import type { PracticeChannel } from "./PracticeChannel";

/** The work with all that the kernel has not yet seen, so that saving needs no kernel. */
function currentWork(channel: PracticeChannel): string {
  const work = workOf(channel);
  const answers = { ...work.answers };
  const entry = work.entry && { ...work.entry };
  for (const field of channel.draftKeys()) {
    const text = channel.draft(field) ?? "";
    if (!field.startsWith(IN_THE_FORM)) answers[field] = text;
    else if (entry) entry[field.slice(IN_THE_FORM.length)] = text;
  }
  const checked = work.checked.filter((key) => !isEdited(channel, key));
  return JSON.stringify({ ...work, entry, answers, checked });
}

export function saveWork(channel: PracticeChannel): void {
  const bytes = new TextEncoder().encode(currentWork(channel));
  download("practice.json", new DataView(bytes.buffer));
}
