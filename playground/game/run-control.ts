// Pauses, resumes and restarts the fight on the playground's timeline.
import { isFoekitError } from 'foekit';
import type { Timeline } from 'foekit/inspector';
import type { StartOptions, World } from 'foekit/world';
import type { Messages } from './messages.js';
import type { PlayPhase } from './state.js';

/** Tracks whether a timeline is running, and why it is paused. */
export class RunControl {
  /** Why the timeline was paused. The reason applies only while the timeline stays at that tick of that world. */
  private pauseReason: { readonly phase: PlayPhase; readonly world: World; readonly tick: number } | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly messages: Messages,
  ) {}

  get phase(): PlayPhase {
    const { pauseReason, timeline } = this;
    if (!timeline.paused) return 'playing';
    const isStillThere = pauseReason?.world === timeline.world && pauseReason.tick === timeline.world.tick;
    return isStillThere ? pauseReason.phase : 'paused';
  }

  /** Starts a new history with another world, paused in the given phase. */
  enter(world: World, phase: PlayPhase): void {
    if (this.phase === 'failed') this.messages.report = undefined;
    this.timeline.restart(world);
    this.pauseAs(phase);
    this.messages.showNotice(undefined);
  }

  pauseAs(phase: PlayPhase): void {
    const { world } = this.timeline;
    this.timeline.paused = true;
    this.pauseReason = { phase, world, tick: world.tick };
  }

  advance(seconds: number): void {
    if (this.timeline.paused) return;
    this.timeline.advance(seconds);
    if (this.phase === 'paused') this.pauseAs('stopped');
  }

  resume(): void {
    if (this.phase !== 'planning') this.timeline.paused = false;
  }

  /**
   * Resumes because the player pressed a control. Players press controls all the time, so this does not resume from a
   * breakpoint.
   */
  playOn(): void {
    const { phase, timeline } = this;
    if (timeline.world.outcome || phase === 'failed' || phase === 'stopped') return;
    if (timeline.world.tick < timeline.last) this.attempt(() => timeline.takeOver());
    this.resume();
  }

  stepOneTick(direction: 'back' | 'forward'): void {
    const { timeline } = this;
    if (this.phase === 'planning') return;
    timeline.paused = true;
    this.attempt(() => (direction === 'forward' ? timeline.step() : timeline.seek(timeline.world.tick - 1)));
  }

  attempt(work: () => void): void {
    this.messages.showNotice(undefined);
    try {
      work();
    } catch (error) {
      this.reportError(error);
    }
  }

  /** Shows an error. Invalid input leaves the game running, but an error in the scene's own code stops the game. */
  reportError(error: unknown): void {
    if (isFoekitError(error) && error.kind !== 'hook') this.messages.showNotice(error.message);
    else this.fail(error);
  }

  fail(error: unknown): void {
    if (this.phase === 'failed') return;
    console.error(error);
    this.messages.showError('The scene threw an error. Mend it, or rewind to see why.', error);
    this.pauseAs('failed');
  }
}

/** Starts new worlds, and puts them on the timeline. */
export class WorldStarter {
  /** The tuning that the world began with. */
  private startTuning: Timeline['overrides'];
  /** Counts the requests for a new world, so that a slow request cannot replace a later one. */
  private requests = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly control: RunControl,
    private readonly start: (options: Pick<StartOptions, 'seed' | 'set'>) => Promise<World>,
  ) {
    this.startTuning = timeline.overrides;
  }

  enter(world: World, phase: PlayPhase): void {
    this.control.enter(world, phase);
    this.startTuning = this.timeline.overrides;
  }

  async restart(seed = this.timeline.world.seed, showsMap = this.control.phase === 'planning'): Promise<void> {
    const request = ++this.requests;
    try {
      const world = await this.start({ seed, set: this.timeline.overrides });
      if (request !== this.requests) return;
      this.enter(world, showsMap ? 'planning' : 'ready');
      this.control.resume();
    } catch (error) {
      this.control.reportError(error);
    }
  }

  /** While a dungeon's map is on show, changing a tunable generates a new dungeon. */
  async followTuning(): Promise<void> {
    const { world, overrides: set } = this.timeline;
    if (this.control.phase !== 'planning' || set === this.startTuning) return;
    this.startTuning = set;
    await this.restart();
    // If no dungeon could be made with the new values, the tunables go back to those of the map that is shown.
    if (this.timeline.overrides !== set) return;
    this.timeline.restart(world);
    this.startTuning = this.timeline.overrides;
  }
}
