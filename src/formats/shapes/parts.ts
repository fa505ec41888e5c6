// The solid parts of one tile: how they are cut from strips, joined, and made fit for a terrain's `shape`.

import { areaOfShape, type TilePart } from '../../level/internal.js';
import type { Spend, Strip } from './outlines.js';

/** The solid parts of a tile. */
export type Shape = readonly TilePart[];
type Line = TilePart['top'];
export type Face = 'top' | 'bottom';

export const WHOLE_TILE: Shape = [{ left: 0, right: 1, top: [0, 0], bottom: [1, 1] }];
export const FACES: readonly Face[] = ['top', 'bottom'];
/** Lengths that differ by less than this are equal. */
const NEGLIGIBLE = 1e-4;
/** Values are rounded to multiples of one over this, so that the same shape always has the same numbers. */
const PRECISION = 1 << 16;

function rounded(value: number): number {
  return Math.round(Math.min(Math.max(value, 0), 1) * PRECISION) / PRECISION;
}

function yAt(part: TilePart, face: Face, x: number): number {
  const [from, to] = part[face];
  return from + ((to - from) * (x - part.left)) / (part.right - part.left);
}

function sliceOf(part: TilePart, left: number, right: number): TilePart {
  const [top, bottom] = FACES.map((face): Line => [yAt(part, face, left), yAt(part, face, right)]);
  return { left, right, top, bottom };
}

function riseOf(part: TilePart, face: Face): number {
  return Math.abs(part[face][1] - part[face][0]);
}

export function isWhole(shape: Shape): boolean {
  return areaOfShape(shape) > 1 - NEGLIGIBLE;
}

/** Returns the width of the parts whose top or bottom is not level. */
export function slantedWidth(shape: Shape, faces: readonly Face[] = FACES): number {
  const slanted = shape.filter((part) => faces.some((face) => riseOf(part, face) > NEGLIGIBLE));
  return slanted.reduce((sum, { left, right }) => sum + right - left, 0);
}

/** Returns the x at which two lines that span a part cross, if they do. */
function crossing({ left, right }: TilePart, a: Line, b: Line): number[] {
  const [before, after] = [a[0] - b[0], a[1] - b[1]];
  return before * after < 0 ? [left + ((right - left) * before) / (before - after)] : [];
}

function rangesBetween(places: readonly number[]): [left: number, right: number][] {
  const cuts = [...new Set(places)].sort((a, b) => a - b);
  return cuts.slice(1).map((right, i) => [cuts[i], right]);
}

/** Returns what a strip covers of the tile at a column and row, measured from that tile's corner. */
export function partsInTile(strip: Strip, column: number, row: number): TilePart[] {
  const crossings = FACES.flatMap((face) => [row, row + 1].flatMap((y) => crossing(strip, strip[face], [y, y])));
  return rangesBetween([strip.left, strip.right, ...crossings]).flatMap(([from, to]) => {
    const slice = sliceOf(strip, from, to);
    const [top, bottom] = FACES.map((face): Line => [rounded(slice[face][0] - row), rounded(slice[face][1] - row)]);
    const part = { left: rounded(from - column), right: rounded(to - column), top, bottom };
    return areaOfShape([part]) > 0 ? [part] : [];
  });
}

/** Returns the area that any of the parts covers, as few parts that do not overlap. */
export function unionOf(parts: Shape, spend: Spend): Shape {
  spend(parts.length * parts.length);
  const places = parts.flatMap((a, i) => [a.left, a.right, ...parts.slice(0, i).flatMap((b) => crossingsOf(a, b))]);
  const union: TilePart[] = [];
  for (const [left, right] of rangesBetween(places)) {
    spend(parts.length);
    const slices = parts.filter((part) => part.left <= left && part.right >= right).map((p) => sliceOf(p, left, right));
    for (const slice of withoutOverlaps(slices)) {
      const before = union.findLastIndex((part) => part.right === left && isContinuedBy(part, slice));
      if (before < 0) union.push(slice);
      else union[before] = joined(union[before], slice);
    }
  }
  return union.map(({ left, right, top, bottom }) => ({
    left,
    right,
    top: [rounded(top[0]), rounded(top[1])],
    bottom: [rounded(bottom[0]), rounded(bottom[1])],
  }));
}

function crossingsOf(a: TilePart, b: TilePart): number[] {
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  if (left >= right) return [];
  const [one, other] = [sliceOf(a, left, right), sliceOf(b, left, right)];
  return FACES.flatMap((face) => FACES.flatMap((each) => crossing(one, one[face], other[each]))).map(rounded);
}

/** Merges slices that span the same range of x, and whose lines do not cross. */
function withoutOverlaps(slices: readonly TilePart[]): TilePart[] {
  const middle = (line: Line): number => (line[0] + line[1]) / 2;
  const merged: TilePart[] = [];
  for (const slice of slices.toSorted((a, b) => middle(a.top) - middle(b.top))) {
    const last = merged.at(-1);
    if (!last || middle(slice.top) > middle(last.bottom) + NEGLIGIBLE) merged.push(slice);
    else if (middle(slice.bottom) > middle(last.bottom)) merged[merged.length - 1] = { ...last, bottom: slice.bottom };
  }
  return merged;
}

function joined(a: TilePart, b: TilePart): TilePart {
  return { left: a.left, right: b.right, top: [a.top[0], b.top[1]], bottom: [a.bottom[0], b.bottom[1]] };
}

function isContinuedBy(a: TilePart, b: TilePart): boolean {
  const both = joined(a, b);
  return FACES.every((face) =>
    [a[face][1], b[face][0]].every((y) => Math.abs(yAt(both, face, a.right) - y) < NEGLIGIBLE),
  );
}

function excessOf(part: TilePart, face: Face): number {
  return riseOf(part, face) - (part.right - part.left);
}

/** Whether a shape has an edge that is steeper than 45 degrees, and large enough to matter. */
export function isSteep(shape: Shape, tolerance: number): boolean {
  const isSteepFace = (part: TilePart, face: Face): boolean =>
    excessOf(part, face) > tolerance && riseOf(part, face) >= 0.5 && part.right - part.left > 2 * tolerance;
  return shape.some((part) => FACES.some((face) => isSteepFace(part, face)));
}

/**
 * Makes a shape no steeper than 45 degrees, by adding to it. An edge that is only a little too steep is eased to 45
 * degrees, and a steeper one becomes a square step.
 */
export function withoutSteepEdges(shape: Shape, tolerance: number): Shape {
  const eased = (part: TilePart, face: Face): Line => {
    const excess = excessOf(part, face);
    if (excess <= 0) return part[face];
    const width = part.right - part.left;
    const rise = excess <= tolerance && excess < width ? width : 0;
    const [a, b] = part[face];
    if (face === 'top') return [Math.min(a, b + rise), Math.min(b, a + rise)];
    return [Math.max(a, b - rise), Math.max(b, a - rise)];
  };
  return shape.map((part) => ({ ...part, top: eased(part, 'top'), bottom: eased(part, 'bottom') }));
}

/** Returns the y of a shape's highest top, or lowest bottom, at its left side (0) or its right side (1). */
export function surfaceAt(shape: Shape, face: Face, side: 0 | 1): number | undefined {
  const ys = shape.filter((part) => (side ? part.right : part.left) === side).map((part) => part[face][side]);
  return ys.length > 0 ? (face === 'top' ? Math.min : Math.max)(...ys) : undefined;
}

/** Moves the end of the surface that `surfaceAt` finds. It returns undefined if that would make the shape unusable. */
export function withSurfaceAt(shape: Shape, face: Face, side: 0 | 1, y: number): Shape | undefined {
  const old = surfaceAt(shape, face, side);
  const moved = shape.map((part): TilePart => {
    const isEnd = (side ? part.right : part.left) === side && part[face][side] === old;
    return isEnd ? { ...part, [face]: part[face].with(side, y) } : part;
  });
  return moved.every((part) => excessOf(part, face) <= 0 && part.top[side] <= part.bottom[side]) ? moved : undefined;
}
