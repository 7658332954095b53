import { Html } from "../shared/Html";
import { Controls } from "./Controls";
import { isWithheld, markOf, type QuestionProps } from "./fields";

const HINTS = ["Hint", "Formula", "Numbers", "Answer"];

/** The fields of one answer, with its two buttons, its mark and the hints taken so far. */
export function Question({ channel, name, question }: QuestionProps) {
  const { hints, prompt } = question;
  const mark = markOf(channel, name);
  const next = HINTS[hints.length];

  function takeHint(event: MouseEvent) {
    const isDoubleClick = event.detail > 1;
    if (next && !isDoubleClick)
      channel.send({ type: "TakeHint", key: name, level: hints.length + 1 });
  }

  return (
    <div class="cdt-question" data-question={name}>
      <div class="cdt-entry">
        {prompt && (
          <span class="cdt-prompt" aria-hidden="true">
            {prompt}
          </span>
        )}
        <Controls channel={channel} name={name} question={question} />
        {!isWithheld(channel) && (
          <span class="cdt-actions">
            <button
              type="button"
              aria-label={`Check ${question.name}`}
              onClick={() => channel.send({ type: "CheckAnswer", key: name })}
            >
              Check
            </button>
            <button
              type="button"
              class="cdt-quiet"
              aria-label={`${next ?? "Answer"} for ${question.name}`}
              aria-disabled={!next}
              onClick={takeHint}
            >
              {next ?? "Answer"}
            </button>
          </span>
        )}
      </div>
      <div id={`${channel.id}-${name}`} aria-live="polite">
        {mark && (
          <p class="cdt-mark" data-status={mark.status}>
            <strong>{mark.verdict}</strong> {mark.feedback}
          </p>
        )}
      </div>
      <div class="cdt-hints" aria-live="polite">
        {hints.map((html, level) => (
          <Html key={HINTS[level]} class="cdt-hint" html={html} />
        ))}
      </div>
    </div>
  );
}
