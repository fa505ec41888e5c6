import type { Room } from './rect.js';

const CELL_BITS = 5;

/** The rooms placed so far, filed by coarse cell, so that asking costs the same however many there are. */
export class FloorPlan {
  private readonly cells = new Map<number, Room[]>();

  constructor(private readonly gap: number) {}

  add(room: Room): void {
    const { x, y, width, height } = room;
    for (let row = (y - this.gap) >> CELL_BITS; row <= (y + height + this.gap) >> CELL_BITS; row++) {
      for (let column = (x - this.gap) >> CELL_BITS; column <= (x + width + this.gap) >> CELL_BITS; column++) {
        const cell = this.cells.get(keyOf(column, row));
        if (cell) cell.push(room);
        else this.cells.set(keyOf(column, row), [room]);
      }
    }
  }

  /** Whether a room here would be at least the gap away from every other, across or down. */
  isFree(x: number, y: number, width: number, height: number): boolean {
    const { gap } = this;
    for (let row = y >> CELL_BITS; row <= (y + height) >> CELL_BITS; row++) {
      for (let column = x >> CELL_BITS; column <= (x + width) >> CELL_BITS; column++) {
        const cell = this.cells.get(keyOf(column, row));
        if (!cell) continue;
        for (const other of cell) {
          const isNearAcross = x < other.x + other.width + gap && other.x < x + width + gap;
          if (isNearAcross && y < other.y + other.height + gap && other.y < y + height + gap) return false;
        }
      }
    }
    return true;
  }
}

function keyOf(column: number, row: number): number {
  return (row << 16) + column;
}
