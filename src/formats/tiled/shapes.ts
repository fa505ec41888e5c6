// Finds the outlines of Tiled's objects, both of those in a map and of those that are a tile's collision shapes.

import { cos, sin } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { CollisionShape, Dimensions, Outline, TileFacts } from '../draft.js';
import { flipped } from '../shapes/outlines.js';
import { outlinesOf } from '../shapes/tile-shapes.js';
import type { TiledObject } from './schema.js';

/** Collision shapes are drawn by hand, so they may miss a tile's edge by this fraction of the tile. */
const EDGE_TOLERANCE = 0.07;
const POINTS_IN_ELLIPSE = 16;
const WHOLE: Dimensions = { width: 1, height: 1 };

export function cornersOf({ width, height }: Dimensions, anchor: Point = { x: 0, y: 0 }): Point[] {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  return corners.map(([across, down]) => ({ x: (across - anchor.x) * width, y: (down - anchor.y) * height }));
}

/** Rotates points clockwise about the object's position. The rounding keeps a quarter turn exact. */
export function rotated(points: readonly Point[], degrees: number): Point[] {
  const angle = ((degrees % 360) * Math.PI) / 180;
  const [c, s] = [cos(angle), sin(angle)].map((value) => Math.round(value * 1e9) / 1e9);
  return points.map(({ x, y }) => ({ x: x * c - y * s, y: x * s + y * c }));
}

/** Turns and moves points that are measured from an object's position. */
function placed(points: readonly Point[], { x, y, rotation }: TiledObject, offset: Point = { x: 0, y: 0 }): Point[] {
  const turned = rotation ? rotated(points, rotation) : points;
  return turned.map((point) => ({ x: offset.x + x + point.x, y: offset.y + y + point.y }));
}

/** Returns the outlines of an object in a map, in pixels, or undefined if it is only an upright rectangle. */
export function outlinesOfObject(
  object: TiledObject,
  size: Dimensions,
  tile: (TileFacts & { readonly anchor: Point }) | undefined,
  offset: Point,
): Outline[] | undefined {
  const { polygon, polyline, ellipse, capsule, rotation, gid } = object;
  if (tile?.shape === 'slope') {
    return outlinesOf(tile).map(({ points }) => {
      const stretched = points
        .map((point) => flipped(point, gid ?? 0))
        .map(({ x, y }) => ({ x: (x - tile.anchor.x) * size.width, y: (y - tile.anchor.y) * size.height }));
      return { points: placed(stretched, object, offset) };
    });
  }
  const isRound = Boolean(ellipse || capsule);
  if (!polygon && !polyline && !isRound && (rotation ?? 0) % 90 === 0) return undefined;
  const points = polygon ?? polyline ?? (isRound ? roundOutline(size, !ellipse) : cornersOf(size, tile?.anchor));
  return [{ points: placed(points, object, offset), isLine: !polygon && Boolean(polyline) }];
}

/** Returns points round an ellipse, or round a capsule, whose ends are half circles. */
function roundOutline({ width, height }: Dimensions, isCapsule: boolean): Point[] {
  const [across, down] = [width, height].map((side) => (isCapsule ? Math.min(width, height) : side) / 2);
  const quarter = POINTS_IN_ELLIPSE / 4;
  return cornersOf(WHOLE).flatMap((corner, i) =>
    Array.from({ length: quarter + 1 }, (_, step) => {
      const angle = Math.PI * (1 + (i + step / quarter) / 2);
      const [x, y] = [corner.x ? width - across : across, corner.y ? height - down : down];
      return { x: x + across * cos(angle), y: y + down * sin(angle) };
    }),
  );
}

/** Reads the shapes that are drawn on a tile. A round one counts as its box, and as only a part of the tile. */
export function collisionShapesOf(
  objects: readonly TiledObject[],
  tile: Dimensions,
): Pick<TileFacts, 'shape' | 'shapes'> {
  const drawn = objects.filter((each) => each.width || each.polygon || each.polyline || each.template);
  if (drawn.length === 0) return { shape: 'none' };
  const shapes = drawn.map((object): CollisionShape => {
    const { polygon, polyline, width, height, type, name, properties } = object;
    const pixels = placed(polygon ?? polyline ?? cornersOf({ width: width ?? 0, height: height ?? 0 }), object);
    const hasSize = tile.width * tile.height > 0;
    return {
      points: hasSize ? pixels.map(({ x, y }) => ({ x: x / tile.width, y: y / tile.height })) : [],
      ...{ isLine: !polygon && Boolean(polyline), type: type || object.class || (name ?? ''), properties },
    };
  });
  const straight = shapes.filter((_, i) => !drawn[i].ellipse && !drawn[i].capsule).map(({ points }) => points);
  return { shapes, shape: straight.some(fillsTile) ? 'whole' : straight.some(slants) ? 'slope' : 'part' };
}

function isNear(a: Point, b: Point, axis: 'x' | 'y'): boolean {
  return Math.abs(a[axis] - b[axis]) <= EDGE_TOLERANCE;
}

/** A polygon that has all the tile's corners but dips between them, such as a valley, does not fill it. */
function fillsTile(points: readonly Point[]): boolean {
  const hasCorner = (corner: Point): boolean =>
    points.some((point) => isNear(point, corner, 'x') && isNear(point, corner, 'y'));
  return cornersOf(WHOLE).every(hasCorner) && !slants(points);
}

function slants(points: readonly Point[]): boolean {
  return points.some((point, i) =>
    (['x', 'y'] as const).every((axis) => !isNear(point, points.at(i - 1) as Point, axis)),
  );
}
