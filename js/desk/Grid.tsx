import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GridScreen, MethodScreen } from "../shared/contract";
import { GridRow } from "./GridRow";
import { GridTools } from "./GridTools";
import { NameField } from "./NameField";
import type { DeskChannel } from "./shapes";
import { useCursor } from "./useCursor";
import { skippedAfter, slots } from "./windowing";

const ROW_HEIGHT = 26;
/** Of a table with more cells than this, only the part in sight is drawn. */
const ALL_DRAWN_UP_TO = 400;
const ROWS_DRAWN = 15;

/** With many methods or long names, the diagram needs the whole width, and the grid gets it too. */
export const isStacked = ({ columns }: GridScreen) =>
  columns.length > 20 || (columns.length > 4 && columns.some(({ name }) => name.length > 14));

type Props = {
  channel: DeskChannel;
  grid: GridScreen;
  methods: MethodScreen[];
  children: ComponentChildren;
};

/** `children` go between the table and its tools, beside the table where there is room. */
export function Grid({ channel, grid, methods, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [firstRow, setFirstRow] = useState(0);
  const [firstColumn, setFirstColumn] = useState(0);
  const [shareInSight, setShareInSight] = useState(0);
  const cursor = useCursor(channel, grid, box);
  const { columns, rows, faults } = grid;
  const [activeRow, activeColumn] = cursor.active;

  const longest = (texts: string[]) => Math.max(0, ...texts.map((text) => text.length));
  const nameLength = longest(columns.map((column) => column.name));
  const withOrder = grid.reading === "ranks" && columns.length <= 6 && nameLength <= 2;
  const rankRoom = grid.reading === "ranks" ? 0 : 4;
  const cellWidth = Math.max(
    6,
    Math.min(grid.cellLength, 8) + rankRoom + 2,
    Math.min(nameLength + 3, isStacked(grid) ? 26 : 16),
  );
  const nameWidth = Math.max(8, Math.min(longest(rows.map((row) => row[1])) + 2, 15));
  const orderWidth = withOrder ? Math.max(11, 3.7 * columns.length + 1) : 0;

  const tableWidth = nameWidth + cellWidth * columns.length + orderWidth;
  const isLarge = rows.length * columns.length > ALL_DRAWN_UP_TO;
  const down = slots(rows.length, firstRow, isLarge ? ROWS_DRAWN : rows.length, activeRow);
  const inSight = isLarge ? Math.ceil((shareInSight * tableWidth) / cellWidth) + 1 : columns.length;
  const across = slots(columns.length, firstColumn, inSight, activeColumn);

  function follow() {
    if (!isLarge || !box.current?.scrollWidth) return;
    const { scrollTop, scrollLeft, scrollWidth, clientWidth } = box.current;
    setFirstRow(Math.floor(scrollTop / ROW_HEIGHT) - 2);
    setFirstColumn(Math.floor(((scrollLeft / scrollWidth) * tableWidth) / cellWidth));
    setShareInSight(clientWidth / scrollWidth);
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [isLarge, tableWidth]);

  const positions = [activeRow, ...down.map((slot) => slot.position)];
  const explained = positions.find((i) => faults[rows[i]?.[0] ?? -1]);
  useLayoutEffect(() => {
    const fault = explained === activeRow && box.current?.querySelector(".cdt-fault");
    const foot = box.current?.querySelector("tfoot");
    if (!fault || !foot) return;
    const hidden = fault.getBoundingClientRect().bottom - foot.getBoundingClientRect().top;
    box.current?.scrollBy(0, Math.max(0, hidden));
  }, [explained, activeRow]);

  const shared = JSON.stringify([columns, across, grid.reading]);
  const drafts = channel.draftKeys();
  const body: ComponentChildren[] = [];
  const spacer = (skipped: number) =>
    skipped > 0 && (
      <tr key={`gap-${body.length}`} style={{ height: `${skipped * ROW_HEIGHT}px` }} />
    );
  for (const { position, skipped } of down) {
    const row = rows[position];
    if (!row) continue;
    const own = { position, active: position === activeRow ? activeColumn : null };
    const typed = drafts.filter((key) => key.startsWith(`${row[0]}:`)).map((k) => channel.draft(k));
    const isExplained = position === explained;
    const state = JSON.stringify([own, typed, faults[row[0]], isExplained]);
    body.push(
      spacer(skipped),
      <GridRow
        key={row[0]}
        {...{ channel, grid, row, across, withOrder, ...own }}
        explained={isExplained}
        version={shared + state + row.join()}
      />,
    );
  }
  body.push(spacer(skippedAfter(rows.length, down)));
  if (!rows.length) {
    body.push(
      <tr key="empty">
        <td colSpan={columns.length + 2}>
          <input
            data-at="-1,-1"
            aria-label="Paste a table here"
            placeholder="Paste a table here"
            value=""
          />
        </td>
      </tr>,
    );
  }

  return (
    <>
      <div
        class={cellWidth * columns.length > 40 ? "cdt-grid cdt-wide" : "cdt-grid"}
        ref={box}
        onScroll={follow}
        {...cursor.handlers}
      >
        <table
          aria-label={grid.reading === "ranks" ? "Ranks" : "Scores"}
          aria-rowcount={rows.length + 2}
          style={{ width: `${tableWidth}ch` }}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col" style={{ width: `${nameWidth}ch` }}>
                Dataset
              </th>
              {columns.map(({ id, name }, j) => (
                <th key={id} scope="col" data-column={id} style={{ width: `${cellWidth}ch` }}>
                  <NameField
                    channel={channel}
                    label={`Name of method ${j + 1}`}
                    name={name}
                    rename={{ type: "RenameMethod", column: id }}
                    at={`-1,${j}`}
                    active={activeRow < 0 && j === activeColumn}
                  />
                </th>
              ))}
              <td class="cdt-order-cell">{withOrder && "Best first"}</td>
            </tr>
          </thead>
          <tbody>{body.filter(Boolean)}</tbody>
          <tfoot class="cdt-computed">
            <tr aria-rowindex={rows.length + 2}>
              <th scope="row">Avg rank</th>
              {columns.map(({ id }) => {
                const method = methods.find((each) => each.id === id);
                return (
                  <td key={id} data-column={id}>
                    {method?.average}
                    <small>{method?.was && `was ${method.was}`}</small>
                  </td>
                );
              })}
              <td class="cdt-order-cell" />
            </tr>
          </tfoot>
        </table>
      </div>
      {children}
      <GridTools channel={channel} grid={grid} cursor={cursor} withOrder={!withOrder} />
    </>
  );
}
