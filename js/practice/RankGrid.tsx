import { useRef, useState } from "preact/hooks";
import type { PaperScreen } from "../shared/contract";
import { Select } from "../shared/Select";
import { Sideways } from "../shared/Sideways";
import { Field } from "./Field";
import type { Props } from "./fields";

const PAGE = 25;

/** In digits, with a box beside each score. The tests go under a table that needs their room. */
export function tableWidth({ methods, rows }: PaperScreen): number {
  const longest = (texts: string[]) => Math.max(...texts.map((text) => text.length));
  const column = (j: number) => longest(rows.slice(0, PAGE).map((row) => row[j] ?? ""));
  const widths = methods.map((name, j) =>
    Math.max(column(j + 1) + 6.5, longest(name.split(" ")) + 2),
  );
  return widths.reduce((sum, width) => sum + width, Math.max(7, Math.min(column(0), 14)));
}

/** Each score with a box for its rank beside it, as one would pencil it in; none if not asked. */
export function RankGrid({ channel, paper, name }: Props & { paper: PaperScreen; name?: string }) {
  const { methods, rows, corner } = paper;
  const k = methods.length;
  const grid = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState(0);
  const start = chosen < rows.length ? chosen : 0;
  const starts = rows.map((_, row) => row).filter((row) => row % PAGE === 0);

  function move(event: KeyboardEvent, cell: number): boolean {
    const step = { Enter: 1, ArrowDown: k, ArrowUp: -k }[event.key];
    if (!step) return false;
    const field = `${name}.${Math.floor((cell + step) / k)}.${(cell + step) % k}`;
    const input = grid.current?.querySelector<HTMLInputElement>(`[data-field="${field}"]`);
    input?.focus();
    input?.select();
    return !!input;
  }

  return (
    <div class={name ? "cdt-ranks" : "cdt-ranks cdt-given"}>
      <div ref={grid}>
        <table>
          <thead>
            <tr>
              <th scope="col">{corner}</th>
              {methods.map((method) => (
                <th scope="col" key={method}>
                  {method}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(start, start + PAGE).map(([dataset, ...scores], offset) => (
              <tr key={start + offset}>
                <th scope="row">{dataset}</th>
                {methods.map((method, column) => {
                  const cell = (start + offset) * k + column;
                  return (
                    <td key={method}>
                      <span class="cdt-score">{scores[column]}</span>
                      {name && (
                        <Field
                          channel={channel}
                          field={`${name}.${start + offset}.${column}`}
                          label={`${dataset}, ${method}`}
                          cell={cell}
                          size="rank"
                          onKey={(event) => move(event, cell)}
                        />
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Sideways box={grid} label="More columns" />
      {starts.length > 1 && (
        <Select
          label="Rows"
          labelled
          value={`${start}`}
          options={starts.map((s) => [`${s}`, `${s + 1} to ${Math.min(s + PAGE, rows.length)}`])}
          onChoose={(value) => choose(+value)}
        />
      )}
    </div>
  );
}
