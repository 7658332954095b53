import type { GridScreen, NounsScreen } from "../shared/contract";
import { type Item, items, Popup } from "../shared/Menu";
import { placeOf } from "./navigation";
import type { DeskChannel } from "./shapes";
import type { Cursor } from "./useCursor";

type Props = { channel: DeskChannel; grid: GridScreen; nouns: NounsScreen; cursor: Cursor };

/** Opens the menu of its row or column. From the keyboard, Alt+↓ on the name does. */
export function Handle({ name }: { name: string }) {
  return <button type="button" class="cdt-handle" tabIndex={-1} aria-label={`Menu of ${name}`} />;
}

/** What can be done to the row or the column whose name the menu was opened at. */
export function LineMenu({ channel, grid, nouns, cursor }: Props) {
  const [i = 0, j = 0] = placeOf(cursor.menuAt) ?? [];
  const [row, column] = [grid.rows[i], grid.columns[j]];
  if (!cursor.menuAt) return null;
  let list: Item[] = [];
  if (row) {
    list = [
      [`Insert ${nouns.dataset} above`, () => cursor.addRow(0, i)],
      [`Insert ${nouns.dataset} below`, () => cursor.addRow(0, i + 1)],
      [
        `Remove ${nouns.dataset} ${row[1]}`,
        () => channel.send({ type: "RemoveDataset", row: row[0] }),
      ],
    ];
  } else if (column) {
    const insert = (at: number) => () =>
      channel.send({ type: "AddMethod", before: grid.columns[at]?.id ?? null });
    list = [
      [`Insert ${nouns.method} to the left`, insert(j)],
      [`Insert ${nouns.method} to the right`, insert(j + 1)],
      [
        `Remove ${nouns.method} ${column.name}`,
        () => channel.send({ type: "RemoveMethod", column: column.id }),
      ],
    ];
  }
  return (
    <Popup label={row?.[1] ?? column?.name ?? ""} anchor={cursor.menuAt} closed={cursor.closeMenu}>
      {items(list)}
    </Popup>
  );
}
