import type { ComponentChildren } from "preact";
import type { Channel } from "./channel";

/** Says when the kernel is not answering, and why an action was refused. */
export function Status({ channel, children }: { channel: Channel; children?: ComponentChildren }) {
  return (
    <div role="status">
      {channel.waiting && (channel.behind || !channel.isSaved) && (
        <p class="cdt-banner cdt-waiting">
          <span>
            Waiting for Python. If the kernel is busy, this will catch up. If it has stopped or
            restarted, run the cells above and then this one again.
          </span>
          {children}
        </p>
      )}
      {channel.notice && <p class="cdt-banner">{channel.notice}</p>}
    </div>
  );
}
