import { Expect, refuse, show } from '../core/index.js';
import { type Level, type Spawn, Tile } from './level.js';

export const MAX_LEVEL_SIDE = 4096;
const TILES = new Map<string, Tile>([
  ['.', Tile.empty],
  [' ', Tile.empty],
  ['\u00a0', Tile.empty],
  ['#', Tile.solid],
  ['=', Tile.oneWay],
]);
const LETTERS = ['.', '#', '='];
const MOST_LETTERS = 1 << 20;

/**
 * Reads rows of characters: `#` solid, `=` one-way, `.` or a space empty. Any other character is a spawn of that type,
 * standing on the bottom of its tile. Short rows are padded, and blank lines above and below are left out.
 */
export function parseLevel(text: string, name = 'level'): Level {
  // One more than the limit of lines is enough to refuse, and saves splitting a huge text.
  const lines = new Expect('level')
    .text(text, name)
    .replace(/^\ufeff/, '')
    .trimEnd()
    .split(/\r\n?|\n/, MAX_LEVEL_SIDE + 1)
    .map((line) => line.trimEnd());
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), 0);
  if (width > MAX_LEVEL_SIDE || lines.length > MAX_LEVEL_SIDE)
    refuse('level', name, `a level can be at most ${MAX_LEVEL_SIDE} tiles wide and high.`);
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
      const tile = TILES.get(letter);
      if (tile !== undefined) {
        tiles[row * width + column] = tile;
        continue;
      }
      const where = `row ${top + row + 1}, column ${column + 1}`;
      if (/[\s\p{C}]/u.test(letter)) {
        const whole = String.fromCodePoint(line.codePointAt(column) as number);
        refuse(
          'level',
          `${name}, ${where}`,
          `${show(whole)} is not one tile wide. Use "." or a space for air, and letters for spawns.`,
        );
      }
      if (spawns.length === MOST_LETTERS)
        refuse('level', name, `a level can have at most ${MOST_LETTERS} spawns and tiles of terrain.`);
      spawns.push({ type: letter, x: column + 0.5, y: row + 1, where });
    }
  }
  return { name, width, height, tiles, spawns };
}

/** A level's tiles as rows of text, without its spawns. */
export function rowsOf({ width, height, tiles, terrains = [] }: Level): string[] {
  const letters = [...LETTERS, ...terrains.map(({ letter }) => letter)];
  return Array.from({ length: height }, (_, row) =>
    Array.from(tiles.subarray(row * width, (row + 1) * width), (tile) => letters[tile]).join(''),
  );
}
