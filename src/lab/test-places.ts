// Finds the places at which the hero's controls are tested, in a level whose surfaces would distort those tests.
import { distanceBetween } from '../body/index.js';
import type { LiveGameActor } from '../game/internal.js';
import { type Level, type Point, Tile } from '../level/index.js';
import {
  codeAt,
  hazardTouching,
  isGround,
  isInWall,
  isLadderAt,
  platformsNear,
  withoutPlatforms,
} from '../level/internal.js';

/** In tiles. A jump is measured where there is this much room over the hero's feet, if the level has such a place. */
const AMPLE_HEADROOM = 10;
/** In tiles. A ladder is long enough for a test if it has this many rungs. */
const AMPLE_LADDER = 3;

/** Returns the place on a tile's top that has the highest rating above 0. Of equal places, it is the nearest to the hero. */
function bestPlace(level: Level, hero: Point, rate: (column: number, row: number) => number): Point | undefined {
  let best: { place: Point; rating: number; distance: number } | undefined;
  for (let row = 1; row <= level.height; row++)
    for (let column = 0; column < level.width; column++) {
      const rating = rate(column, row);
      if (rating <= 0 || rating < (best?.rating ?? 0)) continue;
      const place = { x: column + 0.5, y: row };
      const distance = distanceBetween(hero, place);
      if (!best || rating > best.rating || distance < best.distance) best = { place, rating, distance };
    }
  return best?.place;
}

function fitsSafely(level: Level, { width, height }: LiveGameActor, column: number, row: number): boolean {
  const box = { x: column + 0.5, y: row, width, height };
  return !isInWall(withoutPlatforms(level), box) && !hazardTouching(level, box);
}

/** Finds level ground with open air above it, which no moving platform comes near. */
export function findPlainGround(level: Level, hero: LiveGameActor): Point | undefined {
  return bestPlace(level, hero, (column, row) => {
    if (!isGround(codeAt(level, column, row)) || !fitsSafely(level, hero, column, row)) return 0;
    let room = 0;
    while (room < AMPLE_HEADROOM && codeAt(level, column, row - room - 1) === Tile.empty) room++;
    const isDisturbed = platformsNear(level, column - 1, row - room, column + 2, row).length > 0;
    return isDisturbed || isLadderAt(level, column, row) ? room / AMPLE_HEADROOM : room;
  });
}

/** Finds a place from which the hero could climb a ladder, on the ground if possible. */
export function findLadderFoot(level: Level, hero: LiveGameActor): Point | undefined {
  return bestPlace(level, hero, (column, row) => {
    let rungs = 0;
    const isClimbable = (at: number): boolean =>
      isLadderAt(level, column, at - 1) &&
      fitsSafely(level, hero, column, at) &&
      fitsSafely(level, hero, column, at - 1);
    while (rungs < AMPLE_LADDER && isClimbable(row - rungs)) rungs++;
    return isGround(codeAt(level, column, row)) ? rungs * 2 : rungs;
  });
}
