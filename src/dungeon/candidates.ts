import { inArgument, type Random, refuse } from '../core/index.js';
import { FloorPlan } from './floor-plan.js';
import type { Recipe } from './options.js';
import type { Room } from './rect.js';

const PLACE = 'dungeon › scatter';

/** Draws the candidates and moves them apart. The first frame is where they start, and the last where they end. */
export function scatterCandidates(recipe: Recipe, random: Random): (readonly Room[])[] {
  const { minSide, maxSide, spread, gap } = recipe;
  const start = Array.from({ length: recipe.candidates }, () => {
    const width = random.integer(minSide, maxSide);
    const height = random.integer(minSide, maxSide);
    const x = random.integer(0, Math.floor(spread)) - (width >> 1);
    return { x, y: 0 - (height >> 1), width, height };
  });
  const frames = recipe.scatter(start, gap, random);
  inArgument.list(frames, `${PLACE} › its frames`);
  checkScattered(start, frames.at(-1), gap);
  return [start, ...frames];
}

/** A scatter can be the user's own, and all that follows relies on the gap. */
function checkScattered(start: readonly Room[], end: readonly Room[] | undefined, gap: number): void {
  if (!Array.isArray(end) || end.length !== start.length)
    refuse('argument', PLACE, `its last frame must be a list of all ${start.length} candidates.`);
  const plan = new FloorPlan(gap);
  start.forEach(({ width, height }, i) => {
    const room = end[i];
    if (room?.width !== width || room.height !== height || room.x !== (room.x | 0) || room.y !== (room.y | 0))
      refuse('argument', PLACE, `candidate ${i} must end on whole tiles, and still be ${width} by ${height}.`);
    if (!plan.isFree(room.x, room.y, width, height))
      refuse('argument', PLACE, `candidate ${i} ends less than the gap of ${gap} tiles from another.`);
    plan.add(room);
  });
}
