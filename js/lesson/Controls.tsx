import type { ControlScreen } from "../shared/contract";
import { Select } from "../shared/Select";
import type { LessonChannel } from "./LessonChannel";

export function Controls({ channel, items }: { channel: LessonChannel; items: ControlScreen[] }) {
  return <div class="cdt-row cdt-controls">{items.map((item) => draw(channel, item))}</div>;
}

function draw(channel: LessonChannel, control: ControlScreen) {
  const { key, label } = control;
  if (control.kind === "button") {
    return (
      <button key={key} type="button" onClick={() => channel.send({ type: "UseControl", key })}>
        {label}
      </button>
    );
  }
  const position = channel.draft(key) ?? `${control.position}`;
  const stop = control.stops[Number(position)];
  const set = (text: string) =>
    channel.send(
      { type: "UseControl", key, position: Number(text) },
      { draft: [key, text], latestOnly: true },
    );
  if (control.kind === "menu") {
    const options = control.stops.map((item, i): [string, string] => [`${i}`, item]);
    return (
      <Select key={key} labelled label={label} value={position} options={options} onChoose={set} />
    );
  }
  return (
    <span key={key} class="cdt-field">
      <span aria-hidden="true">{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={stop}
        max={control.stops.length - 1}
        value={position}
        onInput={(event) => set(event.currentTarget.value)}
      />
      <b aria-hidden="true">{stop}</b>
    </span>
  );
}
