// Fits the terrains of a level from an editor to a scene.
import { getOwn } from '../../core/index.js';
import { type Level, type Spawn, Tile, withTerrain } from '../../level/index.js';
import { FIRST_TERRAIN, normalizeName } from '../../level/internal.js';
import type { SceneSpec } from '../definitions/scene.js';

export function fitTerrainsToScene(level: Level, { terrain }: SceneSpec): Level {
  const isTerrain = ({ type, x }: Spawn): boolean => getOwn(terrain, type) !== undefined && x >= 0 && x < level.width;
  const known = new Set(Object.values(terrain).map(normalizeName));
  const notes = (level.notes ?? []).filter(({ about, name }) => about !== 'terrain' || !known.has(normalizeName(name)));
  const ground = withTerrain({ ...withSceneTerrains(level, terrain), spawns: level.spawns.filter(isTerrain) }, terrain);
  return { ...ground, spawns: level.spawns.filter((spawn) => !isTerrain(spawn)), notes };
}

/** A save holds tiles as the scene's letters, so each terrain becomes the scene's terrain of that name, or plain ground. */
function withSceneTerrains(level: Level, legend: Readonly<Record<string, string>>): Level {
  const terrains = Object.entries(legend).map(([letter, name]) => ({ letter, name }));
  const codes = (level.terrains ?? []).map(({ name }) => {
    const index = terrains.findIndex((terrain) => normalizeName(terrain.name) === normalizeName(name));
    return index < 0 ? Tile.empty : FIRST_TERRAIN + index;
  });
  const tiles = codes.length === 0 ? level.tiles : level.tiles.map((tile) => codes[tile - FIRST_TERRAIN] ?? tile);
  return { ...level, tiles, terrains };
}
