export type Option = [value: string, label: string, disabled?: boolean];

type Props<Value> = {
  label: string;
  /** Show the label, rather than only giving it to screen readers. */
  labelled?: boolean;
  value: Value;
  options: Option[];
  onChoose: (value: Value) => void;
};

export function Select<Value extends string>({
  label,
  labelled,
  value,
  options,
  onChoose,
}: Props<Value>) {
  return (
    <span class="cdt-field">
      {labelled && <span aria-hidden="true">{label}</span>}
      <select
        aria-label={label}
        value={value}
        onChange={(e) => onChoose(e.currentTarget.value as Value)}
      >
        {options.map(([key, text, disabled]) => (
          <option key={key} value={key} disabled={disabled}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}
