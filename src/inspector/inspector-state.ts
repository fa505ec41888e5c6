import type { InspectorSource } from './sources/source.js';

/** What the panel and the timeline share: whom they show, and what last went wrong. */
export class InspectorState {
  /** The id of the actor that is shown. */
  selected: number | undefined;
  problem: string | undefined;
  private isChosen = false;
  private lastPolled: readonly unknown[] = [];
  private lastBreak: unknown;

  constructor(
    readonly source: InspectorSource,
    readonly redraw: () => void,
  ) {}

  /** Once a frame. Returns whether there is anything new to draw. */
  poll(): boolean {
    const { source, lastPolled } = this;
    const polled = source.poll();
    const stoppedBy = source.timeline?.stoppedBy;
    if (stoppedBy && stoppedBy !== this.lastBreak) this.choose(stoppedBy.actor);
    this.lastBreak = stoppedBy;
    const hasChanged = polled.some((value, i) => value !== lastPolled[i]);
    this.lastPolled = polled;
    if (hasChanged) this.reselectIfAbsent();
    return hasChanged;
  }

  select(id: number | undefined): void {
    this.choose(id);
    this.reselectIfAbsent();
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

  /** Sets or clears the breakpoint with this `breakpointKey`. */
  toggleBreakpoint(key: string): void {
    const breakpoints = this.source.timeline?.breakpoints;
    this.attempt(() => breakpoints?.delete(key) || breakpoints?.add(key));
  }

  private choose(id: number | undefined): void {
    this.selected = id;
    this.isChosen = id !== undefined;
  }

  /** An actor that the user chose stays selected for as long as the history has it. */
  private reselectIfAbsent(): void {
    const { source, selected } = this;
    const track = selected === undefined ? undefined : source.tracks.get(selected);
    if (track && (this.isChosen || track.isPresent(source.now, source.now))) return;
    this.selected = source.defaultActor();
    this.isChosen = false;
  }
}
