import { Component } from "preact";
import type { GridScreen } from "../shared/contract";
import { cellsOf } from "./cells";
import { Handle } from "./LineMenu";
import { NameField } from "./NameField";
import { Order } from "./Order";
import type { DeskChannel, RowData } from "./shapes";
import { type Slot, skippedAfter } from "./windowing";

type Props = {
  channel: DeskChannel;
  grid: GridScreen;
  row: RowData;
  position: number;
  /** The columns to draw. */
  across: Slot[];
  /** The column that takes the tab stop, if it is in this row; −1 is the name. */
  active: number | null;
  withOrder: boolean;
  explained: boolean;
  /** Changes whenever anything that the row shows does. */
  version: string;
};

export class GridRow extends Component<Props> {
  shouldComponentUpdate(next: Props) {
    return next.version !== this.props.version;
  }

  render({ channel, grid, row, position, across, active, withOrder, explained }: Props) {
    const [id, name, line] = row;
    const fault = grid.faults[id];
    const extra = line.slice(line.lastIndexOf("\t") + 1);
    const ranks = grid.reading === "ranks" ? [] : extra.split(" ");
    const cells = cellsOf(channel, grid, row);
    const faultId = `${channel.id}-fault`;
    return (
      <>
        <tr class={active === null ? undefined : "cdt-active"} aria-rowindex={position + 2}>
          <th scope="row">
            <NameField
              channel={channel}
              label={`Name of row ${position + 1}`}
              name={name}
              rename={{ type: "RenameDataset", row: id }}
              at={`${position},-1`}
              active={active === -1}
            />
            <Handle name={`row ${position + 1}`} />
          </th>
          {across.flatMap(({ position: j, skipped }) => [
            ...(skipped ? [<td key={`gap-${j}`} colSpan={skipped} />] : []),
            <td
              key={grid.columns[j]?.id}
              data-column={grid.columns[j]?.id}
              data-rank={ranks[j] || undefined}
            >
              <input
                aria-label={`${name}, ${grid.columns[j]?.name}`}
                aria-invalid={fault?.cells.includes(j) || undefined}
                aria-describedby={explained ? faultId : undefined}
                data-at={`${position},${j}`}
                tabIndex={active === j ? 0 : -1}
                maxLength={60}
                placeholder=" "
                autocomplete="off"
                value={cells[j]}
              />
            </td>,
          ])}
          <td class="cdt-order-cell" colSpan={1 + skippedAfter(grid.columns.length, across)}>
            {withOrder && <Order channel={channel} row={id} columns={grid.columns} order={extra} />}
          </td>
        </tr>
        {fault && explained && (
          <tr class="cdt-fault">
            <td colSpan={grid.columns.length + 2}>
              <div class="cdt-row">
                <span id={faultId}>{fault.text}</span>
                {fault.repairs.map((label) => (
                  <button
                    key={label}
                    type="button"
                    data-repair={`${position},${fault.cells[0] ?? 0}`}
                    onClick={() => channel.send({ type: "RepairRow", row: id, label })}
                  >
                    {label}
                  </button>
                ))}
              </div>
            </td>
          </tr>
        )}
      </>
    );
  }
}
