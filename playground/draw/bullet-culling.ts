// Chooses which bullets are worth drawing.
import type { Rect, View } from 'foekit/world';
import { clamp } from './maths.js';

/** No picture of a bullet reaches further from its centre than this many times its radius. */
const PICTURE_REACH = 4;
/** With more bullets than this on screen, those that lie on top of each other are drawn once. */
const MAX_WITHOUT_THINNING = 10_000;
const THINNING_GRID = { columns: 128, rows: 80 };

/**
 * The indices of the bullets to draw. They are those that show in an area, or in a very dense swarm, one of each style
 * in each cell of a fine grid.
 */
export function visibleBullets(
  { count, x, y, radius, style }: View['bullets'],
  { left, top, width, height }: Rect,
): number[] {
  const visible: number[] = [];
  for (let i = 0; i < count; i++) {
    const margin = radius[i] * PICTURE_REACH;
    if (x[i] > left - margin && x[i] < left + width + margin && y[i] > top - margin && y[i] < top + height + margin)
      visible.push(i);
  }
  if (visible.length <= MAX_WITHOUT_THINNING) return visible;
  const { columns, rows } = THINNING_GRID;
  const stylesInCell = new Int32Array(columns * rows);
  const cellOf = (share: number, cells: number): number => clamp(Math.floor(share * cells), 0, cells - 1);
  return visible.filter((i) => {
    const cell = cellOf((y[i] - top) / height, rows) * columns + cellOf((x[i] - left) / width, columns);
    const before = stylesInCell[cell];
    stylesInCell[cell] |= 1 << (style[i] % 32);
    return stylesInCell[cell] !== before;
  });
}
