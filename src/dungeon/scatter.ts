// Moves overlapping candidate rooms apart, using whole numbers only.

import type { Random } from '../core/index.js';
import { type Room, shifted } from './rect.js';

/**
 * Moves overlapping candidate rooms apart, and returns the frames of that movement. Each frame lists every candidate,
 * in order. In the last frame the candidates must be on whole tiles, and any two must be at least `gap` tiles apart
 * horizontally or vertically.
 */
export type Scatter = (candidates: readonly Room[], gap: number, random: Random) => readonly (readonly Room[])[];

/** A heading is a vector of whole numbers with about this length. */
const HEADING_LENGTH = 1024;
/**
 * Each room tries this many headings and keeps the shortest move. That fills gaps, so the map stays round and dense.
 */
const ATTEMPTS = 4;

/** The default scatter. Each candidate in turn moves out from its start until it is clear of the earlier candidates. */
export const gridScatter: Scatter = (candidates, gap, random) => {
  const placedRooms = new PlacedRooms(gap);
  let stride = 1;
  const placed = candidates.map((room) => {
    let best = room;
    let shortest = placedRooms.isFree(room.x, room.y, room.width, room.height) ? 0 : Infinity;
    for (let attempt = 0; attempt < ATTEMPTS && shortest > 0; attempt++) {
      const [dx, dy] = randomHeading(random);
      const distance = distanceToFreeSpot(placedRooms, room, dx, dy, stride, shortest);
      if (distance >= shortest) continue;
      shortest = distance;
      best = shifted(room, offsetAlong(dx, distance), offsetAlong(dy, distance));
    }
    stride = Math.max(shortest, gap);
    placedRooms.add(best);
    return best;
  });
  return [placed];
};

function randomHeading(random: Random): [dx: number, dy: number] {
  for (;;) {
    const dx = random.integer(-HEADING_LENGTH, HEADING_LENGTH);
    const dy = random.integer(-HEADING_LENGTH, HEADING_LENGTH);
    const square = dx * dx + dy * dy;
    if (square === 0 || square > HEADING_LENGTH * HEADING_LENGTH) continue;
    const length = Math.ceil(Math.sqrt(square));
    return [Math.trunc((dx * HEADING_LENGTH) / length), Math.trunc((dy * HEADING_LENGTH) / length)];
  }
}

function offsetAlong(heading: number, distance: number): number {
  return ((heading * distance) / HEADING_LENGTH) | 0;
}

/**
 * Returns a distance along a heading at which the room is free, while one step nearer it is not. It returns `limit` if
 * the room is not free there. Doubling and then bisecting takes a few tests, whereas single steps would take more tests
 * on a larger map.
 */
function distanceToFreeSpot(
  placedRooms: PlacedRooms,
  room: Room,
  dx: number,
  dy: number,
  stride: number,
  limit: number,
): number {
  const isFreeAt = (distance: number): boolean =>
    placedRooms.isFree(room.x + offsetAlong(dx, distance), room.y + offsetAlong(dy, distance), room.width, room.height);
  let blocked = 0;
  let free = limit === Infinity ? stride : limit;
  while (!isFreeAt(free)) {
    if (free === limit) return limit;
    blocked = free;
    free *= 2;
  }
  while (free - blocked > 1) {
    const middle = (blocked + free) >> 1;
    if (isFreeAt(middle)) free = middle;
    else blocked = middle;
  }
  return free;
}

const CELL_BITS = 5;

/** The rooms placed so far. They are stored by coarse cell, so that a test costs the same however many there are. */
export class PlacedRooms {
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

  /** Whether a room here would be at least the gap away from every other room, horizontally or vertically. */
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
