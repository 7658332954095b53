import type { EntryScreen } from "../shared/contract";
import { Select } from "../shared/Select";
import { IN_THE_FORM, type Props, workOf } from "./fields";

const EXAMPLE = "Judge  Merlot  Rioja  Shiraz\nAnn    7       5      8\nBen    6       6      9";
const WORDS = [
  ["alpha", "α", "Significance level"],
  ["row", "Each row is one", "Each row is one"],
  ["column", "Each column is one", "Each column is one"],
] as const;

/** The form in which a table is typed or pasted. */
export function Entry({ channel, entry }: Props & { entry: EntryScreen }) {
  const textOf = (field: string) =>
    channel.draft(IN_THE_FORM + field) ?? workOf(channel).entry?.[field] ?? "";
  const write = (field: string, text: string) =>
    channel.send({ type: "WriteEntry", field, text }, { draft: [IN_THE_FORM + field, text] });
  const take = (choice: number | null) => channel.send({ type: "TakeEntry", choice });

  return (
    <div class="cdt-form">
      <p>
        Type or paste the table: a line for each row, with spaces, tabs or commas between the
        numbers. Names along the top and down the side are optional.
      </p>
      <div class="cdt-pages">
        <textarea
          aria-label="Table"
          rows={10}
          wrap="off"
          spellcheck={false}
          placeholder={EXAMPLE}
          value={textOf("table")}
          onInput={(event) => write("table", event.currentTarget.value)}
        />
        <div class="cdt-form-options">
          {entry.menus.map(({ field, label, items }) => (
            <Select
              key={field}
              label={label}
              labelled
              value={textOf(field)}
              options={items}
              onChoose={(value) => write(field, value)}
            />
          ))}
          {WORDS.map(([field, shown, label]) => (
            <span class="cdt-field" key={field}>
              <span aria-hidden="true">{shown}</span>
              <input
                type="text"
                aria-label={label}
                autocomplete="off"
                value={textOf(field)}
                onInput={(event) => write(field, event.currentTarget.value)}
              />
            </span>
          ))}
          <p class="cdt-aside">Give an irregular plural after a slash: child/children.</p>
        </div>
      </div>
      <div aria-live="polite">{entry.problem && <p class="cdt-banner">{entry.problem}</p>}</div>
      <div class="cdt-row">
        {entry.choices.map((label, choice) => (
          <button type="button" key={label} onClick={() => take(choice)}>
            {label}
          </button>
        ))}
        {!entry.choices.length && (
          <button type="button" onClick={() => take(null)}>
            Work this table
          </button>
        )}
      </div>
    </div>
  );
}
