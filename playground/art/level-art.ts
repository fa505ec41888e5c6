// Finds the art of the level that a world is in. A level holds no art, so this keeps a list of the maps that the page has
// read, and picks the one that the level came from.
import type { MapLevel } from 'foekit/formats';
import { type Level, Tile } from 'foekit/level';
import type { Scene, StartOptions, World } from 'foekit/world';
import {
  type LevelArt,
  type LevelSource,
  onLevelRead,
  type PlacedTile,
  readLevelArt,
  type TileLayer,
} from '../../src/formats/art/index.js';
import { asPlayed, type SceneSpec } from '../../src/world/internal.js';

const MAX_MAPS = 256;
/** A level of another name counts as a map's if no more than this share of the map's walls differ. */
const MAX_DIFFERENCE = 0.1;

/** The map that a world's level came from. */
export interface PlayedMap {
  readonly read: LevelSource['level'] & Partial<MapLevel>;
  /** The level as the scene began it, with the spawns that became actors, and before any tile was changed. */
  readonly played: Level;
  /** This is undefined until the art has been read, and if it could not be. */
  art?: LevelArt;
  /** Whether a tile stays where the editor shows it. Those of actors and of moving platforms do not. */
  isScenery(tile: PlacedTile, layer: TileLayer): boolean;
}

class LevelArtFinder {
  /** Why the present level's art cannot be drawn, if it cannot. */
  note: string | undefined;
  /** The maps that have been read, with the latest first. */
  private sources: readonly LevelSource[] = [];
  private readonly arts = new WeakMap<LevelSource, Promise<LevelArt>>();
  private found: { readonly key: readonly unknown[]; readonly map: PlayedMap | undefined } | undefined;

  constructor() {
    onLevelRead((source) => {
      this.sources = [source, ...this.sources].slice(0, MAX_MAPS);
    });
  }

  /** Call this on each frame. `given` is what the page starts the scene with. */
  mapOf({ level, scene }: World, given: Pick<StartOptions, 'level' | 'spawn'>): PlayedMap | undefined {
    // A change of tiles makes a new level object, which keeps the same `spawns`.
    const key = [level.spawns, scene, this.sources, given];
    if (this.found?.key.every((part, i) => part === key[i])) return this.found.map;
    const source = this.sourceOf(level, given.level);
    const map = source && playedMapOf(source, scene, given.spawn);
    // The art of a map that was saved again stays until the new art has been read, so that the screen does not flicker.
    if (map && map.read.name === this.found?.map?.read.name) map.art = this.found.map.art;
    this.found = { key, map };
    this.note = undefined;
    if (source && map) void this.readArt(source, map);
    return map;
  }

  /** A level from a save or a replay has lost its name, so it is known by its walls. */
  private sourceOf(level: Level, given: Level | undefined): LevelSource | undefined {
    const fitting = this.sources.filter(
      ({ level: { width, height } }) => width === level.width && height === level.height,
    );
    const named = fitting.filter((source) => source.level.name === level.name);
    return (
      named.find((source) => source.level === given) ??
      named[0] ??
      fitting
        .map((source) => ({ source, difference: differenceOf(source.level, level) }))
        .filter(({ difference }) => difference <= MAX_DIFFERENCE)
        .sort((a, b) => a.difference - b.difference)[0]?.source
    );
  }

  private async readArt(source: LevelSource, map: PlayedMap): Promise<void> {
    const art = this.arts.get(source) ?? readLevelArt(source);
    this.arts.set(source, art);
    try {
      map.art = await art;
    } catch (error) {
      map.art = undefined;
      if (this.found?.map === map) this.note = `The level's art is not drawn. ${(error as Error).message}`;
    }
  }
}

/** The tiles that are a wall in only one of two levels, as a share of the map's walls. Terrains are not compared. */
function differenceOf(map: Level, level: Level): number {
  let [walls, differing] = [0, 0];
  map.tiles.forEach((tile, i) => {
    if (tile === Tile.solid) walls++;
    if (tile <= Tile.oneWay && (tile === Tile.solid) !== (level.tiles[i] === Tile.solid)) differing++;
  });
  return walls > 0 ? differing / walls : Infinity;
}

function playedMapOf({ level: read }: LevelSource, scene: Scene, spawn: StartOptions['spawn']): PlayedMap {
  const played = playedLevelOf(read, scene, spawn);
  const actors = new Set(played.spawns.map(({ where }) => where));
  const moving = new Set([...actors, ...((read as Partial<MapLevel>).platformObjects ?? [])]);
  // An actor can also be a tile of a tile layer. Other layers keep their tiles in that cell.
  const stamped = new Set(
    read.spawns.flatMap(({ where, layers = [] }) =>
      actors.has(where) ? layers.map((name) => `${name} ${where}`) : [],
    ),
  );
  return {
    read,
    played,
    isScenery: ({ object, cell }, { name }) =>
      object ? !moving.has(object.where) : !stamped.has(`${name} the tile at column ${cell?.x}, row ${cell?.y}`),
  };
}

function playedLevelOf(read: Level, scene: Scene, spawn: StartOptions['spawn']): Level {
  try {
    return asPlayed(scene as SceneSpec, read, { spawn });
  } catch {
    // A save can bring a level that the scene could not start in. Its scenery is drawn all the same.
    return { ...read, spawns: [] };
  }
}

/** This listens from the moment that the page loads, and so hears of the maps that a scene reads as it is imported. */
export const levelArt = new LevelArtFinder();
