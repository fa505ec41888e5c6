// Fits the terrains and the moving platforms of a level to a scene.
import { getOwn } from '../../core/index.js';
import { type Level, type Spawn, Tile, withTerrain } from '../../level/index.js';
import {
  addTerrain,
  applySurfaces,
  FIRST_TERRAIN,
  lettersOf,
  MAX_TERRAINS,
  NoteList,
  normalizeName,
  rulesOf,
  type Terrain,
} from '../../level/internal.js';
import type { SceneSpec } from '../definitions/scene.js';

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
    if ((isTopDown && terrain.shape) || terrains.length === MAX_TERRAINS) {
      notes.add('shape', 'slope', 'this scene has no use for it, so it fills its whole tile.');
      return terrain.shape ? Tile.solid : Tile.empty;
    }
    addTerrain(terrains, terrain);
    return FIRST_TERRAIN + terrains.length - 1;
  };
  const codes = (level.terrains ?? []).map(codeOf);
  const tiles = codes.length === 0 ? level.tiles : level.tiles.map((tile) => codes[tile - FIRST_TERRAIN] ?? tile);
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
