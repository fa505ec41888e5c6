// Levels that are drawn as rows of characters, and the terrains that extra characters stand for.

import { Expect, inDefinition, refuse, show } from '../core/index.js';
import { BUILT_IN_TILES, codeAt, FIRST_TERRAIN, type Level, type Spawn, Tile } from './level.js';
import { checkedPlatforms } from './platforms.js';
import { checkedRules, rulesOf, type Terrain } from './terrain.js';

export const MAX_LEVEL_SIDE = 4096;
const TILE_BY_LETTER = new Map<string, Tile>([
  ['.', Tile.empty],
  [' ', Tile.empty],
  ['\u00a0', Tile.empty],
  ['#', Tile.solid],
  ['=', Tile.oneWay],
]);
const LETTERS = ['.', '#', '='];
const MAX_SPAWNS = 1 << 20;

/**
 * Reads a level from rows of characters: `#` is solid, `=` is one-way, and `.` or a space is empty. Any other character
 * is a spawn of that type, standing on the bottom of its tile. Short rows are padded, and blank lines above and below
 * the rows are left out.
 *
 * @example
 * ```ts
 * import { parseLevel, tileAt } from 'foekit/level';
 *
 * const level = parseLevel(['@..==..P', '########'].join('\n'), 'ledge');
 * console.log(level.width, level.height); // 8 2
 * console.log(tileAt(level, 3, 0)); // oneWay
 * console.log(level.spawns.map(({ type }) => type)); // [ '@', 'P' ]
 * ```
 */
export function parseLevel(text: string, name = 'level'): Level {
  return parseRows(text, name, []);
}

export function checkLevelSize(width: number, height: number, place: string): void {
  if (width > MAX_LEVEL_SIDE || height > MAX_LEVEL_SIDE)
    refuse('level', place, `a level can be at most ${MAX_LEVEL_SIDE} tiles wide and high.`);
}

/** Like `parseLevel`, but the letters of these terrains are read as tiles. */
export function parseRows(text: string, name: string, terrains: readonly Terrain[]): Level {
  const tileByLetter = new Map([...TILE_BY_LETTER, ...tilesOfTerrains(terrains)]);
  // Splitting stops one line past the limit. That is enough to refuse the level, and saves splitting a huge text.
  const lines = new Expect('level')
    .text(text, name)
    .replace(/^\ufeff/, '')
    .trimEnd()
    .split(/\r\n?|\n/, MAX_LEVEL_SIDE + 1)
    .map((line) => line.trimEnd());
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0);
  checkLevelSize(width, lines.length, name);
  if (width === 0)
    refuse('level', name, 'it is empty. Draw it in rows of "#" for walls, "." for air and "@" for the hero.');

  const top = lines.findIndex((line) => line !== '');
  const height = lines.length - top;
  const tiles = new Uint8Array(width * height);
  const spawns: Spawn[] = [];
  for (let row = 0; row < height; row++) {
    const line = lines[top + row];
    for (let column = 0; column < line.length; column++) {
      const letter = line[column];
      const tile = tileByLetter.get(letter);
      if (tile !== undefined) {
        tiles[row * width + column] = tile;
        continue;
      }
      const where = `row ${top + row + 1}, column ${column + 1}`;
      if (/[\s\p{C}]/u.test(letter)) {
        const character = String.fromCodePoint(line.codePointAt(column) as number);
        const problem = `${show(character)} is not one tile wide. Use "." or a space for air, and letters for spawns.`;
        refuse('level', `${name}, ${where}`, problem);
      }
      if (spawns.length === MAX_SPAWNS)
        refuse('level', name, `a level can have at most ${MAX_SPAWNS} spawns and tiles of terrain.`);
      spawns.push({ type: letter, x: column + 0.5, y: row + 1, where });
    }
  }
  return { name, width, height, tiles, spawns, ...(terrains.length > 0 && { terrains }) };
}

function tilesOfTerrains(terrains: readonly Terrain[]): Map<string, Tile> {
  return new Map(terrains.map(({ letter }, i) => [letter, FIRST_TERRAIN + i]));
}

/** Writes a level's tiles as rows of text, without its spawns. */
export function rowsOf({ width, height, tiles, terrains = [] }: Level): string[] {
  const codes = [...LETTERS, ...terrains.map(({ letter }) => letter)].map((letter) => letter.charCodeAt(0));
  const line = new Array<number>(width);
  return Array.from({ length: height }, (_, row) => {
    for (let column = 0; column < width; column++)
      line[column] = codes[tiles[row * width + column]] ?? codes[Tile.empty];
    return String.fromCharCode(...line);
  });
}

export const MAX_TERRAINS = 256 - FIRST_TERRAIN;
/** A terrain that needs a letter gets one from this code point on, where there is a long enough run of letters. */
export const FIRST_SPARE_LETTER = 0x100;

export function isTerrainLetter(letter: unknown): letter is string {
  return typeof letter === 'string' && /^[^#=.@\s]$/.test(letter);
}

/** Throws if a terrain is given the name of a built-in tile. */
export function expectNotBuiltInTile(name: unknown, place: string): void {
  if (BUILT_IN_TILES.includes(name as string))
    inDefinition.wrong(name, place, 'a name other than empty, solid and oneWay');
}

/** Adds a terrain to a list. It gets a spare letter if its own is taken, or cannot be drawn in a row of text. */
export function addTerrain(terrains: Terrain[], terrain: Terrain): void {
  const isFree = (letter: string): boolean =>
    isTerrainLetter(letter) && terrains.every((each) => each.letter !== letter);
  let { letter } = terrain;
  for (let code = FIRST_SPARE_LETTER; !isFree(letter); code++) letter = String.fromCharCode(code);
  terrains.push({ ...terrain, letter });
}

/** A level's terrains and then the legend's, each with a letter of its own, so that every tile can be written as text. */
function mergedTerrains(level: Level, legend: Readonly<Record<string, string>>): Terrain[] {
  const terrains: Terrain[] = [];
  for (const [i, terrain] of inDefinition.list(level.terrains ?? [], 'terrain', MAX_TERRAINS).entries()) {
    const { letter, name } = terrain as Terrain;
    addTerrain(terrains, { letter, name, ...checkedRules(terrain, inDefinition, `${level.name} › terrains[${i}]`) });
  }
  for (const [letter, name] of Object.entries(inDefinition.record(legend, 'terrain'))) {
    if (!isTerrainLetter(letter)) inDefinition.wrong(letter, 'terrain', 'one character other than #, =, . and @');
    expectNotBuiltInTile(name, `terrain › ${letter}`);
    const isKnown = terrains.some((each) => each.letter === letter) && terrains.some((each) => each.name === name);
    if (!isKnown) addTerrain(terrains, { letter, name: inDefinition.name(name, `terrain › ${letter}`) });
    inDefinition.list(terrains, 'terrain', MAX_TERRAINS);
  }
  // A level that was built by hand may have tile numbers that no terrain stands for. Such tiles count as empty.
  let highest = 0;
  for (const tile of level.tiles) if (tile > highest) highest = tile;
  while (FIRST_TERRAIN + terrains.length <= highest) addTerrain(terrains, { letter: '', name: 'empty' });
  return terrains;
}

const NEIGHBOUR_OFFSETS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/**
 * Returns a copy of a level in which some letters are terrain instead of spawns:
 * `withTerrain(level, { '~': 'water' })`. A spawn's letter hides the tile under it, so a spawn that is surrounded by
 * one plain terrain is given that terrain.
 */
export function withTerrain(level: Level, legend: Readonly<Record<string, string>>): Level {
  const terrains = mergedTerrains(level, legend);
  const codes = tilesOfTerrains(terrains);
  const tiles = level.tiles.slice();
  const cellOf = ({ x, y }: Spawn): [column: number, row: number] => [Math.floor(x), Math.ceil(y) - 1];
  const indexOf = ([column, row]: readonly number[]): number => row * level.width + column;
  const spawns = level.spawns.filter((spawn) => !codes.has(spawn.type));
  for (const spawn of level.spawns)
    if (codes.has(spawn.type)) tiles[indexOf(cellOf(spawn))] = codes.get(spawn.type) as number;

  const result = { name: level.name, width: level.width, height: level.height, tiles, spawns, terrains };
  const platforms = checkedPlatforms(level.platforms ?? [], inDefinition, `${level.name} › platforms`);
  const underSpawns = new Set(spawns.map((spawn) => indexOf(cellOf(spawn))));
  for (const [column, row] of spawns.map(cellOf)) {
    const around = NEIGHBOUR_OFFSETS.map(([dx, dy]) => [column + dx, row + dy])
      .filter((cell) => cell[1] >= 0 && cell[1] < level.height && !underSpawns.has(indexOf(cell)))
      .map(([x, y]) => codeAt(result, x, y))
      .filter((tile) => tile !== Tile.solid);
    const isSurrounded = around.length >= 2 && around.every((tile) => tile >= FIRST_TERRAIN && tile === around[0]);
    if (isSurrounded && !rulesOf(terrains[around[0] - FIRST_TERRAIN]) && codeAt(result, column, row) === Tile.empty)
      tiles[indexOf([column, row])] = around[0];
  }
  return platforms.length > 0 ? { ...result, platforms } : result;
}
