import { useRef } from "preact/hooks";
import { Preview } from "../preview/Preview";
import type { DeskScreen } from "../shared/contract";
import { leastWidth } from "../shared/Drawing";
import { Ask } from "./Ask";
import { withNewRows } from "./cells";
import { Figure } from "./Figure";
import { Grid } from "./Grid";
import { GridTools } from "./GridTools";
import type { DeskChannel } from "./shapes";
import { useCursor } from "./useCursor";
import "./desk.css";
import "./grid.css";

export const isStale = (channel: DeskChannel, screen: DeskScreen) =>
  screen.stale || (channel.waiting && channel.behind);

type Props = { channel: DeskChannel; screen: DeskScreen };

export function Desk({ channel, screen }: Props) {
  if (screen.preview) return <Preview channel={channel} preview={screen.preview} />;
  return <TableAndFigure channel={channel} screen={screen} />;
}

/** Nothing above or before the table changes size, so the cell being edited never moves. */
function TableAndFigure({ channel, screen }: Props) {
  const { findings, question, nouns } = screen;
  const grid = withNewRows(channel, screen.grid);
  const box = useRef<HTMLDivElement>(null);
  const cursor = useCursor(channel, grid, box);
  const ids = [grid.rows[cursor.active[0]]?.[0], grid.columns[cursor.active[1]]?.id];
  const isEarly = cursor.hasFocus && !!question?.unfinished?.ids.some((id) => ids.includes(id));
  return (
    <>
      <div class="cdt-desk">
        <div class="cdt-sheet">
          <Grid {...{ channel, grid, nouns, box, cursor }} methods={findings?.methods ?? []} />
          <GridTools {...{ channel, grid, nouns, cursor }} />
          <p class="cdt-flips cdt-computed">{findings?.flips}</p>
        </div>
        <div
          class="cdt-findings"
          style={{ "--cdt-least": `${leastWidth(findings?.drawings ?? [])}px` }}
        >
          {findings && isStale(channel, screen) && (
            <strong class="cdt-stale-mark">Out of date</strong>
          )}
          {findings && <Figure channel={channel} screen={screen} findings={findings} />}
          <Ask channel={channel} question={question} isEarly={isEarly} />
          <p class="cdt-headline cdt-computed" hidden={!!question} aria-live="polite">
            {findings?.headline}
          </p>
        </div>
      </div>
      {findings?.notes.map((note) => (
        <p key={note} class="cdt-note cdt-computed">
          {note}
        </p>
      ))}
    </>
  );
}
