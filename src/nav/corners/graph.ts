import type { Chart } from './chart.js';

/** √2 cut to 28 bits after the point, so that sums are exact in any order, and routes that tie tie exactly. */
const DIAGONAL = Math.round(Math.SQRT2 * 0x1000_0000) / 0x1000_0000;

/**
 * A chart's corners, each linked to those around it: Uras, Koenig and Hernández's simple subgoal graph. Between any two
 * cells, one of the shortest routes goes along its links. Corners are numbered and linked as searches come to them, so
 * their numbers must decide nothing.
 */
export class CornerGraph {
  // By corner.
  readonly cells: number[] = [];
  readonly columns: number[] = [];
  readonly rows: number[] = [];
  readonly firstLink: number[] = [];
  readonly linksEnd: number[] = [];
  // By link.
  readonly targets: number[] = [];
  readonly lengths: number[] = [];
  private readonly byCell = new Map<number, number>();
  /** What a diagonal step saves over two straight ones. */
  private readonly saving: number;

  constructor(readonly chart: Chart) {
    this.saving = chart.ground.diagonal ? 2 - DIAGONAL : 0;
  }

  get size(): number {
    return this.cells.length;
  }

  /** The length of a route with nothing in its way. */
  lengthOf(across: number, down: number): number {
    return across + down - this.saving * Math.min(across, down);
  }

  lengthBetween(cell: number, other: number): number {
    const { chart } = this;
    const across = Math.abs(chart.columnOf(cell) - chart.columnOf(other));
    return this.lengthOf(across, Math.abs(chart.rowOf(cell) - chart.rowOf(other)));
  }

  cornerAt(cell: number): number {
    const known = this.byCell.get(cell);
    if (known !== undefined) return known;
    this.byCell.set(cell, this.size);
    this.columns.push(this.chart.columnOf(cell));
    this.rows.push(this.chart.rowOf(cell));
    this.firstLink.push(-1);
    this.linksEnd.push(-1);
    return this.cells.push(cell) - 1;
  }

  /** Makes sure that a corner has its links. */
  link(corner: number): void {
    if (this.firstLink[corner] >= 0) return;
    const cell = this.cells[corner];
    this.firstLink[corner] = this.targets.length;
    for (const other of this.chart.cornersAround(cell)) {
      this.targets.push(this.cornerAt(other));
      this.lengths.push(this.lengthBetween(cell, other));
    }
    this.linksEnd[corner] = this.targets.length;
  }
}
