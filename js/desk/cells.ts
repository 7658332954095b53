import type { GridScreen } from "../shared/contract";
import type { DeskChannel, RowData } from "./shapes";

export const cellKey = (row: number, column: number) => `${row}:${column}`;

/** A row's cells as the learner sees them, with whatever the kernel has not yet taken in. */
export function cellsOf(channel: DeskChannel, grid: GridScreen, [id, , line]: RowData): string[] {
  const cells = line.split("\t");
  return grid.columns.map((column, j) => channel.draft(cellKey(id, column.id)) ?? cells[j] ?? "");
}

/** Its draft is the position of the row. */
export const newRowKey = (row: number) => `new:${row}`;

/** The grid with the rows that were added but have not yet come back from the kernel. */
export function withNewRows(channel: DeskChannel, grid: GridScreen): GridScreen {
  const keys = channel.draftKeys().filter((key) => key.startsWith("new:"));
  if (!keys.length) return grid;
  const rows = [...grid.rows];
  for (const key of keys) {
    const row: RowData = [+key.slice(4), `${rows.length + 1}`, "\t".repeat(grid.columns.length)];
    rows.splice(Number(channel.draft(key)), 0, row);
  }
  return { ...grid, rows };
}

/** The table for a spreadsheet. It needs no kernel. */
export function tableText(channel: DeskChannel, grid: GridScreen): string {
  const head = ["Dataset", ...grid.columns.map((column) => column.name)];
  const body = withNewRows(channel, grid).rows.map((row) => [
    row[1],
    ...cellsOf(channel, grid, row),
  ]);
  return [head, ...body].map((cells) => cells.map(asText).join("\t")).join("\n");
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function asText(cell: string): string {
  const isFormula = /^\s*[=+\-@]/.test(cell) && !/^[+-]?([\d.,]+(e[+-]?\d+)?|inf)$/i.test(cell);
  const text = isFormula ? `'${cell}` : cell;
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}
