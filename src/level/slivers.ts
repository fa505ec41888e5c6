// Measures the solid parts of a tile, to decide which way a partly covered tile is rounded.

import type { TilePart } from './terrain.js';

type Shape = readonly TilePart[];

/** Returns how much of its tile a shape covers, from 0 to 1. */
export function areaOfShape(shape: Shape): number {
  const areaOfPart = ({ left, right, top, bottom }: TilePart): number =>
    ((right - left) * (bottom[0] + bottom[1] - top[0] - top[1])) / 2;
  return shape.reduce((sum, part) => sum + areaOfPart(part), 0);
}

/** Returns how much of each of a tile's sides a shape touches, with the way to the tile beyond that side. */
export function contactsOf(shape: Shape): { readonly x: number; readonly y: number; readonly length: number }[] {
  const total = (length: (part: TilePart) => number): number => shape.reduce((sum, part) => sum + length(part), 0);
  const along = (face: 'top' | 'bottom', y: number): number =>
    total((part) => (part[face].every((each) => each === y) ? part.right - part.left : 0));
  return [
    { x: 0, y: 1, length: along('bottom', 1) },
    { x: 0, y: -1, length: along('top', 0) },
    { x: -1, y: 0, length: total(({ left, top, bottom }) => (left === 0 ? bottom[0] - top[0] : 0)) },
    { x: 1, y: 0, length: total(({ right, top, bottom }) => (right === 1 ? bottom[1] - top[1] : 0)) },
  ];
}

/**
 * Whether a shape is only the thin edge of a wall whose bulk is in the next tile, so that it can be rounded away. A thin
 * wall with nothing behind it is no sliver, because losing it would leave a hole.
 *
 * @param isBulk Says whether the tile that is some columns and rows away holds the bulk of a wall.
 */
export function isSliver(shape: Shape, isBulk: (columns: number, rows: number) => boolean): boolean {
  const area = areaOfShape(shape);
  return area < 0.5 && contactsOf(shape).some(({ x, y, length }) => length > 1.5 * area && isBulk(x, y));
}
