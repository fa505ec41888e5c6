// How the huntress finds the pits and the walls that her moves must stop at.
import { type Facing, type Watching, wallAhead } from 'foekit/body';
import { type Level, tileAt } from 'foekit/level';
import { isDeadlyFloor } from '../hazards.js';
import { type HuntressContext, SIZE } from './tuning.js';

/** What she uses if her body has it, though a `HuntressBody` need not. */
type OptionalMembers = Partial<Pick<Watching, 'level' | 'width' | 'height'> & { team: string }>;

/** A wall that is nearer to her front than this many tiles stops her run. */
const WALL_GAP = 0.05;
/** The length of the coming tick, if she starts a move outside a tick. */
const USUAL_TICK_SECONDS = 1 / 60;
/** She keeps her middle this many tiles away from a pit. */
const PIT_MARGIN = 0.75;
/** The way ahead is tested for pits at points that are this many tiles apart. */
const PIT_STEP = 0.5;

/**
 * Returns how much of a move to the side she can make before she is near a bottomless pit or a hazard. A `HuntressBody` need not have
 * a level, and she knows of pits only if it has.
 */
export function distanceBeforePit({ body }: HuntressContext, side: Facing, distance: number): number {
  const { level, team, width = SIZE.width } = body as OptionalMembers;
  if (!level?.tiles) return distance;
  const hasSlopes = level.terrains?.some(({ shape }) => shape);
  const isPit = (ahead: number): boolean => {
    const x = body.x + side * ahead;
    let { y } = body;
    // Uphill, the floor is above her feet, by no more than it is ahead of her.
    while (hasSlopes && y > body.y - Math.abs(ahead) && isInGround(level, x, y - PIT_STEP / 2)) y = Math.ceil(y) - 1;
    return isDeadlyFloor(level, x, body.floorBelow({ x, y }), team);
  };
  // With no tile under her, her floor is something that the level does not show, such as a Phaser scene's bounds.
  if (isPit(0) && isPit(-width / 2) && isPit(width / 2)) return distance;
  const end = Math.min(distance, level.width) + PIT_MARGIN;
  for (let ahead = PIT_STEP; ahead < end + PIT_STEP; ahead += PIT_STEP) {
    const tested = Math.min(ahead, end);
    if (isPit(tested)) return Math.max(tested - PIT_STEP - PIT_MARGIN, 0);
  }
  return distance;
}

function isInGround(level: Level, x: number, y: number): boolean {
  const tile = tileAt(level, x, y);
  return tile === 'solid' || (level.terrains?.some(({ name, shape }) => shape && name === tile) ?? false);
}

/** Whether one more tick at this speed would take her too near a pit. */
export function isAtPit(context: HuntressContext, side: Facing, speed: number): boolean {
  const step = Math.abs(speed) * (context.dt || USUAL_TICK_SECONDS);
  return distanceBeforePit(context, side, step) < step;
}

/** Whether she can run no further to one side. */
export function isBlocked(context: HuntressContext, side: Facing): boolean {
  const { body, tuning } = context;
  const { level, width = SIZE.width, height = SIZE.height } = body as OptionalMembers;
  const reach = width / 2 + WALL_GAP;
  // With a level she can test her whole height. Otherwise she knows only of the wall that her body reports.
  const isAtWall = level?.tiles
    ? wallAhead({ level, x: body.x, y: body.y, width, height, facing: side }, reach)
    : Math.abs(body.wallToward(side) - body.x) <= reach;
  return isAtWall || isAtPit(context, side, tuning.runSpeed);
}
