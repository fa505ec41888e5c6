import type { Snapshot } from '../../../brain/index.js';
import type { Input, StagedGame } from '../../../game/internal.js';
import { type Difference, findDifference, isSame, type TickOutput } from './blame.js';
import { SKEWS, type ClockSkew, withSkewedClocks } from './outside.js';

/** A tick that did not come out the same twice. */
export interface Nondeterminism extends Difference {
  readonly tick: number;
  /** The clocks and the like that had been read by then. */
  readonly read: readonly string[];
  /** The states that the actor to blame was in. */
  readonly states: readonly string[];
}

interface PlayedTick {
  readonly input: Input;
  readonly output: TickOutput;
  readonly after: Snapshot;
}

/** Some ticks in a row, and how they ended. */
interface Segment {
  readonly before: Snapshot;
  readonly ticks: readonly PlayedTick[];
  readonly hash: string;
  /** Each actor's memory, as text. Snapshots share its lists, so only this shows one that was changed in place. */
  readonly memories: ReadonlyMap<number, string>;
}

type ReplayedTick = PlayedTick & { readonly read: readonly string[] };

/** In ticks. They vary, so that no rhythm of an enemy's can fall in step with them. */
const SEGMENT_LENGTHS = [1, 7, 29, 2, 13, 61, 3, 19, 5, 43, 11];
/** Snapshots of this many actors are kept at most. */
const MAX_ACTOR_SNAPSHOTS = 60_000;

/**
 * Steps a world, and finds state that is kept outside it by playing every stretch again. It goes from the last to the
 * first, so that a variable that a rewind missed holds a value from the future, whether it counts, latches or is set.
 */
export class RewindChecker {
  private segments: Segment[] = [];
  private ticks: PlayedTick[] = [];
  private before: Snapshot;
  private actorSnapshots = 0;

  constructor(
    private readonly world: StagedGame,
    private readonly play: (input: Input) => TickOutput,
  ) {
    this.before = world.snapshot();
    // A rewind drops the effects of the start, which the first playing must then not have either.
    world.rewind(this.before);
  }

  get isFull(): boolean {
    return this.actorSnapshots > MAX_ACTOR_SNAPSHOTS;
  }

  step(input: Input): void {
    const { world, segments, ticks } = this;
    ticks.push(this.playTick(input));
    this.actorSnapshots += world.actors.length;
    if (ticks.length === SEGMENT_LENGTHS[(segments.length + Math.abs(world.seed)) % SEGMENT_LENGTHS.length]) this.endSegment();
  }

  /** Finds the earliest difference since the last call, and leaves the world where it was. */
  compare(): Nondeterminism | undefined {
    this.endSegment();
    let earliest: [Segment, ReplayedTick[]] | undefined;
    for (const segment of this.segments.reverse()) {
      for (const skew of SKEWS) {
        const { replayedTicks, matches } = this.replay(segment, skew);
        if (!matches) earliest = [segment, replayedTicks];
        if (!matches || replayedTicks.at(-1)?.read.length === 0) break;
      }
    }
    const nondeterminism = earliest && this.explain(...earliest);
    this.world.rewind(this.before);
    this.segments = [];
    this.actorSnapshots = 0;
    return nondeterminism;
  }

  private playTick(input: Input): PlayedTick {
    return { input, output: this.play(input), after: this.world.snapshot() };
  }

  private endSegment(): void {
    const { world, before, ticks } = this;
    if (ticks.length === 0) return;
    // This comes first, as it names any key of memory that JSON cannot hold.
    const hash = world.hash();
    const memories = new Map(world.actors.map(({ id, brain }) => [id, JSON.stringify(brain?.memory)]));
    this.segments.push({ before, ticks, hash, memories });
    this.before = ticks[ticks.length - 1].after;
    this.ticks = [];
  }

  private replay({ before, ticks, hash }: Segment, skew: ClockSkew): { replayedTicks: ReplayedTick[]; matches: boolean } {
    const replayedTicks: ReplayedTick[] = [];
    this.world.rewind(before);
    const outputMatches = withSkewedClocks(skew, (read) =>
      ticks.every(({ input, output }) => {
        const replayed = { ...this.playTick(input), read: [...read] };
        replayedTicks.push(replayed);
        return output.length + replayed.output.length === 0 || isSame(output, replayed.output);
      }),
    );
    return { replayedTicks, matches: outputMatches && this.world.hash() === hash };
  }

  /** This only rewinds, and runs no hook, since what was rare might not happen again. */
  private explain({ before, ticks, memories }: Segment, replayedTicks: readonly ReplayedTick[]): Nondeterminism {
    const { world } = this;
    const resultOf = ({ after, output }: PlayedTick) => {
      world.rewind(after);
      return { state: world.staging.savedState(), output };
    };
    for (const [i, replayed] of replayedTicks.entries()) {
      const [first, second] = [resultOf(ticks[i]), resultOf(replayed)];
      world.rewind(ticks[i - 1]?.after ?? before);
      const found = findDifference(
        first,
        second,
        world.actors.map(({ id }) => id),
      );
      const states = world.actor(found?.actor?.id ?? 0)?.brain?.states ?? [];
      if (found) return { ...found, tick: world.tick + 1, read: replayed.read, states };
    }
    world.rewind(ticks[ticks.length - 1].after);
    const actor = world.actors.find(({ id, brain }) => JSON.stringify(brain?.memory) !== memories.get(id));
    const what = 'a list or an object in memory was changed in place';
    return { actor, what, tick: world.tick, read: [], states: actor?.brain?.states ?? [] };
  }
}
