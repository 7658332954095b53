import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { GridScreen, MethodScreen, NounsScreen } from "../shared/contract";
import { Sideways } from "../shared/Sideways";
import { GridRow } from "./GridRow";
import { Handle } from "./LineMenu";
import { hasOrderInRows, measures } from "./measures";
import { NameField } from "./NameField";
import type { DeskChannel } from "./shapes";
import type { Cursor } from "./useCursor";
import { skippedAfter, slots } from "./windowing";

const ROW_HEIGHT = 26;
/** Of a table with more cells than this, only the part in sight is drawn. */
const ALL_DRAWN_UP_TO = 400;
const ROWS_DRAWN = 15;

type Props = {
  channel: DeskChannel;
  grid: GridScreen;
  nouns: NounsScreen;
  methods: MethodScreen[];
  box: RefObject<HTMLDivElement | null>;
  cursor: Cursor;
};

export function Grid({ channel, grid, nouns, methods, box, cursor }: Props) {
  const [firstRow, setFirstRow] = useState(0);
  const [firstColumn, setFirstColumn] = useState(0);
  const [shareInSight, setShareInSight] = useState(0);
  const { columns, rows, faults, headings } = grid;
  const [activeRow, activeColumn] = cursor.active;
  const withOrder = hasOrderInRows(grid);
  const isLarge = rows.length * columns.length > ALL_DRAWN_UP_TO;
  const { cell: cellWidth, cells, name: nameWidth, whole: tableWidth } = measures(grid, isLarge);
  const down = slots(rows.length, firstRow, isLarge ? ROWS_DRAWN : rows.length, activeRow);
  const inSight = isLarge ? Math.ceil((shareInSight * tableWidth) / cellWidth) + 1 : columns.length;
  const across = slots(columns.length, firstColumn, inSight, activeColumn);

  function follow() {
    // Names that stick cost a layer each, so they do only once there is a need.
    box.current?.toggleAttribute("data-scrolled", box.current.scrollLeft > 0);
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

  useLayoutEffect(() => {
    const scroller = box.current;
    const show = (event: Event) => scroller && showRows(scroller, (event as CustomEvent).detail);
    scroller?.addEventListener("showrows", show);
    return () => scroller?.removeEventListener("showrows", show);
  }, []);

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
      <div class="cdt-grid" ref={box} onScroll={follow} {...cursor.handlers}>
        <table
          aria-label={grid.reading === "ranks" ? "Ranks" : "Scores"}
          aria-rowcount={rows.length + 2}
          style={{ width: `${tableWidth}ch` }}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col" style={{ width: `${nameWidth}ch` }}>
                {headings[0]}
              </th>
              {columns.map(({ id, name }, j) => (
                <th
                  key={id}
                  scope="col"
                  class={j === activeColumn ? "cdt-active" : undefined}
                  data-column={id}
                  style={{ width: `${cells[j]}ch` }}
                >
                  <span aria-hidden="true">{name}</span>
                  <NameField
                    channel={channel}
                    label={`Name of ${nouns.method} ${j + 1}`}
                    name={name}
                    rename={{ type: "RenameMethod", column: id }}
                    at={`-1,${j}`}
                    active={activeRow < 0 && j === activeColumn}
                  />
                  <Handle name={`column ${j + 1}`} />
                </th>
              ))}
              <td class="cdt-order-cell">{withOrder && "Best first"}</td>
            </tr>
          </thead>
          <tbody>{body.filter(Boolean)}</tbody>
          <tfoot class="cdt-computed">
            <tr aria-rowindex={rows.length + 2}>
              <th scope="row">{headings[1]}</th>
              {columns.map(({ id }) => {
                const method = methods.find((each) => each.id === id);
                return (
                  <td key={id} data-column={id}>
                    <b class={method?.was ? "cdt-moved" : undefined}>{method?.position}</b>
                    <small>{method?.was && `was ${method.was}`}</small>
                  </td>
                );
              })}
              <td class="cdt-order-cell" />
            </tr>
          </tfoot>
        </table>
      </div>
      <Sideways box={box} label={`More ${nouns.methods}`} />
    </>
  );
}

/** Scroll to the first of these rows, unless one of them is in sight. */
function showRows(scroller: HTMLElement, rows: number[]): void {
  const fixed = [...scroller.querySelectorAll("thead, tfoot")].map((part) => part.clientHeight);
  const room = fixed.reduce((left, height) => left - height, scroller.clientHeight) - ROW_HEIGHT;
  const offsets = rows.map((row) => row * ROW_HEIGHT - scroller.scrollTop);
  if (!offsets.some((y) => y >= 0 && y <= room)) scroller.scrollBy(0, offsets[0] ?? 0);
}
