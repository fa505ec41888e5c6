import { RandomStream } from '../../../core/index.js';

/** How the clocks and `Math.random` answer while a stretch is played again. */
export interface ClockSkew {
  readonly random: number;
  /** Milliseconds that the clocks are off by, and that they gain at each reading. */
  readonly offset: number;
  readonly gain: number;
}

const DAY_MS = 86_400_000;

/** The two ends of what could happen, so that a rare draw and a slow clock make a difference at once. */
export const SKEWS: readonly ClockSkew[] = [
  { random: 0, offset: 400.3 * DAY_MS, gain: 4_033_337 },
  { random: 1 - Number.EPSILON, offset: -200.6 * DAY_MS, gain: 7 },
];

/** After this many, draws vary again, so that a loop that draws until it likes the answer comes to an end. */
const MAX_EQUAL_DRAWS = 64;

/**
 * Runs `work` with skewed clocks and `Math.random`, and puts the real ones back before it returns, so that no other code
 * meets them. `work` is given the names of those that have been read so far.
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

/** Where the owner is frozen this does nothing, and the plain comparison is left. */
function replace(owner: object, key: string, value: unknown): () => void {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () => (before ? Reflect.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key));
}
