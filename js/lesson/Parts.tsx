import type { PartScreen } from "../shared/contract";
import { Drawing } from "../shared/Drawing";
import { Html } from "../shared/Html";
import { Controls } from "./Controls";
import type { LessonChannel } from "./LessonChannel";
import { Plot } from "./Plot";
import { Workbench } from "./Workbench";

type Props = { channel: LessonChannel; parts: PartScreen[] };

/** Parts keep their order, so their position is their identity. */
export function Parts({ channel, parts }: Props) {
  return <>{parts.map((part) => draw(channel, part))}</>;
}

function draw(channel: LessonChannel, part: PartScreen) {
  switch (part.kind) {
    case "html":
      return <Html class="cdt-computed" html={part.html} />;
    case "figure":
      return (
        <div class="cdt-computed">
          <p class="cdt-caption">{part.caption}</p>
          <Drawing layouts={part.drawings} />
        </div>
      );
    case "controls":
      return <Controls channel={channel} items={part.items} />;
    case "plot":
      return <Plot channel={channel} plot={part} progress={channel.screen.progress} />;
    case "desk":
      return <Workbench channel={channel} screen={part} />;
    case "beside":
      return (
        <div class="cdt-columns">
          {part.columns.map((column, i) => (
            <div key={`column-${i + 1}`}>
              <Parts channel={channel} parts={column} />
            </div>
          ))}
        </div>
      );
  }
}
