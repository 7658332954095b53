import type { ColumnScreen } from "../shared/contract";
import type { DeskChannel } from "./shapes";

type Props = { channel: DeskChannel; row: number; columns: ColumnScreen[]; order: string };

/** A row's methods, best first, to be dragged. The keyboard's way is Alt with an arrow. */
export function Order({ channel, row, columns, order }: Props) {
  function drag(down: PointerEvent, column: ColumnScreen) {
    const chip = down.currentTarget as HTMLElement;
    const chips = [...(chip.parentElement?.children ?? [])] as HTMLElement[];
    const boxes = chips.map((each) => each.getBoundingClientRect());
    let target = chip;
    down.preventDefault();
    chip.setPointerCapture(down.pointerId);
    chip.onpointermove = ({ clientX: x, clientY: y }) => {
      const distances = boxes.map((b) => Math.hypot(b.x + b.width / 2 - x, b.y + b.height / 2 - y));
      target.classList.remove("cdt-target");
      target = chips[distances.indexOf(Math.min(...distances))] ?? chip;
      target.classList.toggle("cdt-target", target !== chip);
      chip.style.translate = `${x - down.clientX}px ${y - down.clientY}px`;
    };
    chip.onpointerup = chip.onpointercancel = (event) => {
      chip.onpointermove = chip.onpointerup = chip.onpointercancel = null;
      chip.style.translate = "";
      target.classList.remove("cdt-target");
      if (target === chip || event.type !== "pointerup") return;
      channel.send({
        type: "MoveMethod",
        row,
        column: column.id,
        onto: Number(target.dataset.chip),
      });
    };
  }

  return (
    <span class="cdt-order" aria-hidden="true">
      {order.split(" ").map((position, place) => {
        const column = position ? columns[Number(position)] : undefined;
        return (
          column && (
            <span
              key={`place-${place + 1}`}
              data-chip={column.id}
              onPointerDown={(e) => drag(e, column)}
            >
              {column.name}
            </span>
          )
        );
      })}
    </span>
  );
}
