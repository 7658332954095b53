import { useLayoutEffect, useRef } from "preact/hooks";
import type { AskScreen } from "../shared/contract";
import { controlInUse, widgetOf } from "../shared/placing";
import type { DeskChannel } from "./shapes";

type Props = {
  channel: DeskChannel;
  question: AskScreen | null;
  /** The learner is still filling in the row or the column that the question is about. */
  isEarly: boolean;
};

/** What stands in the way of a result, with the answers where there is a choice. */
export function Ask({ channel, question, isEarly }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const answer = (label: string | null) => channel.send({ type: "AnswerQuestion", label });
  useLayoutEffect(() => {
    const widget = box.current && widgetOf(box.current);
    const control = widget && controlInUse(widget);
    // A field that is being typed in must stay where it is.
    if (!control || !question || isEarly || (control.matches("input") && !question.choices.length))
      return;
    box.current?.scrollIntoView({ block: "nearest" });
  }, [question?.text, isEarly]);
  return (
    <div ref={box} class="cdt-asking" aria-live="polite">
      {question && isEarly && <p class="cdt-aside">{question.unfinished?.text}</p>}
      {question && !isEarly && (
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
