// Turns the collision shapes that are drawn on a tile into the solid parts of that tile.

import type { TilePart } from '../../level/internal.js';
import { MAX_PARTS_IN_TILE } from '../../level/internal.js';
import type { TileCanvas } from '../canvas.js';
import type { Outline, TileFacts } from '../draft.js';
import { SLOPE_END_KEY } from '../labels.js';
import { flipped, isLoop, stripsOfPolygon, tidied } from './outlines.js';
import { partsInTile, type Shape, unionOf, withoutSteepEdges } from './parts.js';

/** A shape that is traced pixel by pixel is not worth the time that joining its parts would take. */
const MAX_STRIPS_IN_TILE = 128;

/** Returns a tile's collision shapes as polygons, in which the tile runs from 0, 0 to 1, 1. */
export function outlinesOf(facts: TileFacts): Outline[] {
  return facts.shapes ? facts.shapes.map(closed) : outlineFromHeights(facts);
}

/** A line that goes across a tile is the top of its ground. One that turns back is a polygon that was not closed. */
function closed({ points, isLine }: Outline): Outline {
  if (!isLine || points.length < 2 || isLoop(points, 0.05)) return { points };
  const steps = points.slice(1).map(({ x }, i) => Math.sign(x - points[i].x));
  const [first, last] = [points[0], points[points.length - 1]];
  const turnsBack = steps.includes(1) && steps.includes(-1);
  if (turnsBack || (points.length === 3 && steps.includes(0) && points[1].y < 0.1)) return { points };
  return { points: [...points, { x: last.x, y: 1 }, { x: first.x, y: 1 }] };
}

function outlineFromHeights({ properties, size }: TileFacts): Outline[] {
  const keys = Object.keys(properties).filter((key) => key.length < 50 && SLOPE_END_KEY.test(key));
  const [left, right] = [/left/i, /right/i].map((side) => {
    const pixels = properties[keys.find((key) => side.test(key)) ?? ''];
    return typeof pixels === 'object' ? Number.NaN : Number(pixels) / (size?.height ?? 0);
  });
  if (!Number.isFinite(left + right) || left + right === 0) return [];
  const corners = [
    { x: 0, y: left },
    { x: 1, y: right },
  ];
  return [closed({ points: corners, isLine: true })];
}

function partsOf(outlines: readonly Outline[], canvas: TileCanvas): Shape | undefined {
  const parts: TilePart[] = [];
  for (const { points } of outlines) {
    for (const strip of stripsOfPolygon(points, 1, canvas.spend))
      if (parts.push(...partsInTile(strip, 0, 0)) > MAX_STRIPS_IN_TILE) return undefined;
  }
  return parts.length > 0 ? canvas.known(unionOf(parts, canvas.spend)) : undefined;
}

/** Returns the solid parts of a tile in one of its flips, or undefined if it has no shape that can be used. */
export function shapeOfTile(facts: TileFacts, flips: number, canvas: TileCanvas): Shape | undefined {
  const outlines = outlinesOf(facts).map((outline) => {
    canvas.spend(outline.points.length);
    return { points: tidied(outline, canvas.tolerance, 0.5).map((point) => flipped(point, flips)) };
  });
  return partsOf(outlines, canvas);
}

/** Returns the parts of a terrain that `toTiledMap` wrote. If they have been edited or flipped, they are made valid. */
export function exactShapeOf(facts: TileFacts, flips: number, canvas: TileCanvas): Shape {
  const outlines = outlinesOf(facts).map(({ points }) => ({ points: points.map((point) => flipped(point, flips)) }));
  const written = outlines.flatMap(writtenPart);
  const shape =
    written.length === outlines.length ? written : withoutSteepEdges(partsOf(outlines, canvas) ?? [], canvas.tolerance);
  return shape.slice(0, MAX_PARTS_IN_TILE);
}

/** Returns a part's corners, clockwise from its top left. */
export function cornersOfPart({ left, right, top, bottom }: TilePart): Outline['points'] {
  return [
    { x: left, y: top[0] },
    { x: right, y: top[1] },
    { x: right, y: bottom[1] },
    { x: left, y: bottom[0] },
  ];
}

function writtenPart({ points }: Outline): TilePart[] {
  if (points.length !== 4 || points.some(({ x, y }) => Math.min(x, y) < 0 || Math.max(x, y) > 1)) return [];
  const [a, b, c, d] = points;
  const isPart = a.x === d.x && b.x === c.x && a.x < b.x && a.y <= d.y && b.y <= c.y;
  const isGentle = Math.abs(b.y - a.y) <= b.x - a.x + 1e-9;
  return isPart && isGentle ? [{ left: a.x, right: b.x, top: [a.y, b.y], bottom: [d.y, c.y] }] : [];
}
