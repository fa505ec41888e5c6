// The outlines that people draw in an editor: how they are flipped, tidied and cut along the grid. All lengths are in tiles.

import type { Point } from '../../level/index.js';
import type { TilePart } from '../../level/internal.js';
import type { Dimensions, Outline } from '../draft.js';

/** An upright slice of an outline, with a straight top and bottom. It lies within one column of the level. */
export type Strip = TilePart;

/** Counts work against the map's budget. */
export type Spend = (amount: number) => void;

/** The bits of a tile's id that flip it, as Tiled stores them. */
export const FLIPS = { across: 0x8000_0000, down: 0x4000_0000, diagonal: 0x2000_0000, all: 0xe000_0000 } as const;

/** An edge that is shorter than this may be part of a curve, which would only get rougher by being tidied. */
const SHORTEST_TIDIED_EDGE = 0.45;
/** Levelling an edge can leave a step where the next shape begins. A walker gets over one that is no higher than this. */
const MOST_LEVELLED = 0.095;

/** Returns how far a point that is placed by hand may miss its place. It is about a pixel and a half. */
export function toleranceFor({ width, height }: Dimensions): number {
  return Math.min(Math.max(1.5 / Math.min(width, height), 0.07), 0.13);
}

/** Flips a point of a tile. As in Tiled, the diagonal flip comes first. */
export function flipped(point: Point, flips: number): Point {
  const { x, y } = flips & FLIPS.diagonal ? { x: point.y, y: point.x } : point;
  return { x: flips & FLIPS.across ? 1 - x : x, y: flips & FLIPS.down ? 1 - y : y };
}

/** Returns a polygon's area, which is positive if its points run clockwise on the screen. */
export function signedArea(points: readonly Point[]): number {
  return points.reduce((sum, { x, y }, i) => sum + (at(points, i - 1).x * y - x * at(points, i - 1).y) / 2, 0);
}

export function encloses(points: readonly Point[], { x, y }: Point): boolean {
  const crosses = (b: Point, i: number): boolean => {
    const a = at(points, i - 1);
    return a.x > x !== b.x > x && yAt([a, b], x) < y;
  };
  return points.filter(crosses).length % 2 === 1;
}

/** Whether a line ends where it began. */
export function isLoop(points: readonly Point[], tolerance: number): boolean {
  const [first, last] = [points[0], at(points, -1)];
  return points.length > 3 && Math.max(Math.abs(first.x - last.x), Math.abs(first.y - last.y)) <= 2 * tolerance;
}

function at<Item>(ring: readonly Item[], index: number): Item {
  return ring.at(index % ring.length) as Item;
}

/**
 * Undoes the slips of drawing by hand. Corners that are near a multiple of `step` move onto it, and edges that are nearly
 * level, upright or at 45 degrees become exactly so.
 */
export function tidied({ points, isLine }: Outline, tolerance: number, step: number): readonly Point[] {
  const nearest = (value: number): number => Math.round(value / step) * step;
  const snap = (value: number): number => (Math.abs(value - nearest(value)) <= tolerance ? nearest(value) : value);
  const isLong = (a: Point, b: Point): boolean =>
    Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) >= SHORTEST_TIDIED_EDGE;
  const result = points.map((point, i) => {
    const isCorner = isLong(point, at(points, i - 1)) || isLong(point, at(points, i + 1));
    return isCorner ? { x: snap(point.x), y: snap(point.y) } : { ...point };
  });
  for (let i = 0; i < result.length - (isLine ? 1 : 0); i++) {
    const [a, b] = [result[i], at(result, i + 1)];
    if (!isLong(a, b)) continue;
    for (const axis of ['x', 'y'] as const) {
      if (Math.abs(a[axis] - b[axis]) > Math.min(tolerance, MOST_LEVELLED)) continue;
      if (b[axis] === nearest(b[axis])) a[axis] = b[axis];
      else b[axis] = a[axis];
    }
    const excess = Math.abs(a.y - b.y) - Math.abs(a.x - b.x);
    if (excess <= 0 || excess > 2 * tolerance) continue;
    const [low, high] = a.y > b.y ? [a, b] : [b, a];
    const [moved, fixed] = low.x === nearest(low.x) && high.x !== nearest(high.x) ? [high, low] : [low, high];
    moved.x += Math.sign(moved.x - fixed.x) * excess;
  }
  // A very thin polygon would collapse into a line.
  return isLine || Math.abs(signedArea(result)) > Math.abs(signedArea(points)) / 4 ? result : points;
}

/** An edge of an outline, from left to right. */
type Edge = readonly [Point, Point];

function yAt([a, b]: Edge, x: number): number {
  return a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x);
}

/** Returns the places at which a range of x is cut: its ends, each whole number, and the given places. */
function cutsBetween(from: number, to: number, columns: number, places: readonly number[] = []): number[] {
  const [left, right] = [Math.max(from, 0), Math.min(to, columns)];
  if (!(left < right)) return [];
  const cuts = new Set([left, right, ...places.filter((x) => x > left && x < right)]);
  for (let x = Math.ceil(left); x < right; x++) cuts.add(x);
  return [...cuts].sort((a, b) => a - b);
}

/** Cuts a polygon, which may be concave, into strips from left to right. What is beside the level is left out. */
export function* stripsOfPolygon(points: readonly Point[], columns: number, spend: Spend): Generator<Strip> {
  const waiting = points
    .map((b, i): Edge => (at(points, i - 1).x < b.x ? [at(points, i - 1), b] : [b, at(points, i - 1)]))
    .sort((a, b) => b[0].x - a[0].x);
  const xs = points.map(({ x }) => x).sort((a, b) => a - b);
  const cuts = cutsBetween(xs[0], at(xs, -1), columns, xs);
  let crossing: Edge[] = [];
  for (let i = 1; i < cuts.length; i++) {
    const [left, right] = [cuts[i - 1], cuts[i]];
    while (waiting.length > 0 && at(waiting, -1)[0].x <= left) crossing.push(waiting.pop() as Edge);
    crossing = crossing.filter(([, end]) => end.x > left);
    spend(crossing.length);
    const lines = crossing
      .map((edge) => [yAt(edge, left), yAt(edge, right)] as const)
      .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
    for (let j = 1; j < lines.length; j += 2) {
      const [top, bottom] = [lines[j - 1], lines[j]];
      // Where a polygon crosses itself, the two lines change places.
      yield { left, right, top, bottom: [Math.max(top[0], bottom[0]), Math.max(top[1], bottom[1])] };
    }
  }
}

/**
 * Gives a line a thickness of about one tile, as strips. The thickness is under an open line, and outside a loop, so
 * that the line itself is the surface.
 */
export function* stripsOfLine(
  line: readonly Point[],
  isRoom: boolean,
  columns: number,
  spend: Spend,
): Generator<Strip> {
  // The points are put in the order in which the solid side is on the right hand.
  const isReversed = isRoom ? signedArea(line) > 0 : at(line, -1).x < line[0].x;
  const points = isReversed ? line.toReversed() : line;
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1], points[i]];
    if (Math.abs(b.y - a.y) > Math.abs(b.x - a.x) + 1e-9) {
      const shift = b.y < a.y ? 0.5 : -0.5;
      yield* stripsOfPolygon([a, b, { x: b.x + shift, y: b.y }, { x: a.x + shift, y: a.y }], columns, spend);
      continue;
    }
    const cuts = cutsBetween(Math.min(a.x, b.x), Math.max(a.x, b.x), columns);
    spend(cuts.length);
    for (let j = 1; j < cuts.length; j++) {
      const [left, right] = [cuts[j - 1], cuts[j]];
      const surface = [yAt([a, b], left), yAt([a, b], right)] as const;
      const [above, below] = [Math.ceil(Math.min(...surface) - 1.5), Math.floor(Math.max(...surface) + 1.5)];
      if (a.x < b.x) yield { left, right, top: surface, bottom: [below, below] };
      else yield { left, right, top: [above, above], bottom: surface };
    }
  }
}
