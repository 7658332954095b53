import type { GridScreen, NounsScreen } from "../shared/contract";
import { type Item, items, Menu } from "../shared/Menu";
import { AddRanked } from "./AddRanked";
import { LineMenu } from "./LineMenu";
import { hasOrderInRows } from "./measures";
import { Order } from "./Order";
import type { DeskChannel } from "./shapes";
import type { Cursor } from "./useCursor";

type Props = { channel: DeskChannel; grid: GridScreen; nouns: NounsScreen; cursor: Cursor };

/** The ways to make the table grow, and those that are seldom needed behind one button. */
export function GridTools({ channel, grid, nouns, cursor }: Props) {
  const row = grid.rows[cursor.active[0]];
  const column = grid.columns[cursor.active[1]];
  const areRanks = grid.reading === "ranks";
  const more: Item[] = [["Remove all rows", () => channel.send({ type: "RemoveAllRows" })]];
  for (const [way, by] of [
    ["worse", 1],
    ["better", -1],
  ] as const) {
    if (!areRanks || !row || !column) break;
    const move = () => channel.send({ type: "MoveMethod", row: row[0], column: column.id, by });
    more.unshift([`Rank ${column.name} ${way} in row ${cursor.active[0] + 1}`, move]);
  }
  return (
    <div class="cdt-tools">
      <div class="cdt-row">
        <button type="button" class="cdt-quiet cdt-plus" onClick={() => cursor.addRow()}>
          Add {nouns.dataset}
        </button>
        <button
          type="button"
          class="cdt-quiet cdt-plus"
          onClick={() => channel.send({ type: "AddMethod" })}
        >
          Add {nouns.method}
        </button>
        {areRanks && (
          <Menu label="Add several">
            {() => <AddRanked channel={channel} nouns={nouns} methods={grid.columns.length} />}
          </Menu>
        )}
        <Menu label="More">
          {(close) => (
            <>
              {items(more)(close)}
              <p class="cdt-aside">
                {areRanks
                  ? "Type a rank, or drag the names into another order. Alt+↑ and Alt+↓ move one; Alt+Enter goes to a row's fixes. "
                  : "Type or paste scores; their ranks are in brackets. "}
                Click a name to change it. To insert or remove there, use its ⋮, or Alt+↓. Esc, then
                Tab, leaves the table.
              </p>
            </>
          )}
        </Menu>
      </div>
      {areRanks && !hasOrderInRows(grid) && row && (
        <div class="cdt-row">
          <span class="cdt-aside">Best first in row {cursor.active[0] + 1}</span>
          <Order
            channel={channel}
            row={row[0]}
            columns={grid.columns}
            order={row[2].split("\t").at(-1) ?? ""}
          />
        </div>
      )}
      <LineMenu {...{ channel, grid, nouns, cursor }} />
    </div>
  );
}
