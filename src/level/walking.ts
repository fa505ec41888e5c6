// Keeps a walking box on its floor, over slopes and small steps. A walk is cut wherever a side of the box passes a side
// of a wall. Within each piece every floor is straight, so the result does not depend on the length of a tick.

import { type Block, bottomBetween, overlapsAlongX, topBetween } from './blocks.js';
import type { Box, Level } from './level.js';
import { wallsNear } from './level-blocks.js';
import { SKIN } from './rectangles.js';

/** In tiles. Floors that are drawn by hand seldom meet exactly, so a walker goes up or down a step that is this high. */
export const MAX_STEP_HEIGHT = 0.1;
/** In tiles. No piece is longer than this, so that only the nearest walls need to be read. */
const MAX_PIECE = 1;

/** Moves a box sideways along its floor, until a wall stops it or the floor ends. Returns the part of `dx` that is left. */
export function followFloor(level: Level, box: Box, dx: number): number {
  const goal = box.x + dx;
  const side = Math.sign(dx);
  while (box.x !== goal) {
    const { x, y, width, height } = box;
    const farthest = Math.abs(goal - x) > MAX_PIECE ? x + side * MAX_PIECE : goal;
    const reach = Math.abs(farthest - x) + MAX_STEP_HEIGHT + SKIN;
    const walls = wallsNear(level, x - width / 2 - reach, y - height - reach, x + width / 2 + reach, y + reach);
    const end = endOfPiece(box, walls, farthest);
    const probe = x + side * Math.max(Math.abs(end - x) / 2, 4 * SKIN);
    const inTheWay = walls.filter((wall) => overlapsAlongX(wall, probe - width / 2, probe + width / 2));
    if (!walkPiece(box, inTheWay, end)) break;
    // A walk that ends exactly where the box leaves a step ends on the floor below that step.
    const isUnder = (wall: Block): boolean => overlapsAlongX(wall, goal - width / 2, goal + width / 2);
    if (box.x === goal && !inTheWay.every(isUnder)) walkPiece(box, inTheWay.filter(isUnder), goal);
  }
  return goal - box.x;
}

/** Returns the first x on the way to `farthest` at which a side of the box passes a side of a wall. */
function endOfPiece({ x, width }: Box, walls: readonly Block[], farthest: number): number {
  const side = Math.sign(farthest - x);
  const half = width / 2;
  let end = farthest;
  for (const { left, right } of walls)
    for (const at of [left - half, left + half, right - half, right + half])
      if ((at - x) * side > SKIN && (end - at) * side > SKIN) end = at;
  return end;
}

/** Moves a box toward `end` over the walls that are above or below it all the way. Returns whether it got there. */
function walkPiece(box: Box, walls: readonly Block[], end: number): boolean {
  const { x: start, width, height } = box;
  const half = width / 2;
  const floors = floorsAmong(walls, box);
  const floorAt = (x: number): number => Math.min(...floors.map((floor) => topBetween(floor, x - half, x + half)));
  if (floorAt(start) > box.y + MAX_STEP_HEIGHT + SKIN) return false;

  const ceilings = walls.filter((wall) => !wall.isOneWay && !floors.includes(wall));
  const headroomAt = (x: number): number =>
    floorAt(x) - height - Math.max(...ceilings.map((ceiling) => bottomBetween(ceiling, x - half, x + half)));
  const [before, after] = [headroomAt(start), headroomAt(end)];
  const fits = after >= -SKIN;
  if (before < -SKIN || (!fits && before <= SKIN)) return false;
  box.x = fits ? end : start + ((end - start) * before) / (before - after);
  box.y = floorAt(box.x);
  return fits;
}

/** Returns the walls that a box can stand on. It steps up onto a one-way floor only where its own floor gives way. */
function floorsAmong(walls: readonly Block[], { x, y, width }: Box): Block[] {
  const riseTo = (wall: Block): number => y - topBetween(wall, x - width / 2, x + width / 2);
  const inReach = walls.filter((wall) => riseTo(wall) <= MAX_STEP_HEIGHT + SKIN);
  const firm = inReach.filter((wall) => !wall.isOneWay || riseTo(wall) <= SKIN);
  return firm.some((wall) => riseTo(wall) >= -SKIN) ? firm : inReach;
}
