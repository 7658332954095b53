import type { NounsScreen } from "../shared/contract";
import { Menu } from "../shared/Menu";
import { OptionMenus } from "./OptionMenus";
import type { TutorChannel } from "./TutorChannel";

/** The book whose notation is followed, and the words for a row and a column. */
export function Notation({ channel }: { channel: TutorChannel }) {
  const { nouns, notation } = channel.screen;

  function rename(event: SubmitEvent, close: () => void) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    const noun = (one: keyof NounsScreen): [string, string] => [
      String(fields.get(one)),
      String(fields.get(`${one}s`)),
    ];
    close();
    channel.send({ type: "ChooseNouns", dataset: noun("dataset"), method: noun("method") });
  }

  const pair = (one: "dataset" | "method", line: string) => (
    <>
      <span aria-hidden="true">Each {line}</span>
      <input
        name={one}
        aria-label={`Each ${line}`}
        defaultValue={nouns[one]}
        autocomplete="off"
        required
        // The old plural would be of another word.
        onInput={(event) => {
          (event.currentTarget.nextElementSibling as HTMLInputElement).value = "";
        }}
      />
      <input
        name={`${one}s`}
        aria-label={`Plural for ${line}s`}
        defaultValue={nouns[`${one}s`]}
        placeholder="plural, if irregular"
        autocomplete="off"
      />
    </>
  );
  return (
    <Menu label="Notation">
      {(close) => (
        <>
          <OptionMenus channel={channel} menus={[notation]} />
          <form class="cdt-nouns" onSubmit={(event) => rename(event, close)}>
            {pair("dataset", "row")}
            {pair("method", "column")}
            <button type="submit">Use these words</button>
          </form>
        </>
      )}
    </Menu>
  );
}
