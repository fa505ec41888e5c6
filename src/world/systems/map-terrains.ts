// Fits the terrains and the moving platforms of a level to a scene.
import { getOwn } from '../../core/index.js';
import { type Level, type Spawn, Tile, withTerrain } from '../../level/index.js';
import {
  addTerrain,
  applySurfaces,
  areaOfShape,
  FIRST_TERRAIN,
  isSliver,
  lettersOf,
  MAX_TERRAINS,
  NoteList,
  normalizeName,
  rulesOf,
  type Terrain,
} from '../../level/internal.js';
import type { SceneSpec } from '../definitions/scene.js';

/** From above, a slope that covers less of its tile than this can be rounded away. The low half of a gentle slope is not. */
const SMALLEST_WALL = 0.25;

/** Returns a copy of a level in which the letters of a scene's `terrain` and `surfaces` are tiles and platforms. */
export function withSceneLetters(level: Level, { terrain, surfaces }: SceneSpec): Level {
  return applySurfaces(withTerrain(level, terrain), surfaces);
}

/**
 * Returns a copy of an editor's level with the scene's terrains. Each terrain of the level becomes the scene's terrain of
 * that name. If the scene has none, a slope, a ladder or a hazard is kept, and any other terrain becomes plain ground.
 */
export function fitTerrainsToScene(level: Level, scene: SceneSpec): Level {
  const terrains: Terrain[] = [
    ...Object.entries(scene.terrain).map(([letter, name]) => ({ letter, name })),
    ...scene.surfaces.terrains,
  ];
  const sceneNames = terrains.map(({ name }) => normalizeName(name));
  const isTopDown = scene.perspective === 'top-down';
  const notes = new NoteList();
  const codeOf = (terrain: Terrain): Tile => {
    const index = sceneNames.indexOf(normalizeName(terrain.name));
    if (index >= 0 && !terrain.shape) return FIRST_TERRAIN + index;
    if (!rulesOf(terrain) || (isTopDown && terrain.ladder)) return Tile.empty;
    if (isTopDown && terrain.shape) {
      notes.add('shape', 'slope', 'the scene is seen from above, so it was rounded to whole tiles.');
      return Tile.solid;
    }
    if (terrains.length === MAX_TERRAINS) {
      const result = terrain.shape ? 'fills its whole tile' : 'is plain open ground';
      notes.add(
        'terrain',
        terrain.name,
        `a level holds ${MAX_TERRAINS} terrains with the scene's own, so it ${result}.`,
      );
      return terrain.shape ? Tile.solid : Tile.empty;
    }
    addTerrain(terrains, terrain);
    return FIRST_TERRAIN + terrains.length - 1;
  };
  const codes = (level.terrains ?? []).map(codeOf);
  const tiles = codes.length === 0 ? level.tiles : level.tiles.map((tile) => codes[tile - FIRST_TERRAIN] ?? tile);
  if (isTopDown && codes.length > 0) for (const index of sliversIn(level)) tiles[index] = Tile.empty;
  if (isTopDown && level.platforms)
    notes.add('object', 'moving platform', 'the scene is seen from above, so it was left out.', level.platforms.length);

  const surfaceLetters = lettersOf(scene.surfaces);
  const isTile = ({ type, x }: Spawn): boolean =>
    (getOwn(scene.terrain, type) !== undefined || surfaceLetters.includes(type)) && x >= 0 && x < level.width;
  const platforms = isTopDown ? undefined : level.platforms;
  const fitted = withSceneLetters({ ...level, tiles, terrains, platforms, spawns: level.spawns.filter(isTile) }, scene);
  const kept = (level.notes ?? []).filter(
    ({ about, name }) => about !== 'terrain' || !sceneNames.includes(normalizeName(name)),
  );
  return { ...fitted, spawns: level.spawns.filter((spawn) => !isTile(spawn)), notes: [...kept, ...notes.list()] };
}

/** Lists the tiles that hold only the thin, slanted edge of a wall. */
function sliversIn({ width, height, tiles, terrains = [] }: Level): Set<number> {
  const areas = [0, 1, 0, ...terrains.map(({ shape = [] }) => areaOfShape(shape))];
  const small: number[] = [];
  for (let i = 0; i < tiles.length; i++) if (areas[tiles[i]] > 0 && areas[tiles[i]] < SMALLEST_WALL) small.push(i);
  const sliversOf = (isBulk: (index: number) => boolean): Set<number> => {
    const isEdge = (index: number): boolean =>
      isSliver(terrains[tiles[index] - FIRST_TERRAIN].shape ?? [], (columns, rows) => {
        const [x, y] = [(index % width) + columns, Math.floor(index / width) + rows];
        return x >= 0 && x < width && y >= 0 && y < height && isBulk(y * width + x);
      });
    return new Set(small.filter(isEdge));
  };
  const edges = sliversOf((index) => areas[tiles[index]] >= SMALLEST_WALL);
  // The tip of a wall's corner touches only other slivers.
  return new Set([...edges, ...sliversOf((index) => edges.has(index))]);
}
