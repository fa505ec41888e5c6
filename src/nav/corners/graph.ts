// Finds the corners of a level's walls and links them into a graph, on which long paths are searched quickly.

import type { NavGrid } from '../grid.js';

// What is known about a cell. An `OPEN` cell is classified as `PLAIN` or `CORNER` only when a scan reaches it.
const UNKNOWN = 0;
const BLOCKED = 1;
const OPEN = 2;
const PLAIN = 3;
const CORNER = 4;

const MAX_SKIP = 255;

/**
 * Records where one sort of agent can stand, and which of those places are corners. A corner is diagonally next to a
 * blocked cell, with room to go round it. A cell is a node of the grid, renumbered to include a blocked border. Each
 * cell is read when it is first needed.
 */
export class CornerMap {
  readonly stride: number;
  private readonly cells: Uint8Array;
  /** For each of the four directions, how far a scan may skip from a plain cell while passing only plain cells. */
  private readonly skips: Uint8Array;

  constructor(readonly grid: NavGrid) {
    this.stride = grid.level.width + 2;
    this.cells = new Uint8Array(this.stride * (grid.level.height + 2));
    this.skips = new Uint8Array(4 * this.cells.length);
  }

  get size(): number {
    return this.cells.length;
  }

  cellAt(column: number, row: number): number {
    return (row + 1) * this.stride + column + 1;
  }

  columnOf(cell: number): number {
    return (cell % this.stride) - 1;
  }

  rowOf(cell: number): number {
    return ((cell / this.stride) | 0) - 1;
  }

  isOpen(cell: number): boolean {
    if (this.cells[cell] === UNKNOWN)
      this.cells[cell] = this.grid.cost(this.columnOf(cell), this.rowOf(cell)) < Infinity ? OPEN : BLOCKED;
    return this.cells[cell] !== BLOCKED;
  }

  isCorner(cell: number): boolean {
    return this.typeOf(cell) === CORNER;
  }

  /**
   * Returns the corners that a cell reaches directly: every shortest way to them on an empty grid is over plain cells.
   */
  cornersAround(cell: number): number[] {
    const { stride } = this;
    const found: number[] = [];
    const west = this.scan(cell, -1, this.size, found);
    const east = this.scan(cell, 1, this.size, found);
    const north = this.scan(cell, -stride, this.size, found);
    const south = this.scan(cell, stride, this.size, found);
    const sweep = this.grid.diagonal ? this.sweepWedges : this.sweepRows;
    sweep.call(this, cell, -1, -stride, west, north, found);
    sweep.call(this, cell, 1, -stride, east, north, found);
    sweep.call(this, cell, -1, stride, west, south, found);
    sweep.call(this, cell, 1, stride, east, south, found);
    return found;
  }

  /** Forgets the cells that a changed tile affects, and every skip that could pass over them. */
  invalidate(column: number, row: number): void {
    const { span, level } = this.grid;
    for (let y = Math.max(row - span, 0); y <= Math.min(row + 1, level.height - 1); y++) {
      for (let x = Math.max(column - span, 0); x <= Math.min(column + 1, level.width - 1); x++) {
        const cell = this.cellAt(x, y);
        this.cells[cell] = UNKNOWN;
        for (const step of [-1, 1, -this.stride, this.stride]) {
          const skipsAt = this.skipsOffset(step);
          this.skips[skipsAt + cell] = 0;
          for (let back = cell - step; this.cells[back] === PLAIN; back -= step) this.skips[skipsAt + back] = 0;
        }
      }
    }
  }

  /** Scans one quadrant for an agent with 4-way steps: row after row, each no longer than the one before. */
  private sweepRows(cell: number, across: number, down: number, wide: number, deep: number, found: number[]): void {
    for (let row = 1; row <= deep && wide > 0; row++) wide = this.scan(cell + row * down, across, wide, found);
  }

  /** Scans one quadrant for an agent with 8-way steps: out along the diagonal, and both ways from each cell on it. */
  private sweepWedges(cell: number, across: number, down: number, wide: number, deep: number, found: number[]): void {
    while (this.canStep(cell, across, down)) {
      cell += across + down;
      if (this.isCorner(cell)) {
        found.push(cell);
        return;
      }
      wide = this.scan(cell, across, wide, found);
      deep = this.scan(cell, down, deep, found);
    }
  }

  /**
   * Counts the plain cells in a line from a cell, up to `max`. A corner that ends the line sooner is added to `found`.
   */
  private scan(cell: number, step: number, max: number, found: number[]): number {
    const { skips } = this;
    const skipsAt = this.skipsOffset(step) + cell;
    let end = 1;
    while (end <= max && this.typeOf(cell + end * step) === PLAIN) end += skips[skipsAt + end * step] || 1;
    for (let at = 1; at < end; ) {
      const skip = skips[skipsAt + at * step] || 1;
      skips[skipsAt + at * step] = Math.min(end - at, MAX_SKIP);
      at += skip;
    }
    if (end > max) return max;
    if (this.cells[cell + end * step] === CORNER) found.push(cell + end * step);
    return end - 1;
  }

  /** Whether a step ends on open ground, and cuts no corner. */
  private canStep(cell: number, across: number, down: number): boolean {
    return this.isOpen(cell + across) && this.isOpen(cell + down) && this.isOpen(cell + across + down);
  }

  private skipsOffset(step: number): number {
    return ((step < 0 ? 0 : 1) + (Math.abs(step) === 1 ? 0 : 2)) * this.cells.length;
  }

  private typeOf(cell: number): number {
    const known = this.cells[cell];
    return known === UNKNOWN || known === OPEN ? this.classify(cell) : known;
  }

  private classify(cell: number): number {
    if (!this.isOpen(cell)) return BLOCKED;
    const { stride } = this;
    const isCorner =
      this.isCornerToward(cell, -1, -stride) ||
      this.isCornerToward(cell, 1, -stride) ||
      this.isCornerToward(cell, -1, stride) ||
      this.isCornerToward(cell, 1, stride);
    this.cells[cell] = isCorner ? CORNER : PLAIN;
    return this.cells[cell];
  }

  private isCornerToward(cell: number, across: number, down: number): boolean {
    return !this.isOpen(cell + across + down) && this.isOpen(cell + across) && this.isOpen(cell + down);
  }
}

/** √2 rounded to 28 binary places, so that sums are exact in any order and routes of equal length tie exactly. */
const DIAGONAL = Math.round(Math.SQRT2 * 0x1000_0000) / 0x1000_0000;

/**
 * A map's corners, each linked to those that it reaches directly. This is Uras, Koenig and Hernández's simple subgoal
 * graph. Between any two cells, one of the shortest routes follows its links. Corners are numbered and linked as
 * searches reach them, so no result may depend on a corner's number.
 */
export class CornerGraph {
  // These lists are indexed by corner.
  readonly cells: number[] = [];
  readonly columns: number[] = [];
  readonly rows: number[] = [];
  readonly firstLink: number[] = [];
  readonly linksEnd: number[] = [];
  // These lists are indexed by link.
  readonly targets: number[] = [];
  readonly lengths: number[] = [];
  private readonly byCell = new Map<number, number>();
  /** What a diagonal step saves over two straight ones. */
  private readonly diagonalSaving: number;

  constructor(readonly map: CornerMap) {
    this.diagonalSaving = map.grid.diagonal ? 2 - DIAGONAL : 0;
  }

  get size(): number {
    return this.cells.length;
  }

  /** The length of a route with nothing in its way. */
  openLength(across: number, down: number): number {
    return across + down - this.diagonalSaving * Math.min(across, down);
  }

  lengthBetween(cell: number, other: number): number {
    const { map } = this;
    const across = Math.abs(map.columnOf(cell) - map.columnOf(other));
    return this.openLength(across, Math.abs(map.rowOf(cell) - map.rowOf(other)));
  }

  cornerAt(cell: number): number {
    const known = this.byCell.get(cell);
    if (known !== undefined) return known;
    this.byCell.set(cell, this.size);
    this.columns.push(this.map.columnOf(cell));
    this.rows.push(this.map.rowOf(cell));
    this.firstLink.push(-1);
    this.linksEnd.push(-1);
    return this.cells.push(cell) - 1;
  }

  /** Makes sure that a corner has its links. */
  link(corner: number): void {
    if (this.firstLink[corner] >= 0) return;
    const cell = this.cells[corner];
    this.firstLink[corner] = this.targets.length;
    for (const other of this.map.cornersAround(cell)) {
      this.targets.push(this.cornerAt(other));
      this.lengths.push(this.lengthBetween(cell, other));
    }
    this.linksEnd[corner] = this.targets.length;
  }
}
