import type { NounsScreen } from "../shared/contract";
import type { DeskChannel } from "./shapes";

type Props = { channel: DeskChannel; nouns: NounsScreen; methods: number };

/** Add several datasets that share one ranking. */
export function AddRanked({ channel, nouns, methods }: Props) {
  const inOrder = Array.from({ length: methods }, (_, j) => j + 1).join(" ");

  function add(event: SubmitEvent) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    const ranking = String(fields.get("ranking") || inOrder);
    channel.send({ type: "AddRanked", count: String(fields.get("count")), ranking });
  }

  return (
    <form class="cdt-row cdt-add" onSubmit={add}>
      <button type="submit">Add</button>
      <input
        name="count"
        aria-label={`Number of ${nouns.datasets} to add`}
        inputMode="numeric"
        size={2}
        defaultValue="5"
      />
      {nouns.datasets} ranked
      <input
        name="ranking"
        aria-label="Their ranking"
        size={8}
        placeholder={inOrder}
        autocomplete="off"
      />
    </form>
  );
}
