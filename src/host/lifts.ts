// In a side view, a wall that moves carries the creatures that stand on it.
import { hypot } from '../core/index.js';
import { type Block, isInWall, overlapsAlongX, sweepBox } from '../level/internal.js';
import { type ActorState, place } from '../world/internal.js';
import type { WallChanges } from './wall-list.js';

/** In tiles. A wall that has gone is taken to have moved if one of the same size has come within this distance. */
const MAX_MOVE = 2;
/** In tiles. Sizes and heights that differ by less than this are equal. */
const TOLERANCE = 1e-6;

/** Moves a creature with the wall that it stood on. A wall that has risen past its feet picks it up too. */
export function carryOnWalls(creature: ActorState, { gone, come }: WallChanges): void {
  const { x, y, width, height, world } = creature;
  for (const before of gone) {
    const isNear = y <= before.top + TOLERANCE && y >= before.top - MAX_MOVE;
    const after = isNear && overlapsAlongX(before, x - width / 2, x + width / 2) && movedWall(before, come);
    if (!after || y < Math.min(before.top, after.top) - TOLERANCE) continue;
    const box = { x, y: Math.min(y, after.top), width, height };
    // A creature that is squeezed against a ceiling is moved out of the wall by the tick that follows.
    if (!isInWall(world.level, box)) {
      sweepBox(world.level, box, after.left - before.left, 0);
      if (creature.vy >= 0) sweepBox(world.level, box, 0, after.top - box.y);
    }
    place(creature, box.x, box.y);
    return;
  }
}

/** A game may make new objects for its walls on each step, so a wall is known only by its size and place. */
function movedWall(before: Block, come: readonly Block[]): Block | undefined {
  let nearest: Block | undefined;
  let minDistance = MAX_MOVE;
  for (const after of come) {
    const [dx, dy] = [after.left - before.left, after.top - before.top];
    const resizedBy = Math.abs(after.right - before.right - dx) + Math.abs(after.bottom - before.bottom - dy);
    if (resizedBy > TOLERANCE || after.isOneWay !== before.isOneWay || hypot(dx, dy) > minDistance) continue;
    nearest = after;
    minDistance = hypot(dx, dy);
  }
  return nearest;
}
