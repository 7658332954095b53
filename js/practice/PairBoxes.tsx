import { type Props, textOf, write } from "./fields";

const NONE = "significant.none";

/** "None" is a box of its own, so that an unanswered question is not taken for that answer. */
export function PairBoxes({ channel }: Props) {
  const { methods, pairs } = channel.screen.paper;
  const boxes = pairs.map(([a, b]) => ({
    field: `significant.${a}.${b}`,
    label: `${methods[a]}–${methods[b]}`,
  }));
  boxes.push({ field: NONE, label: "No pair differs" });

  function tick(field: string, isTicked: boolean) {
    const ruledOut = boxes.filter((box) => (box.field === NONE) !== (field === NONE));
    for (const box of ruledOut) if (textOf(channel, box.field)) write(channel, box.field, "");
    write(channel, field, isTicked ? "yes" : "");
  }

  return (
    <fieldset class="cdt-choices" aria-label="Pairs that differ">
      {boxes.map(({ field, label }) => (
        <label class="cdt-field" key={field}>
          <input
            type="checkbox"
            checked={!!textOf(channel, field)}
            onChange={(event) => tick(field, event.currentTarget.checked)}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}
