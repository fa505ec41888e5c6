import { refuse, show } from '../core/index.js';
import { type Level, Tile } from '../level/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import { inFile } from './schema.js';

const OPEN = '.GS';
const BLOCKED = '@OTW';

/** Whether some text starts as a Moving AI benchmark map does. */
export function isMovingAiMap(text: string): boolean {
  return /^\s*type\s+\w+\s*[\r\n]\s*(height|width)\b/i.test(text);
}

/** Reads a Moving AI benchmark map. `.`, `G` and `S` are open, and its other tiles are solid. */
export function parseMovingAiMap(text: string, name: string): Level {
  const lines = inFile
    .text(text, name)
    .trim()
    .split(/\r\n?|\n/, MAX_LEVEL_SIDE * 2)
    .map((line) => line.trim());
  const top = lines.findIndex((line) => line.toLowerCase() === 'map') + 1;
  if (top === 0) refuse('level', name, 'its header has no line "map" before the tiles.');
  const [height, width] = ['height', 'width'].map((key) => {
    const value = lines
      .slice(0, top)
      .find((line) => line.toLowerCase().startsWith(key))
      ?.slice(key.length)
      .trim();
    return inFile.number(value && /^\d+$/.test(value) ? Number(value) : value, `${name} › ${key}`, {
      min: 1,
      max: MAX_LEVEL_SIDE,
      integer: true,
    });
  });
  const rows = lines.slice(top).filter((line) => line !== '');
  if (rows.length !== height) refuse('level', name, `its header says ${height} rows, but it has ${rows.length}.`);

  const tiles = new Uint8Array(width * height);
  rows.forEach((row, y) => {
    if (row.length !== width)
      refuse('level', `${name}, row ${y + 1}`, `its header says ${width} columns, but this row has ${row.length}.`);
    for (let x = 0; x < width; x++) {
      if (BLOCKED.includes(row[x])) tiles[y * width + x] = Tile.solid;
      else if (!OPEN.includes(row[x]))
        refuse('level', `${name}, row ${y + 1}, column ${x + 1}`, `${show(row[x])} is not one of ${OPEN}${BLOCKED}.`);
    }
  });
  return { name, width, height, tiles, spawns: [] };
}
