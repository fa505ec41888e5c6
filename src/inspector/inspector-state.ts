import type { InspectorSource } from './sources/source.js';

/** The state that the panel and the time bar share: the selected actor, and the last error. */
export class InspectorState {
  /** The id of the actor that is shown. */
  selected: number | undefined;
  /** The message of the last action that failed. */
  problem: string | undefined;
  /** Whether the user or a breakpoint selected the actor. Otherwise the actor is the source's default. */
  private isChosen = false;
  private lastPolled: readonly unknown[] = [];
  private lastBreak: unknown;

  constructor(
    readonly source: InspectorSource,
    readonly redraw: () => void,
  ) {}

  /** Call this once a frame. It returns whether there is anything new to draw. */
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

  /** Runs an action of the user's, and shows the error if the action throws. */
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

  /**
   * Selects the default actor if the selected actor is absent from the present tick. An actor that the user chose stays
   * selected for as long as the history has a track for it.
   */
  private reselectIfAbsent(): void {
    const { source, selected } = this;
    const track = selected === undefined ? undefined : source.tracks.get(selected);
    if (track && (this.isChosen || track.isPresent(source.now, source.now))) return;
    this.selected = source.defaultActor();
    this.isChosen = false;
  }
}
