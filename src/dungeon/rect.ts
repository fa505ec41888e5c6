// Rectangles of tiles, which serve as rooms, corridor runs and doorways.

import type { Point } from '../level/index.js';

/** A rectangle of tiles, positioned by its top left corner. */
export interface Room {
  /** The leftmost column. */
  readonly x: number;
  /** The top row. */
  readonly y: number;
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
}

export function centreOf({ x, y, width, height }: Room): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The tile at a room's centre. */
export function middleTile({ x, y, width, height }: Room): Point {
  return { x: x + (width >> 1), y: y + (height >> 1) };
}

export function shifted({ x, y, width, height }: Room, dx: number, dy: number): Room {
  return { x: x + dx, y: y + dy, width, height };
}

/** Returns the smallest rectangle that holds all the given ones, with a margin on every side. */
export function boundsOf(rects: readonly Room[], margin: number): Room {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left - margin, y: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

export function fillRect(grid: Uint8Array, stride: number, { x, y, width, height }: Room, value: number): void {
  for (let row = y; row < y + height; row++)
    for (let at = row * stride + x, end = at + width; at < end; at++) grid[at] = value;
}
