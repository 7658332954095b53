import type { AnyModel } from "@anywidget/types";
import type { KeepingScreen, Message, Reply, SharedAction } from "./contract";
import { saveDrawing } from "./drawings";
import { download } from "./files";
import { collect, leave } from "./outbox";
import { patched } from "./patched";

/** The contract with cdtutor/widgets/base.py. */
export type Traits = {
  _screen: string;
  _patch?: string;
  _done: Record<string, number>;
  _is_saved: boolean;
};
/** All that a view needs of its host, which is a notebook or anything that acts like one. */
export type Host = Pick<AnyModel<Traits>, "get" | "on" | "off" | "send">;
type Listener = (reply: Reply, content?: DataView) => void;

type Sending = {
  /** Names a field, and gives the text that it shows until the kernel has answered. */
  draft?: [key: string, text: string];
  /** For sliders: while the kernel is at work, only the newest such action waits its turn. */
  latestOnly?: boolean;
  /** The field shows its draft already, so nothing need be drawn before the kernel answers. */
  isShown?: boolean;
  content?: ArrayBuffer;
};

const PATIENCE_MS = 1000;

/** One view's line to the kernel: numbered actions out, the screen and replies back. */
export class Channel<Screen = unknown, Action extends { type: string } = never> {
  /** Unique on the page, so it also serves as a prefix for element ids. */
  readonly id = `cdt-${Math.random().toString(36).slice(2)}`;
  screen: Screen & { keeping: KeepingScreen };
  /** Why the last action was refused, or what it did. */
  notice = "";
  /** The kernel has left an action unanswered for a while. */
  waiting = false;

  private texts: [screen: string, patch: string | undefined];
  private home = "";
  private unanswered: Message[] = [];
  private hasLeftEdits = false;
  private sent = 0;
  private done = 0;
  private lastEdit = 0;
  private held: Message["action"] | null = null;
  private inquiry: Message["action"] | null = null;
  private heldKey: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly drafts = new Map<string, { text: string; number: number }>();
  private readonly listeners = new Set<Listener>();

  constructor(
    private readonly model: Host,
    private readonly repaint: () => void,
    private readonly edited: () => void,
  ) {
    this.texts = [model.get("_screen"), model.get("_patch")];
    this.screen = JSON.parse(patched(...this.texts));
    for (const [event, handler] of this.handlers) model.on(event, handler);
  }

  get keeping(): KeepingScreen {
    return this.screen.keeping;
  }

  /** The screen came from a saved notebook, and has no kernel behind it. */
  get isSaved(): boolean {
    return this.model.get("_is_saved");
  }

  /** Begin to talk to the kernel. */
  open(): void {
    this.repaint();
    this.ping();
    this.moveIn();
  }

  /** The kernel has not yet taken in all that the learner did. */
  get behind(): boolean {
    return this.done < this.lastEdit || this.held !== null;
  }

  /** Every action has been answered. */
  get idle(): boolean {
    return this.done === this.sent;
  }

  /** What was typed in a field and is not yet on the kernel's screen. */
  draft(key: string): string | undefined {
    return this.drafts.get(key)?.text;
  }

  draftKeys(): string[] {
    return [...this.drafts.keys()];
  }

  send(action: Action | SharedAction, { draft, latestOnly, isShown, content }: Sending = {}): void {
    if (!latestOnly || this.heldKey !== draft?.[0]) this.release();
    this.heldKey = draft?.[0];
    if (latestOnly && !this.idle) this.held = action;
    else this.post(action, content, !content);
    this.edited();
    this.lastEdit = this.sent;
    if (draft) this.drafts.set(draft[0], { text: draft[1], number: this.sent + +!!this.held });
    if ((draft && !isShown) || this.notice) this.say("");
  }

  /** Send an action that is no edit, so that the screen is not out of date meanwhile. */
  request(action: Action | SharedAction): void {
    this.release();
    this.post(action);
  }

  /** Ask about what the pointer is on. While the kernel is at work, only the newest waits. */
  inquire(action: Action): void {
    if (this.idle) this.post(action);
    else this.inquiry = action;
  }

  /** Find out whether a kernel is there. */
  readonly ping = (): void => this.request({ type: "Ping" });

  say(notice: string): void {
    this.notice = notice;
    this.repaint();
  }

  /** Call back once the kernel has taken in every edit, or has kept us waiting too long. */
  whenCaughtUp(call: () => void): void {
    if (this.behind && !this.waiting) setTimeout(() => this.whenCaughtUp(call), 10);
    else call();
  }

  /** Listen for replies to this view; returns the function that stops listening. */
  onReply(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  close(): void {
    this.release();
    this.leaveEdits();
    clearTimeout(this.timer);
    for (const [event, handler] of this.handlers) this.model.off(event, handler);
  }

  private release(): void {
    const held = this.held;
    this.held = null;
    if (!held) return;
    this.post(held, undefined, true);
    this.lastEdit = this.sent;
  }

  private post(action: Message["action"], content?: ArrayBuffer, isEdit = false): void {
    this.sent += 1;
    const message: Message = { view: this.id, number: this.sent, action };
    if (isEdit) this.unanswered.push(message);
    if (this.waiting) this.leaveEdits();
    this.timer ??= setTimeout(this.giveNotice, PATIENCE_MS);
    try {
      this.model.send(message, undefined, content ? [content] : undefined);
    } catch {
      this.giveNotice(); // A host throws when its kernel is gone.
    }
  }

  private leaveEdits(): void {
    if (!this.home || !(this.unanswered.length || this.hasLeftEdits)) return;
    this.hasLeftEdits = this.unanswered.length > 0;
    leave(this.home, this.unanswered);
  }

  /** Once the work is restored, carry on with the edits that the last kernel never answered. */
  private moveIn(): void {
    if (this.home === this.keeping.home) return;
    this.home = this.keeping.home;
    if (this.isSaved) return;
    for (const action of collect(this.home, this.model.get("_done"))) this.send(action as Action);
  }

  private readonly giveNotice = (): void => {
    this.waiting = true;
    this.leaveEdits();
    this.repaint();
  };

  private readonly update = (): void => {
    const texts: typeof this.texts = [this.model.get("_screen"), this.model.get("_patch")];
    const isSame = texts.every((text, i) => text === this.texts[i]);
    const done = this.model.get("_done")[this.id] ?? this.done;
    if (isSame && done === this.done) return;
    if (!isSame) this.screen = JSON.parse(patched(...texts));
    this.texts = texts;
    if (done > this.done) {
      this.done = done;
      this.unanswered = this.unanswered.filter((message) => message.number > done);
      if (this.hasLeftEdits) this.leaveEdits();
      for (const [key, draft] of this.drafts) if (draft.number <= done) this.drafts.delete(key);
      clearTimeout(this.timer);
      this.timer = done < this.sent ? setTimeout(this.giveNotice, PATIENCE_MS) : undefined;
      if (this.idle) {
        this.waiting = false;
        this.release();
        if (this.inquiry) this.post(this.inquiry);
        this.inquiry = null;
      }
    }
    this.moveIn();
    this.repaint();
  };

  private readonly receive = (reply: Reply & { view: string }, buffers: DataView[]): void => {
    if (reply.view !== this.id) return;
    const content = buffers?.[0];
    if (reply.kind === "notice") this.say(reply.text);
    else if (reply.kind === "download" && content) download(reply.filename, content);
    else if (reply.kind === "drawing" && content)
      saveDrawing(reply.filename, content, (text) => this.say(text));
    else for (const listener of this.listeners) listener(reply, content);
  };

  // biome-ignore lint/suspicious/noExplicitAny: the model's events each have their own arguments
  private readonly handlers: [string, (...args: any[]) => void][] = [
    ["change:_screen", this.update],
    ["change:_patch", this.update],
    ["change:_done", this.update],
    ["msg:custom", this.receive],
    // Jupyter raises this when the kernel restarts or dies.
    ["comm_live_update", this.ping],
  ];
}
