import { FileButton } from "../shared/FileButton";
import { Status } from "../shared/Status";
import { Entry } from "./Entry";
import { type Props, STUDENT, studentOf, workOf } from "./fields";
import { Paper } from "./Paper";
import { saveWork } from "./saving";

export function Practice({ channel }: Props) {
  const { entry, sitting } = channel.screen;
  const button = (label: string, onClick: (event: MouseEvent) => void) => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );

  function drawAnother(event: MouseEvent) {
    channel.send({ type: "DrawAnother" });
    (event.currentTarget as HTMLElement).closest(".cdt-practice")?.scrollIntoView();
  }

  return (
    <div class="cdt-practice">
      {entry && <Entry channel={channel} entry={entry} />}
      {sitting?.handingIn && <p class="cdt-note">{sitting.handingIn}</p>}
      {sitting && <Paper channel={channel} sitting={sitting} />}
      <div class="cdt-foot">
        <Status channel={channel} />
        {sitting && <p class="cdt-progress">{sitting.summary}</p>}
        <div class="cdt-row">
          {sitting &&
            !sitting.isWithheld &&
            button("Check all", () => channel.send({ type: "CheckAll" }))}
          {sitting?.offersAnother && button("Another like this", drawAnother)}
          {sitting &&
            workOf(channel).entry &&
            button("Change the table", () => channel.send({ type: "ChangeEntry" }))}
          {sitting && <Name channel={channel} />}
          {button("Save work", () => saveWork(channel))}
          <FileButton
            channel={channel}
            label="Open work"
            accept=".json,application/json"
            open={(_, content) => channel.send({ type: "OpenWork" }, { content })}
          />
        </div>
      </div>
    </div>
  );
}

function Name({ channel }: Props) {
  const write = (text: string) =>
    channel.send({ type: "WriteName", text }, { draft: [STUDENT, text] });
  return (
    <label class="cdt-name">
      Your name
      <input
        type="text"
        class="cdt-answer"
        autocomplete="name"
        spellcheck={false}
        maxLength={200}
        value={studentOf(channel)}
        onInput={(event) => write(event.currentTarget.value)}
      />
    </label>
  );
}
