import type { Timeline } from 'foekit/inspector';
import type { StartOptions, World } from 'foekit/world';
import type { Flow } from './flow.js';
import type { Phase } from './state.js';

/** Puts new worlds on the timeline. */
export class Starter {
  /** The tuning that the world began with. */
  private planned: Timeline['overrides'];
  /** Counts the requests for a new world, so that a slow one cannot land after a later one. */
  private requests = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly flow: Flow,
    private readonly start: (options: Pick<StartOptions, 'seed' | 'set'>) => Promise<World>,
  ) {
    this.planned = timeline.overrides;
  }

  enter(world: World, phase: Phase): void {
    this.flow.enter(world, phase);
    this.planned = this.timeline.overrides;
  }

  async restart(seed = this.timeline.world.seed, plans = this.flow.phase === 'planning'): Promise<void> {
    const request = ++this.requests;
    try {
      const world = await this.start({ seed, set: this.timeline.overrides });
      if (request !== this.requests) return;
      this.enter(world, plans ? 'planning' : 'ready');
      this.flow.resume();
    } catch (error) {
      this.flow.refuse(error);
    }
  }

  /** While a dungeon is being planned, tuning makes another. */
  async followTuning(): Promise<void> {
    const { world, overrides: set } = this.timeline;
    if (this.flow.phase !== 'planning' || set === this.planned) return;
    this.planned = set;
    await this.restart();
    // Options that cannot work go back to those of the map that is shown.
    if (this.timeline.overrides !== set) return;
    this.timeline.restart(world);
    this.planned = this.timeline.overrides;
  }
}
