import type { Channel } from "../shared/channel";
import type { PracticeAction, PracticeScreen } from "../shared/contract";

export type PracticeChannel = Channel<PracticeScreen, PracticeAction>;
