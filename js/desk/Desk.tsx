import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Preview } from "../preview/Preview";
import type { DeskScreen } from "../shared/contract";
import { Ask } from "./Ask";
import { withNewRows } from "./cells";
import { DiagramAndPairs } from "./DiagramAndPairs";
import { Findings } from "./Findings";
import { Grid, isStacked } from "./Grid";
import type { DeskChannel } from "./shapes";
import "./desk.css";
import "./grid.css";

export const isStale = (channel: DeskChannel, screen: DeskScreen) =>
  screen.stale || (channel.waiting && channel.behind);

type Props = {
  channel: DeskChannel;
  screen: DeskScreen;
  /** Messages. They go beside the table, so that they never move the cell being edited. */
  children?: ComponentChildren;
};

/** The table beside its findings, so that an edit and its effect are in sight together. */
export function Desk({ channel, screen, children }: Props) {
  const { findings, pointed } = screen;
  const grid = withNewRows(channel, screen.grid);
  // Typing redraws the grid at once; the findings wait for the kernel.
  const pictures = useMemo(
    () => findings && <DiagramAndPairs channel={channel} findings={findings} pointed={pointed} />,
    [channel, findings, pointed],
  );
  if (screen.preview) {
    return (
      <>
        {children}
        <Preview channel={channel} preview={screen.preview} />
      </>
    );
  }
  return (
    <>
      <Findings findings={findings} stale={isStale(channel, screen)} />
      <div class={isStacked(grid) ? "cdt-desk cdt-stacked" : "cdt-desk"}>
        <Grid channel={channel} grid={grid} methods={findings?.methods ?? []}>
          <div class="cdt-beside">
            {children}
            <Ask channel={channel} question={screen.question} />
            {pictures}
          </div>
        </Grid>
      </div>
    </>
  );
}
