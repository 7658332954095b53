import type { News } from "./plan";
import type { Visit } from "./python";
import type { Kept, Shelf } from "./shelf";

const TROUBLE = "Work cannot be kept, since this browser's storage is full or switched off.";
const MOST_WAIT_MS = 1000;

export type Services = { visit: Visit; shelf: Shelf; build: string };

/** Stores one place's work after each change, once the page has had its answer. */
export class Keeper {
  private latest = { screen: "", done: {} };
  private isDue = false;
  private cost = 0;
  /** The snapshots that this presenter has read or written, and that the shelf may still hold. */
  private known: string[];

  constructor(
    private readonly place: string,
    restored: string,
    private readonly services: Services,
    private readonly tell: (news: News) => void,
  ) {
    this.known = [restored];
  }

  /** Pass news on to the page. A large table is slow to store, so it is stored less often. */
  show(news: News): void {
    this.tell(news);
    if (!news.screen) return;
    this.latest = { screen: news.screen, done: news.done };
    if (!this.isDue) setTimeout(() => this.store(), Math.min(5 * this.cost, MOST_WAIT_MS));
    this.isDue = true;
  }

  private async store(): Promise<void> {
    const { visit, shelf } = this.services;
    let trouble = "";
    this.isDue = false;
    try {
      await shelf.update(this.place, (found) => this.changes(found));
    } catch {
      trouble = TROUBLE;
    }
    if (visit.set_trouble(this.place, trouble)) this.look();
  }

  private changes(found?: Kept): Record<string, Kept> {
    const { visit, build } = this.services;
    const start = performance.now();
    const changes: Record<string, Kept> = {};
    if (found && !this.known.includes(found.snapshot)) {
      // Another tab's work, which "Bring back" then offers; or else work that cannot be read.
      if (!visit.take(this.place, found.snapshot, false)) {
        changes[`unreadable ${found.time} ${this.place}`] = found;
      }
      this.look();
    }
    const snapshot = visit.snapshot(this.place);
    if (snapshot) changes[this.place] = { ...this.latest, snapshot, build, time: Date.now() };
    this.known = [found?.snapshot ?? "", snapshot];
    this.cost = performance.now() - start;
    return changes;
  }

  private look(): void {
    const news = this.services.visit.look(this.place);
    this.latest = { screen: news.screen ?? "", done: news.done };
    this.tell(news);
  }
}
