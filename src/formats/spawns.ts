// Makes spawns of a map's objects.

import type { Point, Spawn } from '../level/index.js';
import type { Dimensions, DraftObject } from './draft.js';

/** Converts an object's pixels into tiles. `origin` is the level's top left in the editor, in pixels. */
export function spawnFor(object: DraftObject, origin: Point, tileSize: Dimensions): Spawn {
  const { type, name, x, y, width, height, properties, where } = object;
  return {
    type,
    ...(name !== '' && { name }),
    x: (x + width / 2 - origin.x) / tileSize.width,
    y: (y + height - origin.y) / tileSize.height,
    height: height / tileSize.height,
    properties,
    where,
  };
}
