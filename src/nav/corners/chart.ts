import type { Ground } from '../ground.js';

// What is known of a cell. An open one is told to be plain or a corner only when a scan comes to it.
const UNKNOWN = 0;
const BLOCKED = 1;
const OPEN = 2;
const PLAIN = 3;
const CORNER = 4;

const LONGEST_HOP = 255;

/**
 * Where one sort of agent can stand, and which of those places are corners: diagonal to something in its way, with room
 * to go round. A cell is a node of the ground, numbered with a blocked border. Each is read when it is first needed.
 */
export class Chart {
  readonly stride: number;
  private readonly cells: Uint8Array;
  /** For each of four directions, how far a scan may skip from a plain cell without passing any other sort. */
  private readonly hops: Uint8Array;

  constructor(readonly ground: Ground) {
    this.stride = ground.level.width + 2;
    this.cells = new Uint8Array(this.stride * (ground.level.height + 2));
    this.hops = new Uint8Array(4 * this.cells.length);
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
      this.cells[cell] = this.ground.cost(this.columnOf(cell), this.rowOf(cell)) < Infinity ? OPEN : BLOCKED;
    return this.cells[cell] !== BLOCKED;
  }

  isCorner(cell: number): boolean {
    return this.sortOf(cell) === CORNER;
  }

  /** The corners to which every shortest way from a cell, as if nothing were there, is over plain cells alone. */
  cornersAround(cell: number): number[] {
    const { stride } = this;
    const found: number[] = [];
    const west = this.scan(cell, -1, this.size, found);
    const east = this.scan(cell, 1, this.size, found);
    const north = this.scan(cell, -stride, this.size, found);
    const south = this.scan(cell, stride, this.size, found);
    const sweep = this.ground.diagonal ? this.sweepWedges : this.sweepRows;
    sweep.call(this, cell, -1, -stride, west, north, found);
    sweep.call(this, cell, 1, -stride, east, north, found);
    sweep.call(this, cell, -1, stride, west, south, found);
    sweep.call(this, cell, 1, stride, east, south, found);
    return found;
  }

  /** Drops what was known of the cells that a changed tile bears on, and every hop that could pass over them. */
  forget(column: number, row: number): void {
    const { span, level } = this.ground;
    for (let y = Math.max(row - span, 0); y <= Math.min(row + 1, level.height - 1); y++) {
      for (let x = Math.max(column - span, 0); x <= Math.min(column + 1, level.width - 1); x++) {
        const cell = this.cellAt(x, y);
        this.cells[cell] = UNKNOWN;
        for (const step of [-1, 1, -this.stride, this.stride]) {
          const hopsAt = this.hopsFor(step);
          this.hops[hopsAt + cell] = 0;
          for (let back = cell - step; this.cells[back] === PLAIN; back -= step) this.hops[hopsAt + back] = 0;
        }
      }
    }
  }

  /** A quarter of the view for 4-way steps: row after row, each no longer than the last. */
  private sweepRows(cell: number, across: number, down: number, wide: number, deep: number, found: number[]): void {
    for (let row = 1; row <= deep && wide > 0; row++) wide = this.scan(cell + row * down, across, wide, found);
  }

  /** The same for 8-way steps: out along the diagonal, and both ways from each cell of it. */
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

  /** Counts the plain cells in a line from a cell, up to `most`. If a corner ends them sooner, it is found. */
  private scan(cell: number, step: number, most: number, found: number[]): number {
    const { hops } = this;
    const hopsAt = this.hopsFor(step) + cell;
    let end = 1;
    while (end <= most && this.sortOf(cell + end * step) === PLAIN) end += hops[hopsAt + end * step] || 1;
    for (let at = 1; at < end; ) {
      const hop = hops[hopsAt + at * step] || 1;
      hops[hopsAt + at * step] = Math.min(end - at, LONGEST_HOP);
      at += hop;
    }
    if (end > most) return most;
    if (this.cells[cell + end * step] === CORNER) found.push(cell + end * step);
    return end - 1;
  }

  /** Whether a step ends on open ground, and cuts no corner. */
  private canStep(cell: number, across: number, down: number): boolean {
    return this.isOpen(cell + across) && this.isOpen(cell + down) && this.isOpen(cell + across + down);
  }

  private hopsFor(step: number): number {
    return ((step < 0 ? 0 : 1) + (Math.abs(step) === 1 ? 0 : 2)) * this.cells.length;
  }

  private sortOf(cell: number): number {
    const known = this.cells[cell];
    return known === UNKNOWN || known === OPEN ? this.learn(cell) : known;
  }

  private learn(cell: number): number {
    if (!this.isOpen(cell)) return BLOCKED;
    const { stride } = this;
    const isCorner =
      this.rounds(cell, -1, -stride) ||
      this.rounds(cell, 1, -stride) ||
      this.rounds(cell, -1, stride) ||
      this.rounds(cell, 1, stride);
    this.cells[cell] = isCorner ? CORNER : PLAIN;
    return this.cells[cell];
  }

  private rounds(cell: number, across: number, down: number): boolean {
    return !this.isOpen(cell + across + down) && this.isOpen(cell + across) && this.isOpen(cell + down);
  }
}
