import { Alpha } from "../desk/Alpha";
import { Desk, isStale } from "../desk/Desk";
import { Figures } from "../desk/Figures";
import { History, historyKeys } from "../desk/History";
import type { DeskScreen } from "../shared/contract";
import type { LessonChannel } from "./LessonChannel";

/** The tutor's own grid and results, inside a lesson. */
export function Workbench({ channel, screen }: { channel: LessonChannel; screen: DeskScreen }) {
  const outcomes = screen.findings?.outcomes ?? [];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears keys pressed in its controls
    <div
      class={isStale(channel, screen) ? "cdt-stale" : undefined}
      onKeyDown={(event) => historyKeys(channel, event)}
    >
      <div class="cdt-row cdt-toolbar">
        <Alpha channel={channel} alpha={screen.alpha} />
        <div class="cdt-row cdt-end">
          <History channel={channel} screen={screen} />
        </div>
      </div>
      <Desk channel={channel} screen={screen} />
      <Figures figures={outcomes.flatMap(({ figures }) => figures.filter(([name]) => name))} />
    </div>
  );
}
