import { Fragment } from "preact";
import type { DeskChannel } from "../desk/shapes";
import type { PreviewRow, PreviewScreen } from "../shared/contract";
import { type Option, Select } from "../shared/Select";

const USES: Option[] = [
  ["results", "Results"],
  ["left out", "Left out"],
  ["header", "Header"],
];

/** The rows that the kernel has sent, with a menu over each column and beside each row. */
export function PreviewTable({
  channel,
  preview,
}: {
  channel: DeskChannel;
  preview: PreviewScreen;
}) {
  const { columns, rows, rowCount, page } = preview;
  const width = Math.max(columns.length, ...rows.map((row) => row.cells.length));
  const places = Array.from({ length: width }, (_, j) => j);
  const show = (first: number) => channel.request({ type: "ShowRows", first });
  const line = ({ number, use, cells }: PreviewRow) => (
    <tr data-use={use}>
      <th scope="row">
        <span class="cdt-aside">{number}</span>
        <Select
          label={`Row ${number}`}
          value={use}
          options={USES}
          onChoose={(use) => channel.request({ type: "ChooseRowUse", number, use })}
        />
      </th>
      {places.map((j) => (
        <td key={j} data-role={columns[j]?.role}>
          {cells[j]}
        </td>
      ))}
    </tr>
  );

  return (
    <>
      <div class="cdt-preview-table">
        <table>
          <thead>
            <tr>
              <td />
              {columns.map(({ name, role, roles }, column) => (
                <th key={column} scope="col" data-role={role}>
                  <Select
                    label={`Column ${name}`}
                    value={role}
                    options={roles}
                    onChoose={(role) => channel.request({ type: "ChooseRole", column, role })}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Fragment key={row.number}>
                {!row.follows && (
                  <tr class="cdt-preview-gap">
                    <td colSpan={width + 1}>⋮</td>
                  </tr>
                )}
                {line(row)}
              </Fragment>
            ))}
          </tbody>
        </table>
      </div>
      <div class="cdt-row cdt-aside">
        {rows.some((row) => !row.follows) && (
          <>
            <button type="button" onClick={() => show(preview.firstRow - page)}>
              Earlier rows
            </button>
            <button type="button" onClick={() => show(preview.firstRow + page)}>
              Later rows
            </button>
            <label class="cdt-field">
              Go to row
              <input
                type="number"
                min={1}
                max={rowCount}
                onInput={({ currentTarget: { valueAsNumber } }) =>
                  Number.isInteger(valueAsNumber) &&
                  channel.inquire({ type: "ShowRows", first: Math.min(valueAsNumber, rowCount) })
                }
              />
              of {rowCount.toLocaleString("en")}
            </label>
          </>
        )}
        {preview.moreColumns > 0 && <span>{preview.moreColumns} more columns are not shown.</span>}
      </div>
    </>
  );
}
