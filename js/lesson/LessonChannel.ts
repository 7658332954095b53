import type { Channel } from "../shared/channel";
import type { LessonAction, LessonScreen } from "../shared/contract";

export type LessonChannel = Channel<LessonScreen, LessonAction>;
