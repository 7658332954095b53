import { useEffect, useRef, useState } from "preact/hooks";
import { CopyBox } from "../desk/CopyBox";
import type { DeskChannel } from "../desk/shapes";
import type { PreviewScreen } from "../shared/contract";
import { type Option, Select } from "../shared/Select";
import { PreviewTable } from "./PreviewTable";
import "./preview.css";

type Props = { channel: DeskChannel; preview: PreviewScreen };

/** A file as it is, with what each row and column would become. Nothing changes until it is used. */
export function Preview({ channel, preview }: Props) {
  const accept = useRef<HTMLButtonElement>(null);
  const copy = useRef<HTMLButtonElement>(null);
  const [isCopying, setCopying] = useState(false);
  useEffect(() => accept.current?.focus(), []);
  const cancel = () => channel.request({ type: "CancelPreview" });
  const unsaid: Option[] = preview.reading ? [] : [["", "Choose…", true]];
  const status = `${channel.id}-preview-status`;

  return (
    <section
      class="cdt-preview"
      aria-label={`Preview of ${preview.title}`}
      onKeyDown={(event) => event.key === "Escape" && cancel()}
    >
      <div class="cdt-row">
        <strong>{preview.title}</strong>
        {preview.menus.map(({ name, label, value, options }) => (
          <Select
            key={name}
            labelled
            label={label}
            value={value}
            options={options}
            onChoose={(value) => channel.request({ type: "ChooseSource", name, value })}
          />
        ))}
        <div class="cdt-row cdt-preview-end">
          <button
            ref={accept}
            type="button"
            class="cdt-primary"
            aria-disabled={Boolean(preview.obstacle)}
            aria-describedby={status}
            onClick={() => preview.obstacle || channel.send({ type: "AcceptPreview" })}
          >
            Use this table
          </button>
          <button type="button" onClick={cancel}>
            Cancel
          </button>
          <button
            ref={copy}
            type="button"
            aria-disabled={!preview.size}
            onClick={() => {
              setCopying(true);
              if (preview.size) channel.request({ type: "CopyReading" });
            }}
          >
            Copy as Python
          </button>
        </div>
      </div>
      {isCopying && preview.code && (
        <Code
          text={preview.code}
          close={() => {
            setCopying(false);
            copy.current?.focus();
          }}
        />
      )}
      <div id={status} role="status">
        {preview.size && <p class="cdt-preview-size">{preview.size}</p>}
        {preview.obstacle && <p class="cdt-banner">{preview.obstacle}</p>}
      </div>
      <div class="cdt-row">
        <Select
          labelled
          label="This table holds"
          value={preview.reading ?? ""}
          options={[...unsaid, ...Object.entries(preview.readings)]}
          onChoose={(value) => value && channel.request({ type: "ChooseDirection", value })}
        />
        <button type="button" onClick={() => channel.request({ type: "SwapRoles" })}>
          Swap datasets and methods
        </button>
      </div>
      {preview.question && (
        <fieldset class="cdt-preview-offers">
          <legend>{preview.question}</legend>
          <div>
            {preview.offers.map((label, number) => (
              <label key={label}>
                <input
                  type="radio"
                  name={`${channel.id}-offer`}
                  checked={number === preview.offer}
                  onChange={() => channel.request({ type: "ChooseLayout", number })}
                />
                {label}
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <PreviewTable channel={channel} preview={preview} />
      {preview.notes.map((note) => (
        <p key={note} class="cdt-aside">
          {note}
        </p>
      ))}
    </section>
  );
}

/** The box copies whenever it is given a new object, so it is given one only for new text. */
function Code({ text, close }: { text: string; close: () => void }) {
  const [copied] = useState({ what: "Python code", text });
  return <CopyBox copied={copied} close={close} />;
}
