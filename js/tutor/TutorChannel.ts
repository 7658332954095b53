import type { Channel } from "../shared/channel";
import type { TutorAction, TutorScreen } from "../shared/contract";

export type TutorChannel = Channel<TutorScreen, TutorAction>;
