// An emitter is a pattern that has begun, and still has bullets to fire. This file also works out where one repeat's
// copies start.
import { cos, hypot, RandomStream, sin } from '../../../core/index.js';
import type { Point } from '../../../level/index.js';
import type { PatternSpec } from '../../definitions/patterns.js';
import { type BulletSource, STRIDE } from './volley.js';

/** It never changes. Each repeat replaces it. */
export interface Emitter {
  readonly pattern: PatternSpec;
  readonly source: BulletSource;
  /**
   * The name by which its shooter fired it. Such an emitter runs on its shooter's time, and stops with its shooter. An
   * emitter that comes of a split, or of a dead shooter, has no name.
   */
  readonly name: string | undefined;
  /** Where it is. Without this, it follows its shooter. */
  readonly at: Point | undefined;
  /** The places and directions that it was given. Without them, it points where its shooter does. */
  readonly starts: Float64Array | undefined;
  /** How many repeats it has fired. */
  readonly fired: number;
  /** The time in flicks of its next repeat. */
  readonly due: number;
}

/** What an emitter needs to know of the world around it. */
export interface Aiming {
  /** Where the target of some bullets is, as seen from a point. It is undefined if they have none. */
  targetOf(source: BulletSource, x: number, y: number): Point | undefined;
  /** Draws a number from 0 up to 1 for a shooter. */
  draw(source: BulletSource): number;
}

const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
const TWO_TO_32 = 0x1_0000_0000;

/** A list with one start, at the origin. */
export function startAlong(x: number, y: number): Float64Array {
  const starts = new Float64Array(STRIDE);
  starts[2] = x;
  starts[3] = y;
  return starts;
}

/** Returns the starts of the copies that one repeat of a pattern makes of the starts that it is `given`. */
export function startsOfRepeat(
  { data, count, copies }: PatternSpec,
  repeat: number,
  given: Float64Array,
  origin: Point,
  source: BulletSource,
  aiming: Aiming,
): Float64Array {
  const { aim, angle = 0, spin = 0, speedStep = 0, x = 0, y = 0, jitter = 0, speedJitter = 0 } = data;
  const { mirror } = source;
  const turn = (angle + spin * repeat) * mirror;
  const turnX = turn === 0 ? 1 : cos(turn);
  const turnY = turn === 0 ? 0 : sin(turn);
  const spread = jitter > 0 || speedJitter > 0 ? new Spread(aiming.draw(source)) : undefined;
  const starts = new Float64Array(given.length * count);
  for (let from = 0, at = 0; from < given.length; from += STRIDE) {
    const scale = hypot(given[from + 2], given[from + 3]);
    let aimX = given[from + 2] / scale;
    let aimY = given[from + 3] / scale;
    if (aim === 'target') {
      const fromX = origin.x + given[from];
      const fromY = origin.y + given[from + 1];
      const target = aiming.targetOf(source, fromX, fromY);
      const distance = target ? hypot(target.x - fromX, target.y - fromY) : 0;
      if (target && distance > 1e-9) {
        aimX = (target.x - fromX) / distance;
        aimY = (target.y - fromY) / distance;
      }
    } else if (aim) [aimX, aimY] = DIRECTIONS[aim];
    const aheadX = aimX * turnX - aimY * turnY;
    const aheadY = aimX * turnY + aimY * turnX;

    for (let copy = 0; copy < copies.length; copy += 3, at += STRIDE) {
      let headingX = aheadX * copies[copy] - aheadY * copies[copy + 1] * mirror;
      let headingY = aheadX * copies[copy + 1] * mirror + aheadY * copies[copy];
      let speed = scale * (1 + speedStep * repeat);
      if (spread && jitter > 0) {
        const error = spread.next() * jitter;
        const [errorX, errorY] = [cos(error), sin(error)];
        [headingX, headingY] = [headingX * errorX - headingY * errorY, headingX * errorY + headingY * errorX];
      }
      if (spread && speedJitter > 0) speed *= 1 + spread.next() * speedJitter;
      const inWall = copies[copy + 2] * mirror;
      starts[at] = given[from] - aheadY * inWall + headingX * x - headingY * y * mirror;
      starts[at + 1] = given[from + 1] + aheadX * inWall + headingY * x + headingX * y * mirror;
      starts[at + 2] = headingX * speed;
      starts[at + 3] = headingY * speed;
    }
  }
  return starts;
}

/**
 * The random numbers of one repeat, from -1 up to 1. The first is the shooter's own draw, and the rest follow from it. So the
 * lab sees one draw for each repeat, and can try the ends of its range.
 */
class Spread {
  private fraction: number;
  private readonly stream: RandomStream;

  constructor(draw: number) {
    this.fraction = draw;
    this.stream = new RandomStream((draw * TWO_TO_32) | 0);
  }

  next(): number {
    const value = 2 * this.fraction - 1;
    this.fraction = (this.stream.branch() >>> 0) / TWO_TO_32;
    return value;
  }
}
