import { Field } from "./Field";
import type { Key, Props } from "./fields";

/** One box for each method. */
export function MethodFields({ channel, name, label }: Props & { name: Key; label: string }) {
  return (
    <span class="cdt-choices">
      {channel.screen.paper.methods.map((method, column) => (
        <span class="cdt-field" key={method}>
          <span aria-hidden="true">{method}</span>
          <Field
            channel={channel}
            field={`${name}.${column}`}
            label={`${label}, ${method}`}
            cell={column}
            size="cell"
          />
        </span>
      ))}
    </span>
  );
}
