import type { OptionMenu } from "../shared/contract";
import { Select } from "../shared/Select";
import type { TutorChannel } from "./TutorChannel";

export function OptionMenus({ channel, menus }: { channel: TutorChannel; menus: OptionMenu[] }) {
  return (
    <div class="cdt-row cdt-settings">
      {menus.map(({ name, label, value, items }) => (
        <Select
          key={name}
          labelled
          label={label}
          value={value}
          options={items}
          onChoose={(chosen) => channel.send({ type: "ChooseOption", name, value: chosen || null })}
        />
      ))}
    </div>
  );
}
