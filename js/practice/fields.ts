import type { MarkScreen } from "../shared/contract";
import type { PracticeChannel } from "./PracticeChannel";

/** The parts of a saved file that the view reads. */
type Work = { answers: Record<string, string>; checked: Key[] };
export type Key = keyof typeof NAMES;
export type Props = { channel: PracticeChannel };

/** Each question, as its fields and buttons name it. */
export const NAMES = {
  ranks: "ranks",
  rank_totals: "rank totals",
  avg_ranks: "average ranks",
  chi2: "chi-squared",
  df: "degrees of freedom",
  reject: "decision",
  q: "q",
  cd: "critical difference",
  significant: "pairs",
  groups: "groups",
};

/** A field is named after its question, as "cd", "avg_ranks.2" or "ranks.0.3". */
export function questionOf(field: string): Key {
  return field.split(".")[0] as Key;
}

export const workOf = (channel: PracticeChannel) => channel.screen.work as Work;

export function textOf(channel: PracticeChannel, field: string): string {
  return channel.draft(field) ?? workOf(channel).answers[field] ?? "";
}

export function write(channel: PracticeChannel, field: string, text: string): void {
  channel.send({ type: "WriteAnswer", field, text }, { draft: [field, text] });
}

/** Whether a question has text that the kernel has yet to see. */
export function isEdited(channel: PracticeChannel, key: Key): boolean {
  return channel.draftKeys().some((field) => questionOf(field) === key);
}

export function markOf(channel: PracticeChannel, key: Key): MarkScreen | null {
  return isEdited(channel, key) ? null : (channel.screen.questions[key]?.mark ?? null);
}
