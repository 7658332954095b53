import { Alpha } from "../desk/Alpha";
import { History } from "../desk/History";
import { FileButton } from "../shared/FileButton";
import { Select } from "../shared/Select";
import { ExportMenu } from "./ExportMenu";
import type { TutorChannel } from "./TutorChannel";

type Props = { channel: TutorChannel; copyTable: () => void };

export function Toolbar({ channel, copyTable }: Props) {
  const { screen } = channel;
  return (
    <div class="cdt-row cdt-toolbar">
      <Select
        label="Example"
        value={screen.example}
        options={[["", "Your table", true], ...Object.entries(screen.examples)]}
        onChoose={(name) => channel.send({ type: "OpenExample", name })}
      />
      <button type="button" onClick={() => channel.send({ type: "EmptyTable" })}>
        Empty table
      </button>
      <Select
        label="The numbers are"
        value={screen.grid.reading}
        options={Object.entries(screen.readings)}
        onChoose={(value) => channel.send({ type: "ChooseReading", value })}
      />
      <Alpha channel={channel} alpha={screen.alpha} />
      <div class="cdt-row cdt-end">
        <History channel={channel} screen={screen} />
        <FileButton
          channel={channel}
          label="Open…"
          accept=".csv,.tsv,.txt,.md,.xlsx,.json"
          open={(filename, content) => channel.send({ type: "OpenTable", filename }, { content })}
        />
        <ExportMenu channel={channel} copyTable={copyTable} />
      </div>
    </div>
  );
}
