import { hypot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { Ground } from '../ground.js';

/** A goal is near within this many tiles, or this share of a large level's side. */
const NEAR = 32;
const NEAR_SHARE = 1 / 16;
/** Ground is open if a straight line meets at most one wall tile in this many. */
const OPEN_RUN = 64;
/** Over open ground, the tiles to try are a square whose side is this share of the distance. */
const OPEN_SHARE = 1 / 4;

/**
 * How many tiles to search one by one before turning to the corners. That is the faster way to a near goal, and over open
 * ground, where every corner has a wide view to read. The two break ties differently, so this must not ask what is cached.
 */
export function tilesToTry(ground: Ground, from: Point, to: Point): number {
  const { width, height } = ground.level;
  const near = Math.max(NEAR, Math.sqrt(width * height) * NEAR_SHARE);
  const distance = hypot(to.x - from.x, to.y - from.y);
  const side = Math.max(near, distance * OPEN_SHARE);
  return distance < near || isOpenBetween(ground, from, to, distance) ? Math.ceil(side * side) : 0;
}

function isOpenBetween(ground: Ground, from: Point, to: Point, distance: number): boolean {
  const dx = (to.x - from.x) / distance;
  const dy = (to.y - from.y) / distance;
  let allowed = distance / OPEN_RUN;
  for (let along = 0; along < distance && allowed >= 0; along++)
    if (ground.tileCost(Math.floor(from.x + along * dx), Math.floor(from.y + along * dy)) === Infinity) allowed--;
  return allowed >= 0;
}
