// The letters of a text level that stand for slopes, ladders, hazards and moving platforms.

import { inDefinition, isRecord, refuse } from '../core/index.js';
import { FIRST_TERRAIN, type Level, type Spawn } from './level.js';
import {
  checkedMotion,
  MAX_PLATFORMS,
  type MovingPlatform,
  PLATFORM_MOTION_KEYS,
  type PlatformMotion,
} from './platforms.js';
import {
  DAMAGE_LIMITS,
  DEFAULT_HAZARD_DAMAGE,
  MAX_PARTS_IN_TILE,
  rulesOf,
  slopeShape,
  type Terrain,
  type TerrainRules,
} from './terrain.js';
import { addTerrain, expectNotBuiltInTile, isTerrainLetter, MAX_TERRAINS } from './text.js';

/** A slope of any shape. */
export interface SlopeSurface {
  /**
   * The height of the ground, from 0 to 1, at evenly spaced points from the tile's left side to its right. `[0, 0.5]` is
   * the first half of a gentle rise. No stretch of a floor can be steeper than 45 degrees.
   */
  readonly slope: readonly number[];
  /** Whether the slope hangs from the top of its tile. Its heights are then measured down from there. Default false. */
  readonly ceiling?: boolean;
  /** The name that `tileAt` returns. The default is `slope`, a space and the letter. */
  readonly name?: string;
}

/** A tile that hurts the creatures that touch it. */
export interface HazardSurface {
  /** The damage of each touch. */
  readonly damage: number;
  /** The only team that the hazard hurts, such as `hero`. By default it hurts every creature. */
  readonly hurts?: string;
  /** The name of the tile, and of the attack in reports. The default is `hazard`, a space and the letter. */
  readonly name?: string;
}

/**
 * What a letter of a text level stands for. `slopeUp` rises to the right at 45 degrees, and `slopeDown` falls. With a
 * `PlatformMotion`, each unbroken row of the letter is one moving platform.
 */
export type Surface = 'slopeUp' | 'slopeDown' | 'ladder' | 'hazard' | SlopeSurface | HazardSurface | PlatformMotion;

/** The surfaces of a scene, once they have been checked. */
export interface Surfaces {
  readonly terrains: readonly Terrain[];
  readonly platformsByLetter: ReadonlyMap<string, PlatformMotion>;
}

const NAMED: Readonly<Record<string, TerrainRules>> = {
  slopeUp: { shape: slopeShape([0, 1]) },
  slopeDown: { shape: slopeShape([1, 0]) },
  ladder: { ladder: true },
  hazard: { damage: DEFAULT_HAZARD_DAMAGE },
};
/** In tiles. A solid platform fills the tiles of its letters. */
const ONE_WAY_PLATFORM_HEIGHT = 0.5;

export function checkedSurfaces(legend: unknown, place: string): Surfaces {
  const terrains: Terrain[] = [];
  const platformsByLetter = new Map<string, PlatformMotion>();
  for (const [letter, surface] of Object.entries(inDefinition.record(legend, place))) {
    if (!isTerrainLetter(letter)) inDefinition.wrong(letter, place, 'one character other than #, =, . and @');
    const at = `${place}.${letter}`;
    if (isRecord(surface) && 'moves' in surface) {
      platformsByLetter.set(
        letter,
        checkedMotion(inDefinition.record(surface, at, PLATFORM_MOTION_KEYS), inDefinition, at),
      );
      continue;
    }
    const terrain = checkedTerrain(letter, surface, at);
    if (terrains.some((other) => other.name === terrain.name && !haveSameRules(other, terrain)))
      refuse('definition', at, `another surface is called "${terrain.name}" too. Give this one another "name".`);
    terrains.push(terrain);
  }
  return { terrains, platformsByLetter };
}

export function lettersOf({ terrains, platformsByLetter }: Surfaces): string[] {
  return [...terrains.map(({ letter }) => letter), ...platformsByLetter.keys()];
}

function checkedTerrain(letter: string, surface: unknown, place: string): Terrain {
  if (typeof surface === 'string') {
    inDefinition.known(surface, place, 'surface', Object.keys(NAMED));
    return { letter, name: surface, ...NAMED[surface] };
  }
  if (!isRecord(surface) || !('slope' in surface || 'damage' in surface))
    return inDefinition.wrong(surface, place, 'the name of a surface, or an object with "slope", "damage" or "moves"');
  const isSlope = 'slope' in surface;
  const given = inDefinition.record(
    surface,
    place,
    isSlope ? ['slope', 'ceiling', 'name'] : ['damage', 'hurts', 'name'],
  );
  const name = inDefinition.name(given.name ?? `${isSlope ? 'slope' : 'hazard'} ${letter}`, `${place}.name`);
  expectNotBuiltInTile(name, `${place}.name`);
  if (isSlope) {
    const isCeiling = inDefinition.flag(given.ceiling ?? false, `${place}.ceiling`);
    return { letter, name, shape: slopeShape(checkedHeights(given.slope, isCeiling, `${place}.slope`), isCeiling) };
  }
  const damage = inDefinition.number(given.damage, `${place}.damage`, DAMAGE_LIMITS);
  const hurts = given.hurts === undefined ? undefined : inDefinition.text(given.hurts, `${place}.hurts`);
  return { letter, name, ...rulesOf({ damage, hurts }) };
}

function checkedHeights(source: unknown, isCeiling: boolean, place: string): number[] {
  const heights = inDefinition
    .list(source, place, MAX_PARTS_IN_TILE + 1)
    .map((height, i) => inDefinition.number(height, `${place}[${i}]`, { min: 0, max: 1 }));
  if (heights.length < 2 || heights.every((height) => height === 0))
    inDefinition.wrong(source, place, 'two or more heights, of which one is above 0');
  const isTooSteep = (height: number, i: number): boolean =>
    Math.abs(height - heights[i]) > 1 / (heights.length - 1) + Number.EPSILON;
  if (!isCeiling && heights.slice(1).some(isTooSteep))
    refuse('definition', place, 'it is steeper than 45 degrees, so nobody could walk up it. Use a solid tile.');
  return heights;
}

export function haveSameRules(a: TerrainRules, b: TerrainRules): boolean {
  return JSON.stringify(rulesOf(a)) === JSON.stringify(rulesOf(b));
}

/**
 * Returns a copy of a level in which some letters are slopes, ladders, hazards or moving platforms instead of spawns. A
 * scene does this with its `surfaces`.
 *
 * @example
 * ```ts
 * import { parseLevel, tileAt, withSurfaces } from 'foekit/level';
 *
 * const level = withSurfaces(parseLevel(['../#H', '#####'].join('\n')), { '/': 'slopeUp', H: 'ladder' });
 * console.log(tileAt(level, 2, 0), tileAt(level, 4, 0)); // slopeUp ladder
 * ```
 */
export function withSurfaces(level: Level, legend: Readonly<Record<string, Surface>>): Level {
  return applySurfaces({ ...level, tiles: level.tiles.slice() }, checkedSurfaces(legend, 'surfaces'));
}

/** Does the work of `withSurfaces`, and writes into the tiles of the level that it is given. */
export function applySurfaces(level: Level, surfaces: Surfaces): Level {
  const { platformsByLetter } = surfaces;
  if (surfaces.terrains.length + platformsByLetter.size === 0) return level;
  const terrains = [...(level.terrains ?? [])];
  const codes = new Map<string, number>();
  for (const terrain of surfaces.terrains) {
    const known = terrains.findIndex((other) => other.name === terrain.name && haveSameRules(other, terrain));
    codes.set(terrain.letter, FIRST_TERRAIN + (known >= 0 ? known : terrains.length));
    if (known < 0) addTerrain(terrains, terrain);
  }
  inDefinition.list(terrains, 'surfaces', MAX_TERRAINS);

  const isInside = ({ x, y }: Spawn): boolean => x >= 0 && x < level.width && y > 0 && y <= level.height;
  for (const spawn of level.spawns) {
    const code = codes.get(spawn.type);
    if (code !== undefined && isInside(spawn))
      level.tiles[(Math.ceil(spawn.y) - 1) * level.width + Math.floor(spawn.x)] = code;
  }
  const platforms = [...(level.platforms ?? []), ...platformsAmong(level.spawns, platformsByLetter)];
  if (platforms.length > MAX_PLATFORMS)
    refuse('level', level.name, `it has ${platforms.length} moving platforms, and the limit is ${MAX_PLATFORMS}.`);
  const spawns = level.spawns.filter(({ type }) => !codes.has(type) && !platformsByLetter.has(type));
  return { ...level, spawns, terrains, ...(platforms.length > 0 && { platforms }) };
}

/** Makes a platform of each unbroken row of one letter. The spawns of a text level are in reading order. */
function platformsAmong(spawns: readonly Spawn[], byLetter: Surfaces['platformsByLetter']): MovingPlatform[] {
  const platforms: MovingPlatform[] = [];
  for (const [i, { type, x, y }] of spawns.entries()) {
    const motion = byLetter.get(type);
    if (!motion) continue;
    const previous = spawns[i - 1];
    const continued = previous?.type === type && previous.y === y && previous.x === x - 1 ? platforms.pop() : undefined;
    const height = motion.solid ? 1 : ONE_WAY_PLATFORM_HEIGHT;
    platforms.push({
      left: continued?.left ?? x - 0.5,
      top: y - 1,
      width: (continued?.width ?? 0) + 1,
      height,
      ...motion,
    });
  }
  return platforms;
}
