// The area that the level covers in a game that has neither tiles nor `bounds`. It grows to the right and down at any time.
// Brains remember places in tiles from its top left corner, so that corner moves only while there are no foes.
import { inSave } from '../core/index.js';
import { type Edges, MAX_LEVEL_SIDE } from '../level/internal.js';

/** An area in whole tiles. `column` and `row` are those of its top left tile, counted from the game's own origin. */
export interface OpenArea {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** In tiles. The area's edges move in steps of this size, and stay at least half of it away from what the area holds. */
const STEP = 128;
/** In tiles. Walls that reach farther than this to the left of the first foe, or above it, are cut off. */
const MAX_WALL_REACH = MAX_LEVEL_SIDE / 2 - 2 * STEP;

export const USUAL_AREA: OpenArea = { column: -STEP, row: -STEP, columns: 2 * STEP, rows: 2 * STEP };

/** Returns the area for a first foe and what is around it. All edges here are in tiles from the game's origin. */
export function areaAround(foe: Edges, others: readonly Edges[]): OpenArea {
  const startAlong = (edge: 'left' | 'top'): number => {
    const least = others.reduce((result, each) => Math.min(result, each[edge]), foe[edge]);
    const wanted = Math.max(least, foe[edge] - MAX_WALL_REACH) - STEP / 2;
    return wanted >= -STEP && wanted < STEP ? -STEP : Math.floor(wanted / STEP) * STEP;
  };
  return grownTo({ ...USUAL_AREA, column: startAlong('left'), row: startAlong('top') }, foe.right, foe.bottom);
}

/** Returns an area that has a point well before its right and bottom edges. It is the same object if it need not grow. */
export function grownTo(area: OpenArea, x: number, y: number): OpenArea {
  const grown = (side: number, end: number): number =>
    Math.max(side, Math.min(Math.ceil(end / STEP + 0.5) * STEP, MAX_LEVEL_SIDE));
  const [columns, rows] = [grown(area.columns, x - area.column), grown(area.rows, y - area.row)];
  return columns === area.columns && rows === area.rows ? area : { ...area, columns, rows };
}

export function isSameArea(a: OpenArea, b: OpenArea): boolean {
  return a.column === b.column && a.row === b.row && a.columns === b.columns && a.rows === b.rows;
}

/** Checks the area of a save. A save leaves the usual area out. */
export function loadArea(saved: unknown, place: string): OpenArea {
  if (saved === undefined) return USUAL_AREA;
  const area = inSave.record(saved, place, Object.keys(USUAL_AREA));
  const start = (key: string): number => inSave.number(area[key], `${place}.${key}`, { integer: true });
  const side = (key: string): number =>
    inSave.number(area[key], `${place}.${key}`, { min: 1, max: MAX_LEVEL_SIDE, integer: true });
  return { column: start('column'), row: start('row'), columns: side('columns'), rows: side('rows') };
}
