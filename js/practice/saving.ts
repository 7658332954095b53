import { download } from "../shared/files";
import { IN_THE_FORM, isEdited, STUDENT, studentOf, workOf } from "./fields";
import type { PracticeChannel } from "./PracticeChannel";

const LONGEST_PART = 40;

/** The work with all that the kernel has not yet seen, so that saving needs no kernel. */
function currentWork(channel: PracticeChannel): string {
  const work = workOf(channel);
  const answers = { ...work.answers };
  const entry = work.entry && { ...work.entry };
  for (const field of channel.draftKeys().filter((key) => key !== STUDENT)) {
    const text = channel.draft(field) ?? "";
    if (!field.startsWith(IN_THE_FORM)) answers[field] = text;
    else if (entry) entry[field.slice(IN_THE_FORM.length)] = text;
  }
  const checked = work.checked.filter((key) => !isEdited(channel, key));
  return JSON.stringify({ ...work, student: studentOf(channel), entry, answers, checked });
}

/** As Ada-Lovelace_CDT1-7K3M-Q9XA-2B4C.json. Only words are kept, so any system takes it. */
function fileName(channel: PracticeChannel): string {
  const stem = (text: string) =>
    Array.from(text.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "")
      .slice(0, LONGEST_PART)
      .join("");
  const sheet = stem(workOf(channel).sheet ?? "") || "practice";
  return `${[stem(studentOf(channel)), sheet].filter(Boolean).join("_")}.json`;
}

export function saveWork(channel: PracticeChannel): void {
  const bytes = new TextEncoder().encode(currentWork(channel));
  download(fileName(channel), new DataView(bytes.buffer));
}
