// Finds room in a level to put the hero and one enemy face to face, so that the lab can try the enemy's attacks.
import { hypot } from '../../core/index.js';
import type { StagedPositions } from '../../game/internal.js';
import { castRay, type Level, type Point, Tile } from '../../level/index.js';
import {
  codeAt,
  FIRST_TERRAIN,
  floorBelow,
  followFloor,
  hasBlocks,
  hasSlopes,
  hazardTouching,
  isGround,
  isInWall,
  isStandable,
  type PlatformTrack,
  platformsNear,
  SKIN,
  terrainAt,
} from '../../level/internal.js';
import { withParts } from '../state/relations.js';
import type { ActorState } from '../state/state.js';
import { boxAround } from '../systems/motion.js';
import type { Perspective } from '../types.js';

/** How many tiles from the enemy's own place the level is searched. */
const SEARCH_RADIUS = 64;
/** More free tiles than this make a place no better. */
const ENOUGH_ROOM = 8;
/** A wall that is lower than this is only a step, and corners nobody. */
const MIN_WALL_HEIGHT = 3;
/** If the hero would touch a harmful body at the distance that was asked for, he is put this far clear of it. */
const BODY_CLEARANCE = 0.1;
/** A place that a one-way moving platform passes is used only if there is no other. */
const PLATFORM_PENALTY = 1000;

/** What makes a good place in one perspective. */
interface PlaceRules {
  /** The directions in which the enemy may be from the hero. */
  readonly directions: readonly Point[];
  /** Whether a body of this height can stand at a tile. */
  isFree(level: Level, column: number, row: number, height: number): boolean;
  /** Whether a tile that is not free also stops the hero, and is not just a step or a drop. */
  isWall(level: Level, column: number, row: number): boolean;
  /** Whether a leap could come down on a point, and not on a platform over it. */
  isOpenAbove(level: Level, point: Point): boolean;
}

const SIDEWAYS = [1, -1].map((x) => ({ x, y: 0 }));

const PLACE_RULES: Readonly<Record<Perspective, PlaceRules>> = {
  side: {
    directions: SIDEWAYS,
    isFree: (level, column, row, height) =>
      isStandable(level, column, row, height) && !isHazard(level, column, row - 1),
    isWall: (level, column, row) =>
      Array.from({ length: MIN_WALL_HEIGHT }).every((_, i) => codeAt(level, column, row - 1 - i) === Tile.solid),
    isOpenAbove: (level, { x, y }) =>
      [x - 1.5, x, x + 1.5].every(
        (at) => floorBelow(level, at, y - ENOUGH_ROOM) === y || codeAt(level, Math.floor(at), y - 1) === Tile.solid,
      ),
  },
  'top-down': {
    directions: [...SIDEWAYS, { x: 0, y: 1 }, { x: 0, y: -1 }],
    isFree: (level, column, row) =>
      row >= 0 && row < level.height && codeAt(level, column, row) !== Tile.solid && !isHazard(level, column, row),
    isWall: (level, column, row) => !isHazard(level, column, row),
    isOpenAbove: () => false,
  },
};

function isHazard(level: Level, column: number, row: number): boolean {
  return Boolean(terrainAt(level, column, row)?.damage);
}

/** Finds the roomiest place for the two at a distance, with the hero either in the open or with his back to a wall. */
export function findPositions(
  enemy: ActorState,
  hero: ActorState,
  asked: number,
  isCornered: boolean,
): StagedPositions | undefined {
  const { level, motion } = enemy.world;
  const rules = PLACE_RULES[motion.perspective];
  const distance = distanceClearOf(enemy, hero, asked);
  const height = Math.ceil(Math.max(hero.height, enemy.height));
  const countFree = (column: number, row: number, { x, y }: Point, max: number): number => {
    let count = 0;
    while (count < max && rules.isFree(level, column + x * (count + 1), row + y * (count + 1), height)) count++;
    return count;
  };

  let best: StagedPositions | undefined;
  let bestScore = -Infinity;
  const consider = (column: number, row: number, way: Point): void => {
    const behind = countFree(column, row, { x: -way.x, y: -way.y }, ENOUGH_ROOM);
    if (isCornered ? behind > 0 || !rules.isWall(level, column - way.x, row - way.y) : behind === 0) return;
    const beyond = countFree(column, row, way, distance + ENOUGH_ROOM) - distance;
    if (beyond < 0) return;
    const toWall = isCornered ? 0.5 - hero.width / 2 : 0;
    const from = { x: column + 0.5 - way.x * toWall, y: row + (motion.spawnOffset - way.y * toWall) };
    const to = { x: from.x + way.x * distance, y: from.y + way.y * distance };
    const sides = [-1, 1].map((side) =>
      motion.hasGravity ? 0 : countFree(column, row, { x: way.y * side, y: way.x * side }, ENOUGH_ROOM),
    );
    const sideRoom = isCornered ? Math.max(...sides) - 2 * Math.min(...sides) : Math.min(...sides);
    const openAbove = 2 * Number(rules.isOpenAbove(level, from)) + Number(rules.isOpenAbove(level, to));
    const inTerrain = [from, to].filter(
      ({ x, y }) => codeAt(level, Math.floor(x), Math.floor(y - motion.offsetToMiddle(1))) >= FIRST_TERRAIN,
    ).length;
    const room = 3 * Math.min(behind, beyond) + behind + beyond + 3 * sideRoom;
    offer(from, to, room + openAbove * 2 * ENOUGH_ROOM - inTerrain * ENOUGH_ROOM);
  };
  const offer = (from: Point, to: Point, merit: number): void => {
    if (merit <= bestScore) return;
    const score = merit - PLATFORM_PENALTY * (platformsAt(hero, from).length + platformsAt(enemy, to).length);
    if (score > bestScore && isUsable(enemy, hero, from, to)) [best, bestScore] = [{ hero: from, enemy: to }, score];
  };
  /** The two stand where they would if one had walked away from the other, and the hero has ground behind him. */
  const considerSlope = (column: number, row: number, way: Point): void => {
    const x = column + 0.5;
    const from = motion.freeSpotNear(level, { x, y: floorBelow(level, x, row) }, hero);
    const start = from && motion.freeSpotNear(level, { x, y: floorBelow(level, x, row) }, enemy);
    if (!from || !start) return;
    const walk = (body: ActorState, at: Point, dx: number): Point => {
      const box = { x: at.x, y: at.y, width: body.width, height: body.height };
      followFloor(level, box, dx);
      return { x: box.x, y: box.y };
    };
    const to = walk(enemy, start, from.x + way.x * distance - start.x);
    const behind = Math.abs(walk(hero, from, -way.x * ENOUGH_ROOM).x - from.x);
    if (Math.abs(to.x - from.x) >= distance - SKIN && behind >= 1) offer(from, to, behind - Math.abs(to.y - from.y));
  };

  const [enemyColumn, enemyRow] = [Math.floor(enemy.x), Math.floor(enemy.y)];
  const right = Math.min(enemyColumn + SEARCH_RADIUS, level.width);
  const bottom = Math.min(enemyRow + SEARCH_RADIUS, level.height);
  const search = (isGood: (column: number, row: number) => boolean, visit: typeof consider): void => {
    for (let row = Math.max(enemyRow - SEARCH_RADIUS, 0); row < bottom; row++) {
      for (let column = Math.max(enemyColumn - SEARCH_RADIUS, 0); column < right; column++)
        if (isGood(column, row)) for (const way of rules.directions) visit(column, row, way);
    }
  };
  search((column, row) => rules.isFree(level, column, row, height), consider);
  // Level ground gives the clearest results, so slopes are used only where no level stretch is long enough.
  const isFloor = (column: number, row: number): boolean =>
    terrainAt(level, column, row)?.shape !== undefined ||
    (isGround(codeAt(level, column, row)) && !isGround(codeAt(level, column, row - 1)));
  if (!best && !isCornered && motion.hasGravity && hasSlopes(level)) search(isFloor, considerSlope);
  return best;
}

/** The moving platforms that would at some time touch a body that stands at a spot. */
function platformsAt({ world, width, height }: ActorState, { x, y }: Point): readonly PlatformTrack[] {
  return platformsNear(world.level, x - width / 2, y - height, x + width / 2, y);
}

/** The least distance, from the one that was asked for, at which the hero touches no harmful body of the enemy or its parts. */
function distanceClearOf(enemy: ActorState, hero: ActorState, asked: number): number {
  const { hasGravity } = enemy.world.motion;
  const sizeOf = ({ width, depth }: ActorState): number => (hasGravity ? width : Math.max(width, depth));
  const isOverhead = (body: ActorState): boolean => -atSameHeight(body, { x: 0, y: 0 }).y >= hero.height;
  const spans = withParts(enemy)
    .filter((body) => body.stats.contactDamage > 0 && body.isAlive() && !isOverhead(body))
    .map((body) => {
      const offset = hypot(body.x - enemy.x, hasGravity ? 0 : body.y - enemy.y);
      const reach = (sizeOf(hero) + sizeOf(body)) / 2 + BODY_CLEARANCE;
      return { from: offset - reach, to: offset + reach };
    })
    .sort((a, b) => a.from - b.from);
  return spans.reduce((distance, { from, to }) => (distance > from ? Math.max(distance, to) : distance), asked);
}

/** Whether both bodies fit, neither is in a hazard or in the way of a solid platform, and the two can see each other. */
function isUsable(enemy: ActorState, hero: ActorState, from: Point, to: Point): boolean {
  const { level, motion } = enemy.world;
  const rise = motion.offsetToMiddle(1);
  const isSafe = (body: ActorState, at: Point): boolean => {
    const box = boxAround(motion, at, body);
    return (
      !isInWall(level, box) &&
      !hazardTouching(level, box) &&
      !platformsAt(body, at).some(({ definition }) => definition.solid)
    );
  };
  return (
    castRay(enemy.level, { x: from.x, y: from.y - rise }, { x: to.x, y: to.y - rise }) === 1 &&
    isSafe(hero, from) &&
    isSafe(enemy, atSameHeight(enemy, to))
  );
}

/** Returns the point at which an enemy that is in the air would be as high above a spot as it is above its own floor. */
export function atSameHeight({ level, x, y, world, onFloor, extras }: ActorState, spot: Point): Point {
  // On a slope, a platform's edge or a ladder, an enemy's middle is above the floor though it is not in the air.
  if (hasBlocks(level) && (onFloor || extras?.climbing)) return spot;
  const floor = floorBelow(level, x, y);
  return world.motion.hasGravity && floor < level.height ? { x: spot.x, y: spot.y - (floor - y) } : spot;
}
