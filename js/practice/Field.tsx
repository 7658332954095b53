import { isWithheld, markOf, type Props, questionOf, textOf, write } from "./fields";

type FieldProps = Props & {
  field: string;
  label: string;
  /** Its place among the question's cells, if the question has several. */
  cell?: number;
  size?: "rank" | "cell" | "line" | "number";
  placeholder?: string;
  /** Returns whether it has dealt with the key; otherwise Enter checks the question. */
  onKey?: (event: KeyboardEvent) => boolean;
};

export function Field({ channel, field, label, cell, size, placeholder, onKey }: FieldProps) {
  const key = questionOf(field);
  const mark = markOf(channel, key);
  const isWrong = mark?.status === "wrong" && (cell === undefined || mark.cells.includes(cell));

  function keyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (onKey?.(event)) event.preventDefault();
    else if (event.key === "Enter" && !isWithheld(channel))
      channel.send({ type: "CheckAnswer", key });
  }

  return (
    <input
      type="text"
      class={`cdt-answer cdt-answer-${size ?? "number"}`}
      aria-label={label}
      aria-invalid={isWrong}
      aria-describedby={cell === undefined ? `${channel.id}-${key}` : undefined}
      data-field={field}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      maxLength={2000}
      placeholder={placeholder}
      value={textOf(channel, field)}
      onInput={(event) => write(channel, field, event.currentTarget.value)}
      onKeyDown={keyDown}
    />
  );
}
