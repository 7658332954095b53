import type { Traits } from "../shared/channel";
import type { News, ToWorker } from "./plan";

type Handler = (...given: unknown[]) => void;

/** Acts as a notebook's widget model does, so that the widgets' own bundles run here. */
export class Model {
  private readonly traits: Traits = { _screen: "", _done: {}, _is_saved: false };
  private readonly handlers = new Map<string, Set<Handler>>();
  private readonly unanswered = new Map<string, number>();

  constructor(
    private readonly place: string,
    private readonly post: (order: ToWorker) => void,
  ) {}

  get isBusy(): boolean {
    return [...this.unanswered].some(([view, sent]) => (this.traits._done[view] ?? 0) < sent);
  }

  get(name: keyof Traits): unknown {
    return this.traits[name];
  }

  on(event: string, handler: Handler): void {
    this.handlers.set(event, (this.handlers.get(event) ?? new Set()).add(handler));
  }

  off(event: string, handler: Handler): void {
    this.handlers.get(event)?.delete(handler);
  }

  send(message: { view: string; number: number }, _?: unknown, buffers?: ArrayBuffer[]): void {
    this.unanswered.set(message.view, message.number);
    const json = JSON.stringify(message);
    this.post({ kind: "message", place: this.place, json, content: buffers?.[0] });
  }

  hear({ screen, done, replies }: News): void {
    for (const [json, content] of replies) {
      this.emit("msg:custom", JSON.parse(json), content ? [new DataView(content.buffer)] : []);
    }
    Object.assign(this.traits, { _screen: screen ?? this.traits._screen, _done: done });
    this.emit("change:_screen");
  }

  private emit(event: string, ...given: unknown[]): void {
    for (const handler of this.handlers.get(event) ?? []) handler(...given);
  }
}
