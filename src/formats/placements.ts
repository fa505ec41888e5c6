// Reads the option that adds a hero or an enemy to a map, such as `enemy` or `wolf=12,4`.

import { refuse, show } from '../core/index.js';
import type { Level } from '../level/index.js';

const MAX_PLACEMENTS = 256;
const PLACEMENT = /^([^=]+)(?:=\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*)?$/;

/** Returns a level with placements. It then has `notes`, as a scene must fit it as it does an editor's map. */
export function withPlacements<L extends Level>(level: L, wanted: readonly string[]): L {
  const { name, width, height } = level;
  if (wanted.length > MAX_PLACEMENTS) refuse('level', name, `at most ${MAX_PLACEMENTS} actors can be placed in it.`);
  const placements = wanted.map((text) => {
    const [, type = '', column, row] = PLACEMENT.exec(text) ?? [];
    if (type.trim() === '' || (column === undefined && /\d\s*,/.test(type)))
      refuse(
        'level',
        name,
        `cannot place ${show(text)}. Write "enemy", "hero" or a kind, and for a tile add "=COLUMN,ROW".`,
      );
    if (column === undefined) return { type: type.trim() };
    const [x, y] = [Number(column), Number(row)];
    if (x < 0 || x >= width || y < 0 || y >= height) {
      const range = `its columns run from 0 to ${width - 1}, and its rows from 0 to ${height - 1}`;
      refuse('level', name, `cannot place ${show(text)}, as ${range}.`);
    }
    return { type: type.trim(), tile: { x, y } };
  });
  return { ...level, placements, notes: level.notes ?? [] };
}
