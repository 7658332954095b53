import type { DeskAction, GridScreen } from "../shared/contract";
import { AddRanked } from "./AddRanked";
import { Order } from "./Order";
import type { DeskChannel } from "./shapes";
import type { useCursor } from "./useCursor";

type Props = {
  channel: DeskChannel;
  grid: GridScreen;
  cursor: ReturnType<typeof useCursor>;
  withOrder: boolean;
};

/** What can be done to the active cell, and to the table's shape. */
export function GridTools({ channel, grid, cursor, withOrder }: Props) {
  const row = grid.rows[cursor.active[0]];
  const column = grid.columns[cursor.active[1]];
  const areRanks = grid.reading === "ranks";
  const button = (label: string, action: DeskAction | undefined) => (
    <button type="button" aria-disabled={!action} onClick={() => action && channel.send(action)}>
      {label}
    </button>
  );
  const move = (by: number): DeskAction | undefined =>
    row && column && { type: "MoveMethod", row: row[0], column: column.id, by };

  return (
    <div class="cdt-tools">
      {areRanks && withOrder && row && (
        <div class="cdt-row">
          <span class="cdt-aside">Dataset {row[1]}, best first</span>
          <Order
            channel={channel}
            row={row[0]}
            columns={grid.columns}
            order={row[2].split("\t").at(-1) ?? ""}
          />
        </div>
      )}
      <div class="cdt-row">
        <button type="button" onClick={() => cursor.addRow()}>
          Add dataset
        </button>
        {button("Add method", { type: "AddMethod" })}
        {areRanks && <AddRanked channel={channel} methods={grid.columns.length} />}
        <span class="cdt-aside cdt-tip">
          {areRanks
            ? "Drag a method to reorder a dataset, or type a rank."
            : "Type or paste scores. Ranks are in brackets."}
        </span>
      </div>
      <details>
        <summary>Remove, move and keys</summary>
        <div class="cdt-row">
          {button(
            `Remove dataset ${row?.[1] ?? ""}`,
            row && { type: "RemoveDataset", row: row[0] },
          )}
          {button(
            `Remove method ${column?.name ?? ""}`,
            column && { type: "RemoveMethod", column: column.id },
          )}
          {button("Remove all rows", grid.rows[0] && { type: "RemoveAllRows" })}
          {areRanks && button(`Rank ${column?.name ?? ""} better`, move(-1))}
          {areRanks && button(`Rank ${column?.name ?? ""} worse`, move(1))}
        </div>
        <p class="cdt-aside">
          These act on the cell that you were last in. Click a name to change it. Arrows, Tab and
          Enter go from cell to cell; Esc, then Tab, leaves the table.{" "}
          {areRanks && "Alt+↑ and Alt+↓ move a method; Alt+Enter goes to a row's fixes."}
        </p>
      </details>
    </div>
  );
}
