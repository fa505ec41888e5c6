import type { Snapshot } from '../../../brain/index.js';
import type { Input, StagedGame } from '../../../game/internal.js';
import { type Blame, blame, isSame, type Shown } from './blame.js';
import { SKEWS, type Skew, skewed } from './outside.js';

/** A tick that did not come out the same twice. */
export interface Divergence extends Blame {
  readonly tick: number;
  /** The clocks and the like that had been read by then. */
  readonly read: readonly string[];
  /** The states that the actor to blame was in. */
  readonly states: readonly string[];
}

interface Take {
  readonly input: Input;
  readonly shown: Shown;
  readonly after: Snapshot;
}

/** Some ticks in a row, and how they ended. */
interface Stretch {
  readonly before: Snapshot;
  readonly takes: readonly Take[];
  readonly hash: string;
  /** Each actor's memory, as text. Snapshots share its lists, so only this shows one that was changed in place. */
  readonly memories: ReadonlyMap<number, string>;
}

type Retake = Take & { readonly read: readonly string[] };

/** In ticks. They vary, so that no rhythm of an enemy's can fall in step with them. */
const STRETCHES = [1, 7, 29, 2, 13, 61, 3, 19, 5, 43, 11];
/** Snapshots of this many actors are kept at most. */
const MOST_KEPT = 60_000;

/**
 * Steps a world, and finds state that is kept outside it by playing every stretch again. It goes from the last to the
 * first, so that a variable that a rewind missed holds a value from the future, whether it counts, latches or is set.
 */
export class Rewinder {
  private stretches: Stretch[] = [];
  private takes: Take[] = [];
  private before: Snapshot;
  private kept = 0;

  constructor(
    private readonly world: StagedGame,
    private readonly play: (input: Input) => Shown,
  ) {
    this.before = world.snapshot();
    // A rewind drops the effects of the start, which the first playing must then not have either.
    world.rewind(this.before);
  }

  get isFull(): boolean {
    return this.kept > MOST_KEPT;
  }

  step(input: Input): void {
    const { world, stretches, takes } = this;
    takes.push(this.take(input));
    this.kept += world.actors.length;
    if (takes.length === STRETCHES[(stretches.length + Math.abs(world.seed)) % STRETCHES.length]) this.endStretch();
  }

  /** Finds the earliest difference since the last call, and leaves the world where it was. */
  compare(): Divergence | undefined {
    this.endStretch();
    let earliest: [Stretch, Retake[]] | undefined;
    for (const stretch of this.stretches.reverse()) {
      for (const skew of SKEWS) {
        const { retakes, isAlike } = this.replay(stretch, skew);
        if (!isAlike) earliest = [stretch, retakes];
        if (!isAlike || retakes.at(-1)?.read.length === 0) break;
      }
    }
    const divergence = earliest && this.explain(...earliest);
    this.world.rewind(this.before);
    this.stretches = [];
    this.kept = 0;
    return divergence;
  }

  private take(input: Input): Take {
    return { input, shown: this.play(input), after: this.world.snapshot() };
  }

  private endStretch(): void {
    const { world, before, takes } = this;
    if (takes.length === 0) return;
    // This comes first, as it names any key of memory that JSON cannot hold.
    const hash = world.hash();
    const memories = new Map(world.actors.map(({ id, brain }) => [id, JSON.stringify(brain?.memory)]));
    this.stretches.push({ before, takes, hash, memories });
    this.before = takes[takes.length - 1].after;
    this.takes = [];
  }

  private replay({ before, takes, hash }: Stretch, skew: Skew): { retakes: Retake[]; isAlike: boolean } {
    const retakes: Retake[] = [];
    this.world.rewind(before);
    const showsAlike = skewed(skew, (read) =>
      takes.every(({ input, shown }) => {
        const retake = { ...this.take(input), read: [...read] };
        retakes.push(retake);
        return shown.length + retake.shown.length === 0 || isSame(shown, retake.shown);
      }),
    );
    return { retakes, isAlike: showsAlike && this.world.hash() === hash };
  }

  /** This only rewinds, and runs no hook, since what was rare might not happen again. */
  private explain({ before, takes, memories }: Stretch, retakes: readonly Retake[]): Divergence {
    const { world } = this;
    const tell = ({ after, shown }: Take) => {
      world.rewind(after);
      return { state: world.staging.savedState(), shown };
    };
    for (const [i, retake] of retakes.entries()) {
      const [first, second] = [tell(takes[i]), tell(retake)];
      world.rewind(takes[i - 1]?.after ?? before);
      const found = blame(
        first,
        second,
        world.actors.map(({ id }) => id),
      );
      const states = world.actor(found?.actor?.id ?? 0)?.brain?.states ?? [];
      if (found) return { ...found, tick: world.tick + 1, read: retake.read, states };
    }
    world.rewind(takes[takes.length - 1].after);
    const actor = world.actors.find(({ id, brain }) => JSON.stringify(brain?.memory) !== memories.get(id));
    const what = 'a list or an object in memory was changed in place';
    return { actor, what, tick: world.tick, read: [], states: actor?.brain?.states ?? [] };
  }
}
