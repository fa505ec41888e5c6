// Makes spawns of a map's objects.

import type { Point, Spawn } from '../level/index.js';
import { lettersIn, MAX_NAME_LENGTH } from '../level/internal.js';
import type { Dimensions, DraftObject, Properties } from './draft.js';

/** The properties whose text says what an object is. */
const SORT_KEY = /^((enemy|monster|mob|entity|actor|spawn|object)?(type|kind|class|name)|enemy|monster|mob|species)$/;

/** Converts an object's pixels into tiles. `origin` is the level's top left in the editor, in pixels. */
export function spawnFor(object: DraftObject, origin: Point, tileSize: Dimensions): Spawn {
  const { type, name, properties, where, position, route, aliases = [], routeSource, layer } = object;
  const inTiles = ({ x, y }: Point): Point => ({
    x: (x - origin.x) / tileSize.width,
    y: (y - origin.y) / tileSize.height,
  });
  const { x, y, width, height } = object.standsAtPosition && position ? { ...position, width: 0, height: 0 } : object;
  // A Tiled layer's labels end with its own name and its class.
  const layers = [...new Set([layer.labels.at(-2) ?? '', ...layer.labels.toReversed(), layer.name])].filter(isName);
  return {
    type,
    ...(name !== '' && { name }),
    ...inTiles({ x: x + width / 2, y: y + height }),
    height: height / tileSize.height,
    properties,
    where,
    ...(aliases.length > 0 && { aliases }),
    ...(layers.length > 0 && { layers }),
    ...(route && { route: { points: route.points.map(inTiles), loop: route.loop } }),
    ...(routeSource && { routeSource }),
    ...(object.isPlatform && { isPlatform: true }),
  };
}

export function isName(text: string): boolean {
  return text !== '' && text.length <= MAX_NAME_LENGTH;
}

/** Returns the names that properties give to an object: the text of one such as `enemyType`, and each that is true. */
export function aliasesFrom(properties: Properties): string[] {
  const entries = Object.entries(properties);
  const sorts = entries.flatMap(([key, value]) => {
    const isSort = typeof value === 'string' && isName(value) && SORT_KEY.test(lettersIn(key));
    if (!isSort || /^(true|false)$/i.test(value)) return [];
    return /^(enemy|monster|mob)/.test(lettersIn(key)) ? [value, 'enemy'] : [value];
  });
  // A flag such as `isEnemy` says the same as `enemy`.
  const flags = entries.flatMap(([key, value]) =>
    value === true || value === 'true'
      ? /^is_?(enemy|player)$/i.test(key)
        ? [key, key.replace(/^is_?/i, '')]
        : key
      : [],
  );
  return [...sorts, ...flags];
}
