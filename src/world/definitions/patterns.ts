// Turns the plain data of bullet patterns into the form that a world fires, and refuses a pattern that is too large.
import {
  cos,
  type ErrorKind,
  inDefinition,
  listOf,
  mapValues,
  type Overrides,
  refuse,
  sin,
  toFlicks,
  toSeconds,
} from '../../core/index.js';
import { MAX_BULLETS } from '../constants.js';
import type { Bullet, BulletCurve, Pattern } from '../pattern-types.js';
import { BulletPath, lastUseOf } from './bullet-path.js';
import { MAX_PATTERN_BULLETS, MAX_PATTERN_SECONDS, PatternReader } from './pattern-data.js';
import type { DeclareStat, Read } from './stat-readers.js';

/** How far `speedStep` and `speedJitter` may take a bullet's speed, as a factor. */
export const SPEED_FACTORS = { min: 0.001, max: 1000 } as const;
const DEFAULT_RADIUS = 0.15;
const DEFAULT_LIFETIME = 20;

/** A bullet with its defaults filled in. Times are in flicks. */
export class BulletSpec {
  readonly style: string;
  readonly radius: number;
  readonly lifetime: number;
  readonly passesWalls: boolean;
  readonly homing: BulletCurve<number>;
  /** The age until which it turns toward its target. */
  readonly homingFor: number;
  readonly path: BulletPath;
  private reflection: BulletSpec | undefined = undefined;

  constructor(
    readonly data: Bullet<number>,
    readonly split: PatternSpec | undefined,
  ) {
    const { style = 'bullet', radius = DEFAULT_RADIUS, lifetime = DEFAULT_LIFETIME, turn = 0, homing = 0 } = data;
    this.style = style;
    this.radius = radius;
    this.lifetime = toFlicks(lifetime);
    this.passesWalls = data.walls === 'pass';
    this.homing = homing;
    this.homingFor = Math.min(toFlicks(lastUseOf(homing)), this.lifetime);
    this.path = new BulletPath(data.speed, turn, lastUseOf(homing), this.lifetime);
  }

  /** The bullet that this one becomes when it is reflected. That flies straight at this one's top speed, and does not split. */
  get reflected(): BulletSpec {
    const { turn: _turn, homing: _homing, split: _split, lifetime: _lifetime, ...kept } = this.data;
    this.reflection ??= new BulletSpec({ ...kept, speed: this.path.topSpeed }, undefined);
    return this.reflection;
  }
}

/** A pattern with its defaults filled in. Times are in flicks. */
export class PatternSpec {
  readonly delay: number;
  readonly repeat: number;
  readonly every: number;
  readonly count: number;
  /** How many bullets it fires in all, with those that come of splits. */
  readonly total: number;
  /** The most bullets that one of its repeats, or one split of those, fires at once. */
  readonly largestVolley: number;
  /** The time until its shooter has fired the last bullet, and until the last bullet's lifetime ends. */
  readonly firesFor: number;
  readonly lastsFor: number;
  /** The least and the greatest factor by which it changes a bullet's speed. */
  readonly slowest: number;
  readonly fastest: number;
  private cachedCopies: Float64Array | undefined = undefined;

  constructor(
    readonly data: Pattern<number>,
    readonly bullet: BulletSpec | undefined,
    readonly children: readonly PatternSpec[],
  ) {
    const { delay = 0, repeat = 1, every = 0, count = 1, speedStep = 0, speedJitter = 0 } = data;
    this.delay = toFlicks(delay);
    this.repeat = repeat;
    this.every = toFlicks(every);
    this.count = count;
    const inner = bullet?.split ? [bullet.split] : children;
    const most = (parts: readonly PatternSpec[], key: keyof PatternSpec, least: number): number =>
      Math.max(least, ...parts.map((part) => part[key] as number));
    const lastRepeat = this.delay + (repeat - 1) * this.every;
    const lastFactor = 1 + speedStep * (repeat - 1);
    this.total = repeat * count * inner.reduce((sum, { total }) => sum + total, bullet ? 1 : 0);
    this.largestVolley = count * most(inner, 'largestVolley', 1);
    this.firesFor = lastRepeat + most(children, 'firesFor', 0);
    this.lastsFor = lastRepeat + (bullet?.lifetime ?? 0) + most(inner, 'lastsFor', 0);
    this.slowest = Math.min(lastFactor, 1) * (1 - speedJitter) * Math.min(1, ...children.map((each) => each.slowest));
    this.fastest = Math.max(lastFactor, 1) * (1 + speedJitter) * most(children, 'fastest', 1);
  }

  /** For each copy: the cosine and the sine of its angle, and how far to the right it is in a wall. */
  get copies(): Float64Array {
    if (this.cachedCopies) return this.cachedCopies;
    const { count } = this;
    const { arc, width } = this.data;
    const isRing = arc === undefined && width === undefined;
    this.cachedCopies = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) {
      const fromMiddle = count === 1 ? 0 : i / (count - 1) - 0.5;
      const angle = isRing ? (2 * Math.PI * i) / count : (arc ?? 0) * fromMiddle;
      this.cachedCopies.set([angle === 0 ? 1 : cos(angle), sin(angle), (width ?? 0) * fromMiddle], 3 * i);
    }
    return this.cachedCopies;
  }
}

/** Throws an error of the given kind if the pattern, or one inside it, is beyond a limit. */
export function compilePattern(data: Pattern<number>, kind: ErrorKind, place: string): PatternSpec {
  const children = listOf(data.fire).map((child, i) =>
    compilePattern(child, kind, Array.isArray(data.fire) ? `${place}.fire.${i}` : `${place}.fire`),
  );
  const spec = new PatternSpec(data, data.bullet && compileBullet(data.bullet, kind, `${place}.bullet`), children);
  const problem = problemWith(spec);
  return problem ? refuse(kind, place, problem) : spec;
}

export function compileBullet(data: Bullet<number>, kind: ErrorKind, place: string): BulletSpec {
  for (const key of ['speed', 'turn', 'homing'] as const) {
    const curve = data[key];
    if (typeof curve === 'object' && curve.some(([seconds], i) => i > 0 && seconds < curve[i - 1][0]))
      refuse(kind, `${place}.${key}`, 'its points must be in order of time.');
  }
  return new BulletSpec(data, data.split && compilePattern(data.split, kind, `${place}.split`));
}

function problemWith({ total, largestVolley, firesFor, slowest, fastest }: PatternSpec): string | undefined {
  if (largestVolley > MAX_BULLETS)
    return `it fires ${largestVolley} bullets at once, and a world holds at most ${MAX_BULLETS}. Lower a "count".`;
  if (total > MAX_PATTERN_BULLETS)
    return `it fires ${total} bullets in all, and the limit is ${MAX_PATTERN_BULLETS}. Lower a "count" or a "repeat".`;
  if (toSeconds(firesFor) > MAX_PATTERN_SECONDS)
    return `it fires for ${Math.round(toSeconds(firesFor))} seconds, and the limit is ${MAX_PATTERN_SECONDS}.`;
  if (slowest < SPEED_FACTORS.min)
    return 'its "speedStep" leaves the last bullets with no speed. Bring that nearer to 0, or lower the "repeat".';
  if (fastest > SPEED_FACTORS.max)
    return `its "speedStep" makes the last bullets more than ${SPEED_FACTORS.max} times as fast as the first.`;
  return undefined;
}

/** Makes a tunable of each number in a kind's patterns. Returns a function that reads the patterns under any overrides. */
export function declarePatterns(
  config: unknown,
  owner: string,
  stat: DeclareStat,
): Read<Readonly<Record<string, PatternSpec>>> {
  const place = `${owner} › patterns`;
  const declared = mapValues(inDefinition.record(config ?? {}, place), (source, name) =>
    new PatternReader(inDefinition, `${owner} › `, stat).pattern(source, `patterns.${inDefinition.name(name, place)}`),
  );
  return (overrides) => {
    const kind = Object.keys(overrides).length === 0 ? 'definition' : 'tuning';
    return mapValues(declared, (pattern, name) =>
      compilePattern(withValues(pattern, overrides) as Pattern<number>, kind, `${place}.${name}`),
    );
  };
}

/** A frozen copy of a declared pattern, with the value of each tunable in place of the function that reads it. */
function withValues(part: unknown, overrides: Overrides): unknown {
  if (typeof part === 'function') return part(overrides);
  if (typeof part !== 'object') return part;
  const read = (member: unknown): unknown => withValues(member, overrides);
  return Object.freeze(Array.isArray(part) ? part.map(read) : mapValues(part as Record<string, unknown>, read));
}
