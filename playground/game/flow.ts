import { isFoekitError } from 'foekit';
import type { Timeline } from 'foekit/inspector';
import type { World } from 'foekit/world';
import type { Messages } from './messages.js';
import type { Phase } from './state.js';

/** Whether a timeline runs, and if not, why. */
export class Flow {
  /** What a pause at this tick of this world is, if it is not a plain one. */
  private standstill: { readonly phase: Phase; readonly world: World; readonly tick: number } | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly messages: Messages,
  ) {}

  get phase(): Phase {
    const { standstill, timeline } = this;
    if (!timeline.paused) return 'playing';
    const isStillThere = standstill?.world === timeline.world && standstill.tick === timeline.world.tick;
    return isStillThere ? standstill.phase : 'paused';
  }

  /** Begins with another world. */
  enter(world: World, phase: Phase): void {
    if (this.phase === 'failed') this.messages.report = undefined;
    this.timeline.restart(world);
    this.standStill(phase);
    this.messages.tell(undefined);
  }

  standStill(phase: Phase): void {
    const { world } = this.timeline;
    this.timeline.paused = true;
    this.standstill = { phase, world, tick: world.tick };
  }

  advance(seconds: number): void {
    if (this.timeline.paused) return;
    this.timeline.advance(seconds);
    if (this.phase === 'paused') this.standStill('stopped');
  }

  resume(): void {
    if (this.phase !== 'planning') this.timeline.paused = false;
  }

  /** The player has pressed something. In a fight that happens all the time, so it does not end a break. */
  playOn(): void {
    const { phase, timeline } = this;
    if (timeline.world.outcome || phase === 'failed' || phase === 'stopped') return;
    if (timeline.world.tick < timeline.last) this.attempt(() => timeline.takeOver());
    this.resume();
  }

  nudge(way: 'back' | 'on'): void {
    const { timeline } = this;
    if (this.phase === 'planning') return;
    timeline.paused = true;
    this.attempt(() => (way === 'on' ? timeline.step() : timeline.seek(timeline.world.tick - 1)));
  }

  attempt(work: () => void): void {
    this.messages.tell(undefined);
    try {
      work();
    } catch (error) {
      this.refuse(error);
    }
  }

  /** Bad input leaves the game as it was. An error in the scene's own code stops it. */
  refuse(error: unknown): void {
    if (isFoekitError(error) && error.kind !== 'hook') this.messages.tell(error.message);
    else this.fail(error);
  }

  fail(error: unknown): void {
    if (this.phase === 'failed') return;
    console.error(error);
    this.messages.blame('The scene threw an error. Mend it, or rewind to see why.', error);
    this.standStill('failed');
  }
}
