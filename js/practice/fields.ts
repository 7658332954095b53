import type { MarkScreen, QuestionScreen, SittingScreen } from "../shared/contract";
import type { PracticeChannel } from "./PracticeChannel";

/** The parts of a saved file that the view reads. */
type Work = {
  sheet: string;
  student: string;
  entry: Record<string, string> | null;
  answers: Record<string, string>;
  checked: string[];
};
export type Props = { channel: PracticeChannel };
export type SittingProps = Props & { sitting: SittingScreen };
export type QuestionProps = Props & { name: string; question: QuestionScreen };

/** Sets a draft in the form apart from one in an answer. */
export const IN_THE_FORM = "entry:";
/** The draft of the student's name. */
export const STUDENT = "student:";

/** A field is named after its question, as "cd", "avg_ranks.2" or "ranks.0.3". */
export function questionOf(field: string): string {
  return field.split(".")[0] ?? field;
}

export const workOf = (channel: PracticeChannel) => channel.screen.work as Work;

export function textOf(channel: PracticeChannel, field: string): string {
  return channel.draft(field) ?? workOf(channel).answers[field] ?? "";
}

export const studentOf = (channel: PracticeChannel) =>
  channel.draft(STUDENT) ?? workOf(channel).student ?? "";

export const isWithheld = (channel: PracticeChannel) => !!channel.screen.sitting?.isWithheld;

export function write(channel: PracticeChannel, field: string, text: string): void {
  channel.send({ type: "WriteAnswer", field, text }, { draft: [field, text] });
}

/** Whether a question has text that the kernel has yet to see. */
export function isEdited(channel: PracticeChannel, key: string): boolean {
  return channel.draftKeys().some((field) => questionOf(field) === key);
}

export function markOf(channel: PracticeChannel, key: string): MarkScreen | null {
  return isEdited(channel, key) ? null : (channel.screen.sitting?.questions[key]?.mark ?? null);
}
