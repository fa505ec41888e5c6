// Checks the plain data of a bullet pattern, whether it comes from a kind or from a save.
import { type Expect, type NumberLimits, type RawConfig, refuse } from '../../core/index.js';
import { MAX_BULLETS, SPEED_LIMITS } from '../constants.js';
import type { Bullet, BulletCurve, Pattern } from '../pattern-types.js';
import { AMOUNT, OFFSET } from './stat-readers.js';

export const MAX_PATTERN_SECONDS = 3600;
export const MAX_PATTERN_BULLETS = 1_000_000;
const MAX_LIFETIME = 120;
const MAX_DEPTH = 16;
const MAX_PARTS = 1000;
const MAX_CURVE_POINTS = 64;

const FULL_TURN = 2 * Math.PI;
const ANGLE = { min: -FULL_TURN, max: FULL_TURN } as const;
const SECONDS = { min: 0, max: MAX_PATTERN_SECONDS } as const;

const PATTERN_NUMBERS: Readonly<Record<string, NumberLimits>> = {
  delay: SECONDS,
  repeat: { min: 1, max: MAX_PATTERN_BULLETS, integer: true },
  every: SECONDS,
  angle: ANGLE,
  spin: ANGLE,
  speedStep: { min: -1, max: 100 },
  count: { min: 1, max: MAX_BULLETS, integer: true },
  arc: { min: 0, max: FULL_TURN },
  width: { min: 0, max: 1000 },
  x: OFFSET,
  y: OFFSET,
  jitter: { min: 0, max: Math.PI },
  speedJitter: { min: 0, max: 0.9 },
};
const BULLET_NUMBERS: Readonly<Record<string, NumberLimits>> = {
  radius: { min: 0.01, max: 100 },
  damage: AMOUNT,
  force: OFFSET,
  poise: AMOUNT,
  lifetime: { min: 0.01, max: MAX_LIFETIME },
};
const BULLET_CURVES: Readonly<Record<string, NumberLimits>> = {
  speed: SPEED_LIMITS,
  turn: { min: -60, max: 60 },
  homing: { min: 0, max: 1000 },
};
const PATTERN_KEYS = [...Object.keys(PATTERN_NUMBERS), 'aim', 'bullet', 'fire'];
const BULLET_KEYS = [...Object.keys({ ...BULLET_CURVES, ...BULLET_NUMBERS }), 'style', 'split', 'walls', 'tags'];
const AIMS = ['target', 'up', 'down', 'left', 'right'] as const;
const ANGLE_KEYS = ['angle', 'spin', 'arc', 'jitter'];

/** Checks one number of a pattern, and returns what stands for it in the copy. `path` is its dotted name. */
type ReadNumber<Value> = (path: string, given: unknown, limits: NumberLimits) => Value;

/** Makes frozen copies of patterns and bullets. The place of an error is `prefix`, followed by a dotted path. */
export class PatternReader<Value> {
  private parts = 0;
  /** The patterns that the one being read is inside. */
  private readonly outer: unknown[] = [];

  constructor(
    private readonly expect: Expect,
    private readonly prefix: string,
    private readonly readNumber: ReadNumber<Value>,
  ) {}

  pattern(source: unknown, path: string): Pattern<Value> {
    const { expect, outer } = this;
    const given = expect.record(source, this.prefix + path, PATTERN_KEYS);
    if (outer.includes(source))
      this.fail(path, 'this pattern is inside itself, so it would multiply without end. Write out each generation.');
    if (outer.length === MAX_DEPTH) this.fail(path, `patterns can be nested at most ${MAX_DEPTH} deep.`);
    if (++this.parts > MAX_PARTS) this.fail(path, `a pattern can be made of at most ${MAX_PARTS} patterns.`);
    if ((given.bullet === undefined) === (given.fire === undefined))
      this.fail(path, 'give it either a "bullet", or further patterns to "fire".');
    if (given.repeat === Infinity)
      this.fail(`${path}.repeat`, 'a pattern must end. To keep firing, fire it again from the brain.');
    for (const key of ANGLE_KEYS)
      if (typeof given[key] === 'number' && Math.abs(given[key]) > FULL_TURN)
        this.fail(
          `${path}.${key}`,
          `${given[key]} is more than a full turn. Angles are in radians, and not in degrees.`,
        );

    const copy = this.numbers(given, path, PATTERN_NUMBERS);
    if (given.aim !== undefined) copy.aim = expect.oneOf(given.aim, `${this.prefix + path}.aim`, AIMS);
    outer.push(source);
    if (given.bullet !== undefined) copy.bullet = this.bullet(given.bullet, `${path}.bullet`);
    else if (!Array.isArray(given.fire)) copy.fire = this.pattern(given.fire, `${path}.fire`);
    else if (given.fire.length === 0) expect.wrong(given.fire, `${this.prefix + path}.fire`, 'at least one pattern');
    else copy.fire = Object.freeze(Array.from(given.fire, (each, i) => this.pattern(each, `${path}.fire.${i}`)));
    outer.pop();
    return Object.freeze(copy);
  }

  bullet(source: unknown, path: string): Bullet<Value> {
    const { expect } = this;
    const place = this.prefix + path;
    const given = expect.record(source, place, BULLET_KEYS);
    const copy = this.numbers(given, path, BULLET_NUMBERS);
    for (const [key, limits] of Object.entries(BULLET_CURVES))
      if (key === 'speed' || given[key] !== undefined) copy[key] = this.curve(given[key], `${path}.${key}`, limits);
    if (given.style !== undefined) copy.style = expect.text(given.style, `${place}.style`);
    if (given.walls !== undefined) copy.walls = expect.oneOf(given.walls, `${place}.walls`, ['break', 'pass']);
    if (given.tags !== undefined) {
      const tags = Array.from(expect.list(given.tags, `${place}.tags`), (tag) => expect.text(tag, `${place}.tags`));
      copy.tags = Object.freeze(tags);
    }
    if (given.split !== undefined) {
      if (given.lifetime === undefined) this.fail(path, 'it splits when its "lifetime" ends, so give it one.');
      copy.split = this.pattern(given.split, `${path}.split`);
    }
    return Object.freeze(copy) as object as Bullet<Value>;
  }

  private numbers(given: RawConfig, path: string, table: typeof PATTERN_NUMBERS): Record<string, unknown> {
    const keys = Object.keys(table).filter((key) => given[key] !== undefined);
    return Object.fromEntries(keys.map((key) => [key, this.readNumber(`${path}.${key}`, given[key], table[key])]));
  }

  private curve(given: unknown, path: string, limits: NumberLimits): BulletCurve<Value> {
    if (!Array.isArray(given)) return this.readNumber(path, given, limits);
    const { expect, prefix } = this;
    if (expect.list(given, prefix + path, MAX_CURVE_POINTS).length === 0)
      expect.wrong(given, prefix + path, 'a number, or a list of [seconds, value] points');
    const points = Array.from(given, (point, i) => {
      if (!Array.isArray(point) || point.length !== 2)
        expect.wrong(point, `${prefix + path}.${i}`, 'a point of the form [seconds, value]');
      const seconds = this.readNumber(`${path}.${i}.seconds`, point[0], { min: 0, max: MAX_LIFETIME });
      return Object.freeze([seconds, this.readNumber(`${path}.${i}.value`, point[1], limits)] as const);
    });
    return Object.freeze(points);
  }

  private fail(path: string, problem: string): never {
    return refuse(this.expect.kind, this.prefix + path, problem);
  }
}
