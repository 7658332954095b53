import { type Props, textOf, write } from "./fields";

export function Decision({ channel }: Props) {
  return (
    <span class="cdt-choices" role="radiogroup" aria-label="Decision on the null hypothesis">
      {["Reject", "Do not reject"].map((choice) => (
        <label class="cdt-field" key={choice}>
          <input
            type="radio"
            name={`${channel.id}-decision`}
            checked={textOf(channel, "reject") === choice}
            onChange={() => write(channel, "reject", choice)}
          />
          {choice}
        </label>
      ))}
    </span>
  );
}
