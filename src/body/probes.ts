// The side view's senses, which look level and straight ahead.
import { type Box, castRay, type Point } from '../level/index.js';
import {
  codeAt,
  fixedObstaclesIn,
  isGround,
  isInWall,
  type ObstructedLevel,
  overlaps,
  shapeOfBox,
  uprightShape,
} from '../level/internal.js';
import type { Watching } from './capabilities.js';

/** A body that probes. It need not know the hero. */
type Prober = Omit<Watching, 'hero'>;

/** Props do not lie quite flat, and one that juts up by less than this is ground, not wall. */
const UNEVEN = 0.1;

/** In side view: whether a wall, or a prop that it cannot push, is within `reach` ahead of a body's middle, at any of its height. */
export function wallAhead({ level, x, y, height, facing }: Prober, reach: number): boolean {
  const probe = { x: x + (facing * reach) / 2, y, width: reach, height };
  if (isInWall(level, probe)) return true;
  const barriers = fixedObstaclesIn(level);
  if (barriers.length === 0) return false;
  const raised = shapeOfBox({ ...probe, y: y - UNEVEN, height: Math.max(height - 2 * UNEVEN, 0) });
  return barriers.some(({ shape }) => overlaps(raised, shape, 0));
}

/** In side view: whether there is ground at `reach` ahead of a body's middle, no more than `depth` below its feet. */
export function groundAhead({ level, x, y, facing }: Prober, reach: number, depth: number): boolean {
  const column = Math.floor(x + facing * reach);
  for (let row = Math.round(y); row <= y + depth && row < level.height; row++)
    if (isGround(codeAt(level, column, row))) return true;
  const { obstacles } = level as ObstructedLevel;
  return (
    obstacles?.some(({ shape }) => overlaps(uprightShape(x + facing * reach, y + depth / 2, 0, depth), shape, 0)) ??
    false
  );
}

/** In side view: where a level ray from a body's middle ends, `range` ahead or at a wall. */
export function endOfSight({ level, x, y, height, facing }: Prober, range: number): Point {
  const eye = { x, y: y - height / 2 };
  return { x: x + facing * range * castRay(level, eye, { x: x + facing * range, y: eye.y }), y: eye.y };
}

/** In side view: whether that ray meets another body. */
export function seesAhead(body: Prober, other: Box, range: number): boolean {
  const eyeLevel = body.y - body.height / 2;
  const ahead = (other.x - body.x) * body.facing;
  if (eyeLevel > other.y || eyeLevel < other.y - other.height || ahead < -other.width / 2) return false;
  return ahead - other.width / 2 <= Math.abs(endOfSight(body, range).x - body.x);
}
