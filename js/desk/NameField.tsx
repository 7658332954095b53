import { useState } from "preact/hooks";
import type { RenameDataset, RenameMethod } from "../shared/contract";
import { isSaveKey } from "../shared/notebook";
import type { DeskChannel } from "./shapes";

type Props = {
  channel: DeskChannel;
  label: string;
  name: string;
  rename: Omit<RenameDataset, "text"> | Omit<RenameMethod, "text">;
  at: string;
  active: boolean;
};

/** A name is sent when it is finished: half of one might match another, and merge two rows. */
export function NameField({ channel, label, name, rename, at, active }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const key = `${"row" in rename ? rename.row : rename.column}:name`;

  function finish() {
    setTyped(null);
    if (typed === null || typed === name) return;
    channel.send({ ...rename, text: typed }, { draft: [key, typed] });
  }

  return (
    <input
      class="cdt-name"
      aria-label={label}
      title={name}
      data-at={at}
      tabIndex={active ? 0 : -1}
      maxLength={200}
      autocomplete="off"
      spellcheck={false}
      value={typed ?? channel.draft(key) ?? name}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing) finish();
        if (event.key === "Escape") setTyped(null);
        if (isSaveKey(event)) return finish();
        // Until the name is sent, undo belongs to the field.
        if (typed !== null && (event.ctrlKey || event.metaKey)) event.stopPropagation();
      }}
    />
  );
}
