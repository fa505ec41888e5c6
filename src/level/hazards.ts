// Finds the tiles that hurt a body.

import { type Box, type Level, terrainAt } from './level.js';
import type { Terrain } from './terrain.js';

/** In tiles. A body must be this far into a hazard to be hurt, so that brushing past one is safe. */
export const HAZARD_MARGIN = 0.1;

export function hasHazards({ terrains }: Level): boolean {
  if (terrains !== undefined) for (let i = 0; i < terrains.length; i++) if (terrains[i].damage) return true;
  return false;
}

/**
 * Returns the most harmful hazard that a box touches.
 *
 * @param team If this is given, a hazard that hurts only another team is ignored.
 */
export function hazardTouching(
  level: Level,
  { x, y, width, height }: Readonly<Box>,
  team?: string,
): Terrain | undefined {
  const half = Math.max(width / 2 - HAZARD_MARGIN, width / 4);
  const inset = Math.min(HAZARD_MARGIN, height / 4);
  let worst: Terrain | undefined;
  for (let row = Math.max(Math.floor(y - height + inset), 0); row < y - inset && row < level.height; row++)
    for (let column = Math.max(Math.floor(x - half), 0); column < x + half && column < level.width; column++) {
      const terrain = terrainAt(level, column, row);
      if (!terrain?.damage || (team !== undefined && (terrain.hurts ?? team) !== team)) continue;
      if (terrain.damage > (worst?.damage ?? 0)) worst = terrain;
    }
  return worst;
}
