// The path of a bullet that starts at (0, 0) and heads to the right. All bullets of one sort follow this path, each moved,
// turned and scaled in its own way, so none of them has to be stepped.
import { cos, FLICKS_PER_SECOND, sin, toSeconds } from '../../core/index.js';
import { FLICKS_PER_TICK, TICKS_PER_SECOND } from '../constants.js';
import type { BulletCurve } from '../pattern-types.js';

/** The numbers that the table has for the start of each segment: the position, and the heading as a vector of length 1. */
const STRIDE = 4;

export function valueOnCurve(curve: BulletCurve<number>, seconds: number): number {
  if (typeof curve === 'number') return curve;
  let next = 0;
  while (next < curve.length && curve[next][0] <= seconds) next++;
  if (next === 0 || next === curve.length) return curve[Math.max(next - 1, 0)][1];
  const [from, to] = [curve[next - 1], curve[next]];
  return from[1] + ((to[1] - from[1]) * (seconds - from[0])) / (to[0] - from[0]);
}

/** The time after which a curve no longer changes. */
function lastChangeOf(curve: BulletCurve<number>): number {
  return typeof curve === 'number' ? 0 : curve[curve.length - 1][0];
}

/** The time after which a curve stays at 0. */
export function lastUseOf(curve: BulletCurve<number>): number {
  return valueOnCurve(curve, Infinity) === 0 ? lastChangeOf(curve) : Infinity;
}

/** A path is a straight segment for each tick in which the bullet may change its course, and then one straight line. */
export class BulletPath {
  /** The age in flicks at which the last straight line begins. */
  readonly straightFrom: number;
  readonly lastSpeed: number;
  readonly topSpeed: number;
  /** Whether the bullet never turns, and never flies backward. */
  readonly isOutward: boolean;

  // `locate` and `orient` leave their results here, to avoid allocating.
  x = 0.5;
  y = 0.5;
  headingX = 0.5;
  headingY = 0.5;

  private readonly segments: number;
  /** It is made when the first bullet is fired. */
  private table: Float64Array | undefined = undefined;

  constructor(
    readonly speed: BulletCurve<number>,
    private readonly turn: BulletCurve<number>,
    homingSeconds: number,
    lifetime: number,
  ) {
    const changesFor = Math.min(Math.max(lastChangeOf(speed), lastUseOf(turn), homingSeconds), toSeconds(lifetime));
    const speeds = typeof speed === 'number' ? [speed] : speed.map(([, value]) => value);
    this.segments = Math.ceil(changesFor * TICKS_PER_SECOND);
    this.straightFrom = this.segments * FLICKS_PER_TICK;
    this.lastSpeed = valueOnCurve(speed, toSeconds(this.straightFrom));
    this.topSpeed = Math.max(...speeds.map(Math.abs));
    this.isOutward = lastUseOf(turn) === 0 && Math.min(...speeds) >= 0;
  }

  /** Sets `x` and `y` to the position at an age in flicks. */
  locate(age: number): void {
    const table = this.table ?? this.makeTable();
    if (age >= this.straightFrom) {
      const at = this.segments * STRIDE;
      const distance = ((age - this.straightFrom) / FLICKS_PER_SECOND) * this.lastSpeed;
      this.x = table[at] + table[at + 2] * distance;
      this.y = table[at + 1] + table[at + 3] * distance;
      return;
    }
    const segment = Math.floor(age / FLICKS_PER_TICK);
    const share = age / FLICKS_PER_TICK - segment;
    const at = segment * STRIDE;
    this.x = table[at] + (table[at + STRIDE] - table[at]) * share;
    this.y = table[at + 1] + (table[at + STRIDE + 1] - table[at + 1]) * share;
  }

  /** Sets `headingX` and `headingY` to the heading at an age in flicks. A bullet that is at rest has a heading too. */
  orient(age: number): void {
    const table = this.table ?? this.makeTable();
    const at = Math.min(Math.floor(age / FLICKS_PER_TICK), this.segments) * STRIDE;
    this.headingX = table[at + 2];
    this.headingY = table[at + 3];
  }

  /** The age at which the straight stretch that a bullet is on at `age` ends. */
  endOfStretch(age: number): number {
    return age >= this.straightFrom ? Infinity : (Math.floor(age / FLICKS_PER_TICK) + 1) * FLICKS_PER_TICK;
  }

  private makeTable(): Float64Array {
    const table = new Float64Array((this.segments + 1) * STRIDE);
    let [x, y, angle] = [0, 0, 0];
    for (let segment = 0; segment <= this.segments; segment++) {
      table.set(angle === 0 ? [x, y, 1, 0] : [x, y, cos(angle), sin(angle)], segment * STRIDE);
      const middle = (segment + 0.5) / TICKS_PER_SECOND;
      const distance = valueOnCurve(this.speed, middle) / TICKS_PER_SECOND;
      const turn = valueOnCurve(this.turn, middle) / TICKS_PER_SECOND;
      const along = angle + turn / 2;
      x += along === 0 ? distance : cos(along) * distance;
      y += sin(along) * distance;
      angle += turn;
    }
    this.table = table;
    return table;
  }
}
