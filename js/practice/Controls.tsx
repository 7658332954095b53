import { Decision } from "./Decision";
import { Field } from "./Field";
import { markOf, type QuestionProps, textOf, write } from "./fields";
import { RankGrid } from "./RankGrid";

/** A question's fields, as its kind of answer wants them. */
export function Controls(props: QuestionProps) {
  const { channel, name, question } = props;
  const paper = channel.screen.sitting?.paper;
  switch (question.control) {
    case "grid":
      return paper ? <RankGrid channel={channel} paper={paper} name={name} /> : null;
    case "cells":
      return <Cells {...props} />;
    case "either":
      return <Decision channel={channel} />;
    case "ticks":
    case "sentences":
      return <Ticks {...props} />;
    default:
      return (
        <Field channel={channel} field={name} label={question.label} size={question.control} />
      );
  }
}

/** One box for each method, or for each pair. */
function Cells({ channel, question }: QuestionProps) {
  return (
    <span class="cdt-choices">
      {question.fields.map(([field, label], cell) => (
        <span class="cdt-field" key={field}>
          <span aria-hidden="true">{label}</span>
          <Field
            channel={channel}
            field={field}
            label={`${question.label}, ${label}`}
            cell={cell}
            size="cell"
          />
        </span>
      ))}
    </span>
  );
}

function Ticks({ channel, name, question }: QuestionProps) {
  const none = `${name}.none`;
  const replies = markOf(channel, name)?.replies;

  function tick(field: string, isTicked: boolean) {
    const ruledOut = question.fields.filter(([other]) => (other === none) !== (field === none));
    for (const [other] of ruledOut) if (textOf(channel, other)) write(channel, other, "");
    write(channel, field, isTicked ? "yes" : "");
  }

  return (
    <fieldset class={`cdt-choices cdt-${question.control}`} aria-label={question.label}>
      {question.fields.map(([field, label]) => (
        <div key={field}>
          <label class="cdt-field">
            <input
              type="checkbox"
              checked={!!textOf(channel, field)}
              aria-describedby={replies?.[field] && `${channel.id}-${field}`}
              onChange={(event) => tick(field, event.currentTarget.checked)}
            />
            {label}
          </label>
          {replies?.[field] && (
            <p class="cdt-aside cdt-reply" id={`${channel.id}-${field}`}>
              {replies[field]}
            </p>
          )}
        </div>
      ))}
    </fieldset>
  );
}
