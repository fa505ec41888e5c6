// Finds room in a level to put the hero and one enemy face to face.
import type { StagedPositions } from '../game/internal.js';
import { castRay, type Level, type Point, Tile } from '../level/index.js';
import { codeAt, FIRST_TERRAIN, floorBelow, isInWall, isStandable } from '../level/internal.js';
import { boxAround } from './actors/footprint.js';
import type { LiveActor } from './actors/live-actor.js';

/** How far from the enemy's own place the level is searched. */
const REACH = 64;
/** More room than this makes no place better. */
const AMPLE = 8;
/** A lower wall is only a step. */
const LOWEST_CORNER = 3;
/** A distance that would have him touch a harmful body is stretched to this much more than that. */
const CLEAR_OF_BODY = 0.1;
const SIDEWAYS: readonly Point[] = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];
const ALL_WAYS: readonly Point[] = [...SIDEWAYS, { x: 0, y: 1 }, { x: 0, y: -1 }];

/** The roomiest place for the two at a distance: with the hero in the open, or with his back to a wall. */
export function findPositions(enemy: LiveActor, asked: number, isCornered: boolean): StagedPositions | undefined {
  const { level, isTopDown, hero } = enemy.world;
  const isOverhead = !isTopDown && -raised(enemy, { x: 0, y: 0 }).y >= hero.height;
  const mayOverlap = isOverhead || enemy.build.stats.touchDamage === 0;
  const distance = mayOverlap ? asked : Math.max(asked, (hero.width + enemy.width) / 2 + CLEAR_OF_BODY);
  const tall = Math.ceil(Math.max(hero.height, enemy.height));
  const isFree = (column: number, row: number): boolean =>
    isTopDown
      ? row >= 0 && row < level.height && codeAt(level, column, row) !== Tile.solid
      : isStandable(level, column, row, tall);
  const runFrom = (column: number, row: number, { x, y }: Point, most: number): number => {
    let run = 0;
    while (run < most && isFree(column + x * (run + 1), row + y * (run + 1))) run++;
    return run;
  };

  let best: StagedPositions | undefined;
  let bestScore = -Infinity;
  const consider = (column: number, row: number, way: Point): void => {
    const behind = runFrom(column, row, { x: -way.x, y: -way.y }, AMPLE);
    const isWalled =
      isTopDown ||
      Array.from({ length: LOWEST_CORNER }, (_, i) => codeAt(level, column - way.x, row - 1 - i)).every(
        (tile) => tile === Tile.solid,
      );
    if (isCornered ? behind > 0 || !isWalled : behind === 0) return;
    const beyond = runFrom(column, row, way, distance + AMPLE) - distance;
    if (beyond < 0) return;
    const backUp = isCornered ? 0.5 - hero.width / 2 : 0;
    const from = { x: column + 0.5 - way.x * backUp, y: row + (isTopDown ? 0.5 - way.y * backUp : 0) };
    const to = { x: from.x + way.x * distance, y: from.y + way.y * distance };
    const sides = [-1, 1].map((side) =>
      isTopDown ? runFrom(column, row, { x: way.y * side, y: way.x * side }, AMPLE) : 0,
    );
    const elbowRoom = isCornered ? Math.max(...sides) - 2 * Math.min(...sides) : Math.min(...sides);
    // A leap would come down on a platform over either, in place of the hero.
    const unroofed = isTopDown ? 0 : 2 * Number(isOpenAbove(level, from)) + Number(isOpenAbove(level, to));
    const terrains = [from, to].filter(
      ({ x, y }) => codeAt(level, Math.floor(x), Math.floor(y - (isTopDown ? 0 : 0.5))) >= FIRST_TERRAIN,
    ).length;
    const score =
      3 * Math.min(behind, beyond) + behind + beyond + 3 * elbowRoom + unroofed * 2 * AMPLE - terrains * AMPLE;
    if (score > bestScore && isUsable(enemy, from, to)) [best, bestScore] = [{ hero: from, enemy: to }, score];
  };

  const [middle, centre] = [Math.floor(enemy.y), Math.floor(enemy.x)];
  for (let row = Math.max(middle - REACH, 0); row < Math.min(middle + REACH, level.height); row++) {
    for (let column = Math.max(centre - REACH, 0); column < Math.min(centre + REACH, level.width); column++)
      if (isFree(column, row)) for (const way of isTopDown ? ALL_WAYS : SIDEWAYS) consider(column, row, way);
  }
  return best;
}

function isOpenAbove(level: Level, { x, y }: Point): boolean {
  return [x - 1.5, x, x + 1.5].every(
    (column) => floorBelow(level, column, y - AMPLE) === y || codeAt(level, Math.floor(column), y - 1) === Tile.solid,
  );
}

function isUsable(enemy: LiveActor, from: Point, to: Point): boolean {
  const { level, isTopDown, hero } = enemy.world;
  const rise = isTopDown ? 0 : 0.5;
  const isInSight = castRay(enemy.level, { x: from.x, y: from.y - rise }, { x: to.x, y: to.y - rise }) === 1;
  return (
    isInSight &&
    !isInWall(level, boxAround(from, isTopDown, hero)) &&
    !isInWall(level, boxAround(raised(enemy, to), isTopDown, enemy))
  );
}

/** An enemy that is in the air stays as high above its new floor. */
export function raised({ level, x, y, world }: LiveActor, spot: Point): Point {
  const floor = floorBelow(level, x, y);
  return world.isTopDown || floor >= level.height ? spot : { x: spot.x, y: spot.y - (floor - y) };
}
