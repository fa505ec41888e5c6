// How the built-in creatures tell where a hazard would hurt them.
import { type Box, type Level, tileAt } from 'foekit/level';

/** In tiles. A box is tested this far in from its edges, so that it does not touch the tiles that are next to it. */
const INSET = 0.01;

export function hasHazards({ terrains }: Level): boolean {
  return terrains?.some(({ damage }) => damage) ?? false;
}

/** Whether a point is in a hazard that hurts a team. Without a team, any hazard counts. */
export function isHazardAt(level: Level, x: number, y: number, team?: string): boolean {
  if (!hasHazards(level)) return false;
  const tile = tileAt(level, x, y);
  return (
    level.terrains?.some(({ name, damage, hurts = team }) => name === tile && damage && hurts === (team ?? hurts)) ??
    false
  );
}

export function touchesHazard(level: Level, { x, y, width, height }: Readonly<Box>, team?: string): boolean {
  if (!hasHazards(level)) return false;
  for (let row = Math.floor(y - height + INSET); row < y - INSET; row++)
    for (let column = Math.floor(x - width / 2 + INSET); column < x + width / 2 - INSET; column++)
      if (isHazardAt(level, column + 0.5, row + 0.5, team)) return true;
  return false;
}

/** Whether a floor, as `floorBelow` reports it, is the bottom of a pit or is covered by a hazard. */
export function isDeadlyFloor(level: Level, x: number, floor: number, team?: string): boolean {
  return floor >= level.height || isHazardAt(level, x, floor - INSET, team);
}
