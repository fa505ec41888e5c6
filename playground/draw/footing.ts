// Sets a drawing down on a slope. A body is an upright box, which rests on one corner there and would seem to hover.
import type { Level } from 'foekit/level';
import type { ActorView, Rect } from 'foekit/world';
import { easing } from './maths.js';
import { floorBelow } from './tiles.js';

const EASING_RATE = 22;
/** Rounding can put a floor of 45 degrees this much further down than the body is wide. */
const SLACK = 0.05;

/** How far an actor's drawing is lowered, in tiles, and how far it is turned clockwise, in radians. */
export class Footing {
  drop = 0;
  tilt = 0;
  private hasBegun = false;

  update(actor: ActorView, level: Level, platforms: readonly Rect[], dt: number): void {
    const { drop, tilt } = footingOf(actor, level, platforms);
    const share = this.hasBegun ? easing(EASING_RATE, dt) : 1;
    this.hasBegun = true;
    this.drop += (drop - this.drop) * share;
    this.tilt += (tilt - this.tilt) * share;
  }
}

/** A body that is wider than it is tall lies along a slope. Any other stays upright. */
function footingOf(
  { x, y, width, height, onFloor }: ActorView,
  level: Level,
  platforms: readonly Rect[],
): { drop: number; tilt: number } {
  const [left, middle, right] = [-0.49, 0, 0.49].map((share) =>
    onFloor ? floorBelow(level, platforms, { x: x + share * width, y: y - SLACK }, width + 2 * SLACK) : undefined,
  );
  // Without a slope beneath it, a body whose middle is over a lower floor is standing on a ledge.
  if (!middle || !(left?.slope || middle.slope || right?.slope) || middle.y - y > width / 2 + SLACK)
    return { drop: 0, tilt: 0 };
  const slope = left && right ? (right.y - left.y) / width : middle.slope;
  return { drop: middle.y - y, tilt: width > height ? Math.atan(slope) : 0 };
}
