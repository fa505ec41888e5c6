// Finds when circles and rotated boxes meet, while they move and turn through one tick. Two upright boxes have a quicker
// test, in sweep.ts.
import { cos, hypot, sin } from '../core/index.js';
import type { Point } from './level.js';
import { NEVER } from './sweep.js';

/** A circle or a box. Its `x` and `y` are its pivot, which is the point that it turns about. */
export interface HitShape extends Point {
  /** In radians, clockwise on screen. */
  readonly angle: number;
  /** How far its middle is from its pivot, along its angle. A beam is a box whose pivot is at one end. */
  readonly ahead: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  /** A circle has a radius, and no width or height. A box has a radius of 0. */
  readonly radius: number;
}

/** The move that has brought a shape to where it is, in this tick. */
export interface ShapeMove {
  readonly dx: number;
  readonly dy: number;
  /** In radians, about its pivot. */
  readonly turn: number;
  /** The pivot may also have gone round a centre by some radians. `x` and `y` are the pivot's offset from that centre now. */
  readonly orbit?: Point & { readonly turn: number };
}

export const NO_SHAPE_MOVE: ShapeMove = { dx: 0, dy: 0, turn: 0 };

/** In tiles. A sweep can miss only a graze that is shallower than this. The smallest shape is 0.01 across. */
export const SWEEP_TOLERANCE = 1 / 256;
/** Shapes that touch, give or take rounding, do not overlap. */
const SKIN = 1e-9;

export function circleShape(x: number, y: number, radius: number): HitShape {
  return { x, y, angle: 0, ahead: 0, halfWidth: 0, halfHeight: 0, radius };
}

export function boxShape(x: number, y: number, width: number, height: number, angle = 0): HitShape {
  return { x, y, angle, ahead: 0, halfWidth: width / 2, halfHeight: height / 2, radius: 0 };
}

export function beamShape(x: number, y: number, length: number, width: number, angle: number): HitShape {
  return { x, y, angle, ahead: length / 2, halfWidth: length / 2, halfHeight: width / 2, radius: 0 };
}

/** A vector of length 1 that points along an angle. */
export function directionOfAngle(angle: number): Point {
  return angle === 0 ? { x: 1, y: 0 } : { x: cos(angle), y: sin(angle) };
}

/** How far a shape reaches from its pivot. */
export function reachOfShape({ ahead, halfWidth, halfHeight, radius }: HitShape): number {
  return hypot(ahead + halfWidth, halfHeight) + radius;
}

/** Where a shape was at a time from 0 to 1 in its move. */
export function shapeAtTime(shape: HitShape, { dx, dy, turn, orbit }: ShapeMove, time: number): HitShape {
  if (time === 1) return shape;
  const back = 1 - time;
  const { angle, ahead, halfWidth, halfHeight, radius } = shape;
  let x = shape.x - dx * back;
  let y = shape.y - dy * back;
  if (orbit) {
    const along = directionOfAngle(-orbit.turn * back);
    x += orbit.x * along.x - orbit.y * along.y - orbit.x;
    y += orbit.x * along.y + orbit.y * along.x - orbit.y;
  }
  return { x, y, angle: angle - turn * back, ahead, halfWidth, halfHeight, radius };
}

function lengthOfOrbit({ orbit }: ShapeMove): number {
  return orbit ? hypot(orbit.x, orbit.y) * Math.abs(orbit.turn) : 0;
}

export function shapesOverlap(a: HitShape, b: HitShape): boolean {
  return gapBetweenShapes(a, b) < -SKIN;
}

/**
 * Returns the first time in a tick, from 0 to 1, at which two shapes overlap, or `NEVER`. It steps through the tick, each
 * time by as long as the shapes would need to close the gap between them, so nothing is passed over at any speed.
 *
 * @param counts Says whether an overlap at some time counts. If it does not, the search goes on.
 */
export function firstTouch(
  a: HitShape,
  moveOfA: ShapeMove,
  b: HitShape,
  moveOfB: ShapeMove,
  counts?: (time: number) => boolean,
): number {
  const travel =
    hypot(moveOfA.dx - moveOfB.dx, moveOfA.dy - moveOfB.dy) + lengthOfOrbit(moveOfA) + lengthOfOrbit(moveOfB);
  const apart = hypot(a.x - b.x, a.y - b.y);
  const reachOfA = reachOfShape(a);
  const reachOfB = reachOfShape(b);
  // This is also true if a position is not a number, for which the search below would never end.
  if (!(apart <= reachOfA + reachOfB + travel)) return NEVER;
  // Only the stretch of a long beam that comes near the other shape matters, and that stretch moves slower than the tip.
  const topSpeed =
    travel +
    Math.abs(moveOfA.turn) * Math.min(reachOfA, apart + travel + reachOfB) +
    Math.abs(moveOfB.turn) * Math.min(reachOfB, apart + travel + reachOfA);

  for (let time = topSpeed === 0 ? 1 : 0; ; ) {
    const gap = gapBetweenShapes(shapeAtTime(a, moveOfA, time), shapeAtTime(b, moveOfB, time));
    if (gap < -SKIN && (counts?.(time) ?? true)) return topSpeed === 0 ? 0 : time;
    if (time === 1 || gap > topSpeed * (1 - time)) return NEVER;
    time = Math.min(time + (Math.max(gap, 0) + SWEEP_TOLERANCE) / topSpeed, 1);
  }
}

/** The gap is negative if the shapes overlap. Between two boxes it can be less than the true distance, but never more. */
export function gapBetweenShapes(a: HitShape, b: HitShape): number {
  const alongA = directionOfAngle(a.angle);
  const alongB = directionOfAngle(b.angle);
  const x = b.x + alongB.x * b.ahead - (a.x + alongA.x * a.ahead);
  const y = b.y + alongB.y * b.ahead - (a.y + alongA.y * a.ahead);
  if (b.radius > 0) return distanceFromBox(a, alongA, x, y) - a.radius - b.radius;
  if (a.radius > 0) return distanceFromBox(b, alongB, x, y) - a.radius;
  const parallel = Math.abs(alongA.x * alongB.x + alongA.y * alongB.y);
  const crosswise = Math.abs(alongA.x * alongB.y - alongA.y * alongB.x);
  const gapOnAxesOf = (box: HitShape, along: Point, other: HitShape): number =>
    Math.max(
      Math.abs(x * along.x + y * along.y) - box.halfWidth - other.halfWidth * parallel - other.halfHeight * crosswise,
      Math.abs(y * along.x - x * along.y) - box.halfHeight - other.halfWidth * crosswise - other.halfHeight * parallel,
    );
  return Math.max(gapOnAxesOf(a, alongA, b), gapOnAxesOf(b, alongB, a));
}

/** The distance from a box to a point that is (x, y) from the box's middle. It is 0 for a point inside. */
function distanceFromBox({ halfWidth, halfHeight }: HitShape, along: Point, x: number, y: number): number {
  const pastEnd = Math.abs(x * along.x + y * along.y) - halfWidth;
  const pastSide = Math.abs(y * along.x - x * along.y) - halfHeight;
  return hypot(Math.max(pastEnd, 0), Math.max(pastSide, 0));
}
