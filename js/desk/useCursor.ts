import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DeskAction, GridScreen } from "../shared/contract";
import { MOST_BYTES } from "../shared/files";
import { cellKey, cellsOf, newRowKey } from "./cells";
import { nextPlace, type Place, placeOf } from "./navigation";
import type { DeskChannel } from "./shapes";

export type Cursor = ReturnType<typeof useCursor>;

/** The active cell, and the handlers that make the grid behave like a spreadsheet. */
export function useCursor(
  channel: DeskChannel,
  grid: GridScreen,
  box: RefObject<HTMLElement | null>,
) {
  const [wanted, setWanted] = useState<Place>([0, 0]);
  const [hasFocus, setHasFocus] = useState(false);
  /** The name at which a row's or a column's menu is open. */
  const [menuAt, setMenuAt] = useState<HTMLElement | null>(null);
  const visit = useRef({
    gesture: "",
    before: "",
    typed: false,
    released: false,
    jump: false,
    /** Where a run of Tabs began, which is where Enter goes back to. */
    home: null as number | null,
    added: 0,
  }).current;
  const active: Place = [
    Math.min(wanted[0], grid.rows.length - 1),
    Math.max(grid.rows.length ? -1 : 0, Math.min(wanted[1], grid.columns.length - 1)),
  ];
  const input = ([row, column]: Place) =>
    box.current?.querySelector<HTMLInputElement>(`[data-at="${row},${column}"]`);
  const idsOf = ([row, column]: Place) => ({
    row: grid.rows[row]?.[0] ?? null,
    column: grid.columns[column]?.id ?? null,
  });

  function goTo(place: Place) {
    const there = input(place);
    there?.focus();
    there?.select();
    visit.jump = !there; // A row that is out of sight must be drawn first.
    setWanted(place);
  }

  useLayoutEffect(() => {
    const there = input(active);
    if (visit.jump && active[0] === wanted[0]) goTo(active);
    // After an undo or a move, typing should replace the new value too.
    else if (there?.matches(":focus") && !visit.typed && there.value !== visit.before) begin(there);
  });

  function begin(field: HTMLInputElement) {
    Object.assign(visit, { gesture: `${Math.random()}`, before: field.value, typed: false });
    visit.released = false;
    field.select();
  }

  function type(place: Place, text: string) {
    const { row, column } = idsOf(place);
    if (row === null || column === null) return;
    const action: DeskAction = { type: "TypeCell", row, column, text, gesture: visit.gesture };
    channel.send(action, { draft: [cellKey(row, column), text], isShown: true });
  }

  const handlers = {
    onFocusIn(event: FocusEvent) {
      const place = placeOf(event.target);
      if (!place) return;
      begin(event.target as HTMLInputElement);
      setWanted(place);
      setHasFocus(true);
    },
    onFocusOut: (event: FocusEvent) => setHasFocus(!!placeOf(event.relatedTarget)),
    onMouseDown(event: MouseEvent) {
      const place = placeOf(event.target);
      if (!place || (event.target as HTMLElement).matches(":focus")) return;
      visit.home = null;
      event.preventDefault(); // The first click selects the whole cell; a second sets the caret.
      goTo(place);
    },
    onClick(event: MouseEvent) {
      const target = event.target as HTMLElement;
      const mended = target.dataset.repair;
      if (target.matches(".cdt-handle")) setMenuAt(target.previousElementSibling as HTMLElement);
      if (mended) goTo(mended.split(",").map(Number) as Place);
    },
    onInput(event: Event) {
      const place = placeOf(event.target);
      visit.typed = true;
      visit.released = false;
      if (place) type(place, (event.target as HTMLInputElement).value);
    },
    onPaste(event: ClipboardEvent) {
      const place = placeOf(event.target);
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const isName = place && Math.min(...place) < 0 && grid.rows.length;
      if (!place || !(isName ? /[\t\n]/ : /[\s,;]/).test(text.trim())) return;
      event.preventDefault();
      visit.typed = false;
      if (text.length > MOST_BYTES / 4) channel.say("That is more than the widget's limit.");
      else channel.send({ type: "Paste", text, ...idsOf(place) });
    },
    onKeyDown(event: KeyboardEvent) {
      const place = placeOf(event.target);
      if (!place || event.isComposing) return;
      const repair = box.current?.querySelector<HTMLElement>(`[data-repair^="${place[0]},"]`);
      const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) visit.typed = false;
      if (event.key === "Escape") {
        const field = event.target as HTMLInputElement;
        if (visit.typed) type(place, visit.before);
        field.value = visit.before;
        begin(field);
        visit.released = true;
      } else if (event.altKey && event.key === "Enter") {
        repair?.focus();
        event.preventDefault();
      } else if (event.altKey && event.key === "ArrowDown" && Math.min(...place) < 0) {
        setMenuAt(event.target as HTMLElement);
        event.preventDefault();
      } else if (event.altKey && by && Math.min(...place) >= 0) {
        const { row, column } = idsOf(place);
        if (row !== null && column !== null) channel.send({ type: "MoveMethod", row, column, by });
        event.preventDefault();
      } else if (!(event.key === "Tab" && visit.released)) {
        const next = nextPlace(event, place, grid.rows.length, grid.columns.length);
        const isOnward =
          !event.shiftKey && (event.key === "Enter" || (event.key === "Tab" && !next));
        const home = visit.home ?? place[1];
        if (isOnward && isEnteringRows(place)) addRow(event.key === "Tab" ? 0 : home);
        else if (next) goTo(isOnward ? [next[0], home] : next);
        else return;
        event.preventDefault();
        visit.home = event.key === "Tab" && next?.[0] === place[0] ? home : null;
      }
    },
  };

  /** Someone who has filled in the row that they added will want another. */
  function isEnteringRows([position]: Place): boolean {
    const row = grid.rows[position];
    const isLast = position === grid.rows.length - 1;
    if (!row || !isLast) return false;
    const isTheirs = row[0] === visit.added || (row[0] < 0 && visit.typed);
    return isTheirs && cellsOf(channel, grid, row).every(Boolean);
  }

  function addRow(column = 0, position = grid.rows.length) {
    // Rows that start empty have ids below 0.
    visit.added = -1 - Math.floor(Math.random() * 2 ** 48);
    visit.jump = true;
    setWanted([position, column]);
    channel.send(
      { type: "AddDataset", row: visit.added, before: grid.rows[position]?.[0] ?? null },
      { draft: [newRowKey(visit.added), `${position}`] },
    );
  }

  return { active, hasFocus, handlers, addRow, menuAt, closeMenu: () => setMenuAt(null) };
}
