// Finds when two upright boxes meet, while each moves in a straight line through one tick.

import { SKIN } from './rectangles.js';

/** The time of a meeting that does not happen. */
export const NEVER = Infinity;

/** In tiles. A move that is shorter than this, and shorter than the boxes, cannot take one box through another. */
const MIN_SWEPT_MOVE = 0.25;

/**
 * Returns the first time in a tick, from 0 to 1, at which two boxes overlap, or `NEVER`.
 *
 * @param apartX How far the first box's middle is from the second's, at the end of the tick.
 * @param dx How far the first box has moved in the tick, less how far the second has.
 * @param reachX Half of the sum of the boxes' widths.
 * @param from Only the times from this one until `until` count.
 */
export function firstOverlap(
  apartX: number,
  apartY: number,
  dx: number,
  dy: number,
  reachX: number,
  reachY: number,
  from = 0,
  until = 1,
): number {
  const enters = Math.max(from, crossingTime(apartX, dx, reachX, -1), crossingTime(apartY, dy, reachY, -1));
  const leaves = Math.min(until, crossingTime(apartX, dx, reachX, 1), crossingTime(apartY, dy, reachY, 1));
  return enters < leaves ? enters : NEVER;
}

/**
 * Returns when a hitbox or a creature's body touches a victim. That is 1 if they overlap at the end of the tick. Otherwise
 * a fast move is swept, and the time is the one at which they first overlapped. The parameters are those of `firstOverlap`.
 */
export function touchTime(
  apartX: number,
  apartY: number,
  dx: number,
  dy: number,
  reachX: number,
  reachY: number,
): number {
  if (Math.abs(apartX) < reachX && Math.abs(apartY) < reachY) return 1;
  const isSlow = Math.abs(dx) < Math.min(MIN_SWEPT_MOVE, reachX) && Math.abs(dy) < Math.min(MIN_SWEPT_MOVE, reachY);
  return isSlow ? NEVER : firstOverlap(apartX, apartY, dx, dy, reachX - SKIN, reachY - SKIN);
}

/** A point has moved by `travel` to get to `end`. Returns when it entered (-1) or left (1) the range within `reach` of 0. */
export function crossingTime(end: number, travel: number, reach: number, edge: -1 | 1): number {
  if (travel === 0) return Math.abs(end) < reach ? edge * Infinity : -edge * Infinity;
  return 1 + (edge * Math.sign(travel) * reach - end) / travel;
}
