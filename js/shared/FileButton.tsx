import { useRef } from "preact/hooks";
import type { Channel } from "./channel";
import { MOST_BYTES } from "./files";

type Props = {
  channel: Channel;
  label: string;
  accept: string;
  open: (filename: string, content: ArrayBuffer) => void;
};

export function FileButton({ channel, label, accept, open }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  async function read(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > MOST_BYTES) {
      channel.say(`${file.name} is too large to open here: the limit is ${MOST_BYTES / 1e6} MB.`);
    } else {
      open(file.name, await file.arrayBuffer());
    }
    input.value = ""; // So that the same file can be chosen again.
  }

  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        accept={accept}
        onChange={(e) => read(e.currentTarget)}
      />
    </>
  );
}
