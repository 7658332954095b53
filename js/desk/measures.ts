import type { GridScreen } from "../shared/contract";

const longest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, text.length), 0);

/** Short names fit beside each row of ranks, to be dragged there. */
export const hasOrderInRows = ({ reading, columns }: GridScreen) =>
  reading === "ranks" && columns.length <= 6 && columns.every(({ name }) => name.length <= 2);

/** The length of the longer line, when a name is broken as evenly as its words allow. */
function onTwoLines(name: string) {
  const pieces = name.split(/(?<=[\s-])/);
  const lines = (at: number) =>
    [pieces.slice(0, at), pieces.slice(at)].map((line) => line.join("").trim());
  return Math.min(...pieces.map((_, at) => longest(lines(at))));
}

/** The widths of the grid's columns, in digits. A method's name may take two lines. */
export function measures(grid: GridScreen, areAlike: boolean) {
  const forValue = Math.min(grid.cellLength, 8) + (grid.reading === "ranks" ? 2 : 4.6);
  const own = grid.columns.map(({ name }) =>
    Math.max(7, forValue, Math.min(onTwoLines(name) + 1.5, 14)),
  );
  const cell = Math.max(...own);
  const cells = areAlike ? own.map(() => cell) : own;
  const name = Math.min(longest([...grid.headings, ...grid.rows.map((row) => row[1])]) + 1, 13);
  const order = hasOrderInRows(grid) ? Math.max(11, 3.5 * cells.length + 2) : 0;
  return { cell, cells, name, whole: cells.reduce((sum, width) => sum + width, name + order) };
}
