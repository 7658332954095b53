import { useEffect, useRef } from "preact/hooks";
import type { LessonAction } from "../shared/contract";
import { Status } from "../shared/Status";
import type { LessonChannel } from "./LessonChannel";
import { Parts } from "./Parts";
import { Predict } from "./Predict";
import "./lesson.css";

export function Lesson({ channel }: { channel: LessonChannel }) {
  const { title, question, choices, reveal, progress, parts } = channel.screen;
  const answer = useRef<HTMLDivElement>(null);
  const askedHere = useRef(false);

  // The kernel runs one batch for each request, so other cells and sliders get their turn.
  useEffect(() => {
    if (progress !== null && channel.idle) channel.request({ type: "RunBatch" });
  });

  // The button that was pressed has gone, so the focus moves on to the answer.
  useEffect(() => {
    if (askedHere.current) {
      answer.current?.focus({ preventScroll: true });
      answer.current?.scrollIntoView({ block: "nearest" });
    }
    askedHere.current = false;
  }, [!reveal]);

  const act = (action: LessonAction) => {
    askedHere.current = true;
    channel.send(action);
  };

  return (
    <div class="cdt-lesson">
      <h3>{title}</h3>
      <Status channel={channel} />
      {!reveal && <Parts channel={channel} parts={parts} />}
      <div ref={answer} tabIndex={-1}>
        <p id={`${channel.id}-question`}>{question}</p>
        {reveal && (
          <div class="cdt-reveal">
            <p class="cdt-result">
              {reveal.predicted === reveal.answer
                ? `Yes. ${reveal.answer}.`
                : `${reveal.predicted ? `You said “${reveal.predicted}”. ` : ""}The answer is “${reveal.answer}”.`}
            </p>
            <p>{reveal.response}</p>
          </div>
        )}
      </div>
      {reveal ? (
        <>
          <div class={channel.waiting && channel.behind ? "cdt-stale" : undefined}>
            <Parts channel={channel} parts={parts} />
          </div>
          <div class="cdt-row cdt-takeaway">
            <p>
              <strong>Takeaway.</strong> {reveal.takeaway}
            </p>
          </div>
        </>
      ) : (
        <Predict
          id={channel.id}
          choices={choices}
          commit={(choice) => act({ type: "Reveal", choice })}
        />
      )}
    </div>
  );
}
