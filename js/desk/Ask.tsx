import type { DeskScreen } from "../shared/contract";
import type { DeskChannel } from "./shapes";

/** What stands in the way of a result, with the answers where there is a choice. */
export function Ask({
  channel,
  question,
}: {
  channel: DeskChannel;
  question: DeskScreen["question"];
}) {
  const answer = (label: string | null) => channel.send({ type: "AnswerQuestion", label });
  return (
    <div aria-live="polite">
      {question && (
        <div class="cdt-banner cdt-ask">
          <span>{question.text}</span>
          {question.choices.map((label) => (
            <button key={label} type="button" onClick={() => answer(label)}>
              {label}
            </button>
          ))}
          {question.canCancel && (
            <button type="button" onClick={() => answer(null)}>
              Cancel
            </button>
          )}
        </div>
      )}
    </div>
  );
}
