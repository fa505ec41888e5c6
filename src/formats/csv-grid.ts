// Reads a grid of numbers with commas between them, which is how Tiled and LDtk export a single layer.

import { refuse } from '../core/index.js';
import { MAX_LEVEL_SIDE, NoteList } from '../level/internal.js';
import { type Draft, type DraftLayer, PLAIN_TILE } from './draft.js';
import { baseName } from './files.js';

/** A spreadsheet may save the grid again with semicolons or tabs. */
const SEPARATOR = /[,;\t]/;

/** A damaged grid is still known by its file's name, so that it is refused and not read as a text level. */
export function isCsvGrid(text: string, file: string): boolean {
  if (/\.csv$/i.test(file) && SEPARATOR.test(text)) return true;
  return /^\s*-?\d+ *, *-?\d/.test(text) && !/[^\d\s,-]/.test(text);
}

/** LDtk writes 0 for an empty cell. Tiled writes -1, and numbers its tiles from 0, so they are read as one more. */
export function draftCsvGrid(text: string, file: string): Draft {
  const lines = text.trim().split(/\r\n?|\n/, MAX_LEVEL_SIDE + 1);
  const cellsIn = (line: string): string[] =>
    line
      .trim()
      .replace(/[,;]$/, '')
      .split(SEPARATOR, MAX_LEVEL_SIDE + 1);
  const bounds = { x: 0, y: 0, width: cellsIn(lines[0]).length, height: lines.length };
  const shift = /-1(?!\d)/.test(text) ? 1 : 0;
  let values: Uint32Array | undefined;
  const readRow = (line: string, row: number): number[] => {
    const cells = cellsIn(line);
    const place = `${file}, row ${row + 1}`;
    if (cells.length !== bounds.width)
      refuse(
        'level',
        place,
        `it should have ${bounds.width} numbers, as the first row does, but has ${line.trim() ? cells.length : 0}.`,
      );
    return cells.map((cell, column) => {
      if (!/^ *-?\d{1,10} *$/.test(cell))
        refuse('level', `${place}, column ${column + 1}`, 'it is not a whole number.');
      // Tiled writes a flipped tile with its top bits set.
      return Number(cell) === -1 ? 0 : (Number(cell) & 0x0fff_ffff) + shift;
    });
  };
  const unpack = (): Uint32Array => {
    if (values) return values;
    values = new Uint32Array(bounds.width * bounds.height);
    for (const [row, line] of lines.entries()) values.set(readRow(line, row), row * bounds.width);
    return values;
  };
  const cell = { width: 1, height: 1 };
  const layer: DraftLayer = {
    ...{ name: baseName(file).replace(/\.\w+$/, ''), labels: ['collisions'], properties: {}, place: file },
    ...{ intGrid: 'collisions', isListed: true, cell, offset: { x: 0, y: 0 } },
    patches: [{ ...bounds, unpack }],
    tileOf: () => PLAIN_TILE,
  };
  return { tileSize: cell, bounds, layers: [layer], objects: [], tiles: [], notes: new NoteList() };
}
