// Finds room in a level to put the hero and one enemy face to face, so that the lab can try the enemy's attacks.
import { hypot } from '../../core/index.js';
import type { StagedPositions } from '../../game/internal.js';
import { castRay, type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, FIRST_TERRAIN, floorBelow, isInWall, isStandable } from '../../level/internal.js';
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
    isFree: isStandable,
    isWall: (level, column, row) =>
      Array.from({ length: MIN_WALL_HEIGHT }).every((_, i) => codeAt(level, column, row - 1 - i) === Tile.solid),
    isOpenAbove: (level, { x, y }) =>
      [x - 1.5, x, x + 1.5].every(
        (at) => floorBelow(level, at, y - ENOUGH_ROOM) === y || codeAt(level, Math.floor(at), y - 1) === Tile.solid,
      ),
  },
  'top-down': {
    directions: [...SIDEWAYS, { x: 0, y: 1 }, { x: 0, y: -1 }],
    isFree: (level, column, row) => row >= 0 && row < level.height && codeAt(level, column, row) !== Tile.solid,
    isWall: () => true,
    isOpenAbove: () => false,
  },
};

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
    if (isCornered ? behind > 0 || !rules.isWall(level, column - way.x, row) : behind === 0) return;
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
    const score = room + openAbove * 2 * ENOUGH_ROOM - inTerrain * ENOUGH_ROOM;
    if (score > bestScore && isUsable(enemy, hero, from, to)) [best, bestScore] = [{ hero: from, enemy: to }, score];
  };

  const [enemyColumn, enemyRow] = [Math.floor(enemy.x), Math.floor(enemy.y)];
  const right = Math.min(enemyColumn + SEARCH_RADIUS, level.width);
  const bottom = Math.min(enemyRow + SEARCH_RADIUS, level.height);
  for (let row = Math.max(enemyRow - SEARCH_RADIUS, 0); row < bottom; row++) {
    for (let column = Math.max(enemyColumn - SEARCH_RADIUS, 0); column < right; column++)
      if (rules.isFree(level, column, row, height)) for (const way of rules.directions) consider(column, row, way);
  }
  return best;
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

/** Whether both bodies fit, and the two can see each other. */
function isUsable(enemy: ActorState, hero: ActorState, from: Point, to: Point): boolean {
  const { level, motion } = enemy.world;
  const rise = motion.offsetToMiddle(1);
  return (
    castRay(enemy.level, { x: from.x, y: from.y - rise }, { x: to.x, y: to.y - rise }) === 1 &&
    !isInWall(level, boxAround(motion, from, hero)) &&
    !isInWall(level, boxAround(motion, atSameHeight(enemy, to), enemy))
  );
}

/** Returns the point at which an enemy that is in the air would be as high above a spot as it is above its own floor. */
export function atSameHeight({ level, x, y, world }: ActorState, spot: Point): Point {
  const floor = floorBelow(level, x, y);
  return world.motion.hasGravity && floor < level.height ? { x: spot.x, y: spot.y - (floor - y) } : spot;
}
