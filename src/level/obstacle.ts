// Collision tests between rotated boxes, by separating axes. Props use them to block movement, sight and paths.

import { hypot } from '../core/index.js';
import type { Box, Level, Point } from './level.js';

/** A rotated box, positioned by its centre. A round shape is treated as the octagon around it. */
export interface Shape extends Point {
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly cos: number;
  readonly sin: number;
  readonly isRound: boolean;
}

/** Something in the way that is not a tile. A pushable obstacle blocks sight, but paths may go through it. */
export interface Obstacle {
  readonly shape: Shape;
  readonly isPushable: boolean;
}

/** A level together with the obstacles that one actor can meet in it. */
export interface ObstructedLevel extends Level {
  readonly obstacles?: readonly Obstacle[];
}

/**
 * The direction and depth of the shortest move that separates two shapes. A negative depth means that they are apart.
 */
export interface Overlap extends Point {
  readonly depth: number;
}

const EPSILON = 1e-7;
/** Shapes that already overlap may still slide along each other, if they close in at no more than this slope. */
const MAX_GRAZING_SLOPE = 0.1;

export function uprightShape(x: number, y: number, width: number, height: number): Shape {
  return { x, y, halfWidth: width / 2, halfHeight: height / 2, cos: 1, sin: 0, isRound: false };
}

export function shapeOfBox({ x, y, width, height }: Box): Shape {
  return uprightShape(x, y - height / 2, width, height);
}

/** How far a shape reaches from its centre, along a direction of length 1. */
export function extentOf({ halfWidth, halfHeight, cos, sin, isRound }: Shape, x: number, y: number): number {
  return isRound ? halfWidth : halfWidth * Math.abs(x * cos + y * sin) + halfHeight * Math.abs(y * cos - x * sin);
}

/** A quick, rough test. It is true of all shapes within `margin` of each other, and of a few that are farther apart. */
export function mayOverlap(a: Shape, b: Shape, margin: number): boolean {
  const reach = a.halfWidth + a.halfHeight + b.halfWidth + b.halfHeight + margin;
  return Math.abs(a.x - b.x) <= reach && Math.abs(a.y - b.y) <= reach;
}

function axesOf(a: Shape, b: Shape): (readonly [x: number, y: number])[] {
  return [
    [1, 0],
    [0, 1],
    [a.cos, a.sin],
    [-a.sin, a.cos],
    [b.cos, b.sin],
    [-b.sin, b.cos],
  ];
}

export function overlapOf(shape: Shape, other: Shape): Overlap {
  let shallowest = { x: 0, y: 0, depth: Infinity };
  for (const [x, y] of axesOf(shape, other)) {
    const apart = (shape.x - other.x) * x + (shape.y - other.y) * y;
    const depth = extentOf(shape, x, y) + extentOf(other, x, y) - Math.abs(apart);
    if (depth < shallowest.depth) shallowest = apart < 0 ? { x: -x, y: -y, depth } : { x, y, depth };
  }
  return shallowest;
}

/** Whether two shapes overlap by more than `depth`. A negative `depth` asks whether they are within that distance. */
export function overlaps(a: Shape, b: Shape, depth: number): boolean {
  return mayOverlap(a, b, Math.max(-depth, 0)) && overlapOf(a, b).depth > depth;
}

/**
 * Returns how far `mover` can go along a direction of length 1 before it touches `other`. The result is `Infinity` if
 * they never touch, and negative if they overlap already and the move goes deeper. A shape that juts into the way by
 * less than `skin` is ignored.
 */
export function distanceToContact(mover: Shape, other: Shape, { x: dx, y: dy }: Point, skin: number): number {
  const [toX, toY] = [other.x - mover.x, other.y - mover.y];
  if (Math.abs(toY * dx - toX * dy) >= extentOf(mover, -dy, dx) + extentOf(other, -dy, dx) - skin) return Infinity;
  const overlap = overlapOf(mover, other);
  if (overlap.depth > 0) {
    const closing = -(overlap.x * dx + overlap.y * dy);
    return closing > MAX_GRAZING_SLOPE ? -overlap.depth / closing : Infinity;
  }
  let enters = 0;
  let leaves = Infinity;
  for (const [x, y] of axesOf(mover, other)) {
    const apart = toX * x + toY * y;
    const reach = extentOf(mover, x, y) + extentOf(other, x, y);
    const speed = dx * x + dy * y;
    if (Math.abs(speed) < EPSILON) continue;
    enters = Math.max(enters, (apart - Math.sign(speed) * reach) / speed);
    leaves = Math.min(leaves, (apart + Math.sign(speed) * reach) / speed);
  }
  return enters < leaves && leaves > EPSILON ? enters : Infinity;
}

/** Returns the fraction of a move, from 0 to 1, that a shape can make before it touches an obstacle. */
export function clearFraction(obstacles: readonly Obstacle[], mover: Shape, dx: number, dy: number, skin = 0): number {
  const length = hypot(dx, dy);
  if (length === 0) return 1;
  const direction = { x: dx / length, y: dy / length };
  let clearLength = length;
  for (const { shape } of obstacles)
    if (mayOverlap(mover, shape, clearLength))
      clearLength = Math.min(clearLength, distanceToContact(mover, shape, direction, skin));
  return Math.max(clearLength, 0) / length;
}

/** Returns the obstacles that cannot be pushed aside, which a path has to go round. */
export function fixedObstaclesIn({ obstacles = [] }: ObstructedLevel): readonly Obstacle[] {
  return obstacles.length === 0 ? obstacles : obstacles.filter(({ isPushable }) => !isPushable);
}
