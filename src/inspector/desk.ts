import type { Subject } from './subjects/subject.js';

/** What the panel and the timeline share: whom they show, and what last went wrong. */
export class Desk {
  /** The id of the actor that is shown. */
  selected: number | undefined;
  problem: string | undefined;
  private isChosen = false;
  private seen: readonly unknown[] = [];
  private lastBreak: unknown;

  constructor(
    readonly subject: Subject,
    readonly redraw: () => void,
  ) {}

  /** Once a frame. Returns whether there is anything new to draw. */
  poll(): boolean {
    const { subject, seen } = this;
    const news = subject.poll();
    const stoppedBy = subject.timeline?.stoppedBy;
    if (stoppedBy && stoppedBy !== this.lastBreak) this.choose(stoppedBy.actor);
    this.lastBreak = stoppedBy;
    const hasNews = news.some((value, i) => value !== seen[i]);
    this.seen = news;
    if (hasNews) this.replaceAbsentee();
    return hasNews;
  }

  select(id: number | undefined): void {
    this.choose(id);
    this.replaceAbsentee();
    this.redraw();
  }

  /** Does what the user asked for, and shows why if that fails. */
  attempt(work: () => void): void {
    try {
      work();
      this.problem = undefined;
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error);
    }
    this.redraw();
  }

  private choose(id: number | undefined): void {
    this.selected = id;
    this.isChosen = id !== undefined;
  }

  /** An actor that the user chose stays selected for as long as the history has it. */
  private replaceAbsentee(): void {
    const { subject, selected } = this;
    const lane = selected === undefined ? undefined : subject.lanes.get(selected);
    if (lane && (this.isChosen || lane.isPresent(subject.now, subject.now))) return;
    this.selected = subject.favourite();
    this.isChosen = false;
  }
}
