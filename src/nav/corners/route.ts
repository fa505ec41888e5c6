import type { Point } from '../../level/index.js';
import type { Ground } from '../ground.js';
import type { Chart } from './chart.js';

const BLOCKED = -1;

export interface Route {
  /** The middle of the body at each step. */
  readonly steps: Point[];
  readonly length: number;
}

/**
 * The steps through some of a chart's cells, each leg diagonally first or else across first. There are none if something
 * is in the way on the ground given, which need not be the chart's own.
 */
export function routeThrough(chart: Chart, ground: Ground, turns: readonly number[]): Route | undefined {
  const { diagonal } = ground;
  const columns = turns.map((cell) => chart.columnOf(cell));
  const rows = turns.map((cell) => chart.rowOf(cell));
  let moves = 0;
  let diagonals = 0;
  for (let i = 1; i < turns.length; i++) {
    const across = Math.abs(columns[i] - columns[i - 1]);
    const down = Math.abs(rows[i] - rows[i - 1]);
    moves += diagonal ? Math.max(across, down) : across + down;
    if (diagonal) diagonals += Math.min(across, down);
  }

  const steps = new Array<Point>(moves + 1);
  steps[0] = { x: columns[0] + ground.span / 2, y: rows[0] + ground.span / 2 };
  for (let i = 1, at = 1; i < turns.length; i++) {
    at = walk(ground, columns[i - 1], rows[i - 1], columns[i], rows[i], steps, at);
    if (at === BLOCKED) return undefined;
  }
  return { steps, length: moves - diagonals + diagonals * Math.SQRT2 };
}

/** Whether the leg between two cells has nothing in its way. */
export function isLegClear(chart: Chart, from: number, to: number): boolean {
  return walk(chart.ground, chart.columnOf(from), chart.rowOf(from), chart.columnOf(to), chart.rowOf(to)) !== BLOCKED;
}

/** Writes one leg into `steps` from `at` on, and returns where the next goes. */
function walk(
  ground: Ground,
  column: number,
  row: number,
  lastColumn: number,
  lastRow: number,
  steps?: Point[],
  at = 0,
): number {
  const half = ground.span / 2;
  const across = column < lastColumn ? 1 : -1;
  const down = row < lastRow ? 1 : -1;
  while (column !== lastColumn || row !== lastRow) {
    if (column === lastColumn) row += down;
    else if (row === lastRow || !ground.diagonal) column += across;
    else if (ground.cost(column + across, row) + ground.cost(column, row + down) === Infinity) return BLOCKED;
    else {
      column += across;
      row += down;
    }
    if (ground.cost(column, row) === Infinity) return BLOCKED;
    if (steps) steps[at++] = { x: column + half, y: row + half };
  }
  return at;
}
