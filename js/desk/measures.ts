import type { GridScreen } from "../shared/contract";

const longest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, text.length), 0);

/** Short names fit beside each row of ranks, to be dragged there. */
export const hasOrderInRows = ({ reading, columns }: GridScreen) =>
  reading === "ranks" && columns.length <= 6 && columns.every(({ name }) => name.length <= 2);

/** The widths of the grid's columns, in digits. A method's name may take two lines. */
export function measures(grid: GridScreen, headings: string[]) {
  const names = grid.columns.map((column) => column.name);
  const word = longest(names.flatMap((name) => name.split(/(?<=[\s-])/).map((w) => w.trim())));
  const forName = Math.min(Math.max(word, longest(names) / 2) + 1.5, 14);
  const forValue = Math.min(grid.cellLength, 8) + (grid.reading === "ranks" ? 2 : 4.6);
  const cell = Math.max(7, forName, forValue);
  const name = Math.min(longest([...headings, ...grid.rows.map((row) => row[1])]) + 1, 13);
  const order = hasOrderInRows(grid) ? Math.max(11, 3.5 * names.length + 2) : 0;
  return { cell, name, whole: name + cell * names.length + order };
}
