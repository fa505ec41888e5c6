// The `outside-state` rule for a world. It finds state that a rewind does not restore, and code that reads a clock or
// `Math.random`, by playing each tick twice and comparing the results.
import type { Snapshot } from '../../brain/index.js';
import { isRecord, RandomStream, show } from '../../core/index.js';
import type { Effect, GameTraceEntry, Input, SavedActor, SavedState, StagedGame } from '../../game/internal.js';

/** A tick that did not come out the same twice. */
export interface Nondeterminism extends Difference {
  readonly tick: number;
  /** The names of the clocks and random functions that had been called by then. */
  readonly read: readonly string[];
  /** The active states of the actor that caused the difference. */
  readonly states: readonly string[];
}

interface PlayedTick {
  readonly input: Input;
  readonly output: TickOutput;
  readonly after: Snapshot;
}

/** Some consecutive ticks, and the state at their end. */
interface Segment {
  readonly before: Snapshot;
  readonly ticks: readonly PlayedTick[];
  readonly hash: string;
  /**
   * Each actor's memory as text. Snapshots share the lists in memory, so only this copy reveals a list that was changed
   * in place.
   */
  readonly memories: ReadonlyMap<number, string>;
}

type ReplayedTick = PlayedTick & { readonly read: readonly string[] };

/** In ticks. The lengths vary, so that an enemy's rhythm cannot line up with them. */
const SEGMENT_LENGTHS = [1, 7, 29, 2, 13, 61, 3, 19, 5, 43, 11];
/** The segments are compared and dropped once their snapshots hold this many actors in all. */
const MAX_ACTOR_SNAPSHOTS = 60_000;

/**
 * Steps a world, and later plays every segment again to find state that is kept outside the world. It replays from the
 * last segment to the first, so any variable that a rewind missed holds a value from the future, whether it is a
 * counter or a flag.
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
    // A rewind drops the effects of the start, so rewinding now keeps them out of the first playing too.
    world.rewind(this.before);
  }

  get isFull(): boolean {
    return this.actorSnapshots > MAX_ACTOR_SNAPSHOTS;
  }

  step(input: Input): void {
    const { world, segments, ticks } = this;
    ticks.push(this.playTick(input));
    this.actorSnapshots += world.actors.length;
    if (ticks.length === SEGMENT_LENGTHS[(segments.length + Math.abs(world.seed)) % SEGMENT_LENGTHS.length])
      this.endSegment();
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
    // The hash is taken first, because its error names any key of memory that JSON cannot hold.
    const hash = world.hash();
    const memories = new Map(world.actors.map(({ id, brain }) => [id, JSON.stringify(brain?.memory)]));
    this.segments.push({ before, ticks, hash, memories });
    this.before = ticks[ticks.length - 1].after;
    this.ticks = [];
  }

  private replay(
    { before, ticks, hash }: Segment,
    skew: ClockSkew,
  ): { replayedTicks: ReplayedTick[]; matches: boolean } {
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

  /**
   * Finds the tick and the actor that differed. It only rewinds and runs no hook, because a rare difference might not
   * happen again.
   */
  private explain({ before, ticks, memories }: Segment, replayedTicks: readonly ReplayedTick[]): Nondeterminism {
    const { world } = this;
    const resultOf = ({ after, output }: PlayedTick) => {
      world.rewind(after);
      return { state: world.staging.savedState(), output };
    };
    for (const [i, replayed] of replayedTicks.entries()) {
      const [first, second] = [resultOf(ticks[i]), resultOf(replayed)];
      world.rewind(ticks[i - 1]?.after ?? before);
      const present = world.actors.map(({ id }) => id);
      const found = findDifference(first, second, present);
      const states = world.actor(found?.actor?.id ?? 0)?.brain?.states ?? [];
      if (found) return { ...found, tick: world.tick + 1, read: replayed.read, states };
    }
    world.rewind(ticks[ticks.length - 1].after);
    const actor = world.actors.find(({ id, brain }) => JSON.stringify(brain?.memory) !== memories.get(id));
    const what = 'a list or an object in memory was changed in place';
    return { actor, what, tick: world.tick, read: [], states: actor?.brain?.states ?? [] };
  }
}

/** What a tick produced: its trace entries, and then its effects. */
export type TickOutput = readonly (GameTraceEntry | Effect)[];

/** The result of playing a tick once. */
interface TickResult {
  readonly state: SavedState;
  readonly output: TickOutput;
}

/** What came out differently, and which actor caused it. With no actor, the scene's own code did. */
interface Difference {
  readonly actor?: { readonly id: number; readonly kind: string };
  readonly what: string;
}

const HERO_ID = 1;

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * Compares two results of a tick that began from the same state. `present` has the ids of the actors that existed
 * before the tick.
 */
export function findDifference(
  first: TickResult,
  second: TickResult,
  present: readonly number[],
): Difference | undefined {
  const [a, b] = [first.state, second.state];
  const inMemory = differenceIn(a.memory, b.memory, ['memory']);
  if (inMemory) return { what: inMemory };

  const allActors = [...a.actors, ...b.actors];
  const withId = (id: number, actors: readonly SavedActor[] = allActors): SavedActor | undefined =>
    actors.find((actor) => actor.id === id);
  const at = [...first.output, undefined].findIndex((each, i) => !isSame(each, second.output[i]));
  const differing = at < 0 ? [] : [first.output[at], second.output[at]];
  const inOutput = `first ${outputText(differing[0])}, then ${outputText(differing[1])}`;
  const hit = differing.find((each) => each && 'attacker' in each);
  if (hit && 'attacker' in hit) return { actor: withId(hit.attacker), what: inOutput };

  // Brains tick in order of id, so the first actor that differs was not affected by another. The hero is seldom the
  // cause, so he is last.
  const ids = [...new Set(allActors.map(({ id }) => id))].sort(
    (x, y) => Number(x === HERO_ID) - Number(y === HERO_ID) || x - y,
  );
  for (const id of ids) {
    const [one, other] = [withId(id, a.actors), withId(id, b.actors)];
    if (isSame(one, other)) continue;
    const actor = withId(id) as SavedActor;
    const what = (one && other && differenceIn(one, other, [])) || 'it was there only once';
    if (present.includes(id)) return { actor, what: differing.some((each) => each?.actor === id) ? inOutput : what };
    return { actor: withId(actor.shooter), what: `a new ${actor.kind}: ${what}` };
  }
  const output = differing[0] ?? differing[1];
  if (output) return { actor: withId(output.actor), what: inOutput };
  const elsewhere = differenceIn(a, b, []);
  return elsewhere === undefined ? undefined : { what: elsewhere };
}

function outputText(output: TickOutput[number] | undefined): string {
  if (!output) return 'nothing';
  if ('type' in output)
    return `the ${output.type} ${show(output.name)}${output.pitch ? ` at pitch ${output.pitch}` : ''}`;
  if (output.event === 'hit') return `a hit of ${output.damage} by ${show(output.name)}`;
  return `${output.event === 'transition' ? 'a route to' : output.event} ${show(output.name)}`;
}

/** Such as `memory.shots was 3, then 4`. */
function differenceIn(a: unknown, b: unknown, path: readonly string[]): string | undefined {
  if (isSame(a, b)) return undefined;
  if (!((isRecord(a) && isRecord(b)) || (Array.isArray(a) && Array.isArray(b))))
    return `${path.join('.')} was ${show(a ?? null)}, then ${show(b ?? null)}`;
  const [one, other] = [a, b] as Record<string, unknown>[];
  for (const key of Object.keys({ ...one, ...other })) {
    const difference = differenceIn(one[key], other[key], key === 'brain' ? path : [...path, key]);
    if (difference) return difference;
  }
  return undefined;
}

/** What the clocks and `Math.random` return while a segment is played again. */
interface ClockSkew {
  readonly random: number;
  /** How many milliseconds the clocks are off by. */
  readonly offset: number;
  /** How many more milliseconds the clocks gain each time that one is read. */
  readonly gain: number;
}

const DAY_MS = 86_400_000;

/** Two opposite extremes, so that code that depends on a rare draw or a long delay behaves differently at once. */
export const SKEWS: readonly ClockSkew[] = [
  { random: 0, offset: 400.3 * DAY_MS, gain: 4_033_337 },
  { random: 1 - Number.EPSILON, offset: -200.6 * DAY_MS, gain: 7 },
];

/**
 * After this many equal draws, `Math.random` varies again, so that a loop that draws until it gets some value will end.
 */
const MAX_EQUAL_DRAWS = 64;

/**
 * Runs `work` with skewed clocks and a skewed `Math.random`, and restores the real ones before it returns, so that no
 * other code sees them. `work` is given the names of those that have been called so far.
 */
export function withSkewedClocks<T>({ random, offset, gain }: ClockSkew, work: (read: ReadonlySet<string>) => T): T {
  const { Date: RealDate, performance: stopwatch } = globalThis;
  const read = new Set<string>();
  const stream = new RandomStream(1);
  let draws = 0;
  let lead = Math.round(offset);
  const clock = (name: string, real: () => number) => (): number => {
    read.add(name);
    lead += gain;
    return real() + lead;
  };
  const draw = (): number => {
    read.add('Math.random');
    return draws++ % (2 * MAX_EQUAL_DRAWS) < MAX_EQUAL_DRAWS ? random : stream.next();
  };
  const now = clock('new Date', RealDate.now);
  const SkewedDate = new Proxy(RealDate, {
    construct: (target, given, as) => Reflect.construct(target, given.length > 0 ? given : [now()], as),
  });

  const undo = [
    replace(Math, 'random', draw),
    replace(RealDate, 'now', clock('Date.now', RealDate.now)),
    replace(globalThis, 'Date', SkewedDate),
    replace(stopwatch, 'now', clock('performance.now', stopwatch.now.bind(stopwatch))),
  ];
  try {
    return work(read);
  } finally {
    for (const restore of undo) restore();
  }
}

/**
 * Replaces a property, and returns a function that restores it. On a frozen object it does nothing, and ticks are
 * compared without that skew.
 */
function replace(owner: object, key: string, value: unknown): () => void {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () => (before ? Reflect.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key));
}
