// Chooses the tiles, the landscape and the weather that a level is drawn with.
import type { World } from 'foekit/world';
import type { PlayedMap } from '../art/level-art.js';
import type { Landscape } from './backdrop.js';
import { hasRoof } from './cave.js';
import { OBSERVATORY_TILES } from './observatory.js';
import { SIDE_TILES } from './side-tiles.js';
import type { TileArt } from './terrain.js';
import { isDungeon, TOP_DOWN_TILES } from './top-down-tiles.js';

/** A level, the scene that is played in it, and the editor's map that it came from. */
export type Setting = Pick<World, 'level' | 'scene'> & { readonly map?: PlayedMap };

export interface SceneryArt {
  readonly tiles: TileArt;
  readonly landscape: Landscape | undefined;
  readonly hasWeather: boolean;
}

/** Some bosses bring their own scenery to any scene that they are in. */
export function sceneryOf({ level, scene }: Setting, isTopDown: boolean): SceneryArt {
  const has = (kind: string): boolean => scene.kinds.some(({ name }) => name === kind);
  if (!isTopDown)
    return {
      tiles: SIDE_TILES,
      landscape: hasRoof(level) ? 'cave' : has('duellist') ? 'grove' : 'ruins',
      hasWeather: false,
    };
  if (has('orrery')) return { tiles: OBSERVATORY_TILES, landscape: undefined, hasWeather: false };
  return { tiles: TOP_DOWN_TILES, landscape: undefined, hasWeather: !isDungeon(level) };
}
