import type { Channel } from "../shared/channel";
import type { DeskAction, GridScreen } from "../shared/contract";

/** The channel of any widget that holds a desk. */
export type DeskChannel = Channel<unknown, DeskAction>;
export type RowData = GridScreen["rows"][number];
