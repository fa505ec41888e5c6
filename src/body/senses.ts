import { cos, hypot } from '../core/index.js';
import { castRay, type Level, type Point, tileAt } from '../level/index.js';
import {
  barriersIn,
  isGround,
  isInWall,
  type ObstructedLevel,
  overlaps,
  shapeOfBox,
  uprightShape,
} from '../level/internal.js';
import type { Sized, Watching } from './capabilities.js';

type Prober = Omit<Watching, 'hero'>;

/** Which way and how far something can see. */
export interface Sight {
  readonly range: number;
  /** With these two it sees only a cone, of this whole angle in radians about that direction. */
  readonly direction?: Point;
  readonly angle?: number;
}

/** A sound that brains can hear. */
export interface Noise extends Point {
  readonly name: string;
  /** How many tiles away it can be heard. */
  readonly carries: number;
  /** The id of the actor that made it. */
  readonly source: number;
}

/** Where and when something was last sensed. It is plain data, for a brain's memory. */
export interface Sighting extends Point {
  readonly time: number;
}

/** Through a wall, a noise carries this share as far. */
const MUFFLED = 0.5;
/** Props do not lie quite flat, and one that juts up by less than this is ground, not wall. */
const UNEVEN = 0.1;

export function distanceBetween(a: Point, b: Point): number {
  return hypot(b.x - a.x, b.y - a.y);
}

/** Whether two positions are less than a distance apart. Walls do not matter. */
export function isNear(a: Point, b: Point, distance: number): boolean {
  return distanceBetween(a, b) < distance;
}

/** In side view: whether a wall, or a prop that it cannot push, is within `reach` ahead of a body's middle, at any of its height. */
export function wallAhead({ level, x, y, height, facing }: Prober, reach: number): boolean {
  const probe = { x: x + (facing * reach) / 2, y, width: reach, height };
  if (isInWall(level, probe)) return true;
  const barriers = barriersIn(level);
  if (barriers.length === 0) return false;
  const raised = shapeOfBox({ ...probe, y: y - UNEVEN, height: Math.max(height - 2 * UNEVEN, 0) });
  return barriers.some(({ shape }) => overlaps(raised, shape, 0));
}

/** In side view: whether there is ground at `reach` ahead of a body's middle, no more than `depth` below its feet. */
export function groundAhead({ level, x, y, facing }: Prober, reach: number, depth: number): boolean {
  const column = Math.floor(x + facing * reach);
  for (let row = Math.round(y); row <= y + depth && row < level.height; row++)
    if (isGround(tileAt(level, column, row))) return true;
  const { obstacles } = level as ObstructedLevel;
  return (
    obstacles?.some(({ shape }) => overlaps(uprightShape(x + facing * reach, y + depth / 2, 0, depth), shape, 0)) ??
    false
  );
}

/** In side view: where a level ray from a body's middle ends, `range` ahead or at a wall. */
export function endOfSight({ level, x, y, height, facing }: Prober, range: number): Point {
  const eye = { x, y: y - height / 2 };
  return { x: x + facing * range * castRay(level, eye, { x: x + facing * range, y: eye.y }), y: eye.y };
}

/** In side view: whether that ray meets another body. */
export function seesAhead(body: Prober, other: Sized, range: number): boolean {
  const eyeLevel = body.y - body.height / 2;
  const ahead = (other.x - body.x) * body.facing;
  if (eyeLevel > other.y || eyeLevel < other.y - other.height || ahead < -other.width / 2) return false;
  return ahead - other.width / 2 <= Math.abs(endOfSight(body, range).x - body.x);
}

/** Whether a point is in range, within the cone if there is one, and behind no wall. */
export function canSee(level: Level, eye: Point, point: Point, { range, direction, angle }: Sight): boolean {
  const distance = distanceBetween(eye, point);
  if (distance > range) return false;
  if (direction && angle !== undefined && angle < 2 * Math.PI) {
    const alignment = (point.x - eye.x) * direction.x + (point.y - eye.y) * direction.y;
    if (alignment < distance * hypot(direction.x, direction.y) * cos(angle / 2)) return false;
  }
  return castRay(level, eye, point) === 1;
}

/** The noise that comes through most clearly at a point, if any does. A wall halves how far one carries. */
export function hear(level: Level, ear: Point, noises: readonly Noise[]): Noise | undefined {
  let clearest: Noise | undefined;
  let toSpare = 0;
  for (const noise of noises) {
    const spare = noise.carries * (castRay(level, ear, noise) === 1 ? 1 : MUFFLED) - distanceBetween(ear, noise);
    if (spare >= toSpare) [clearest, toSpare] = [noise, spare];
  }
  return clearest;
}

/** A new sighting if something is sensed now. Otherwise the last, until `patience` seconds have passed, and then null. */
export function recall(
  last: Sighting | null,
  sensed: Point | undefined,
  time: number,
  patience: number,
): Sighting | null {
  if (sensed) return { x: sensed.x, y: sensed.y, time };
  return last && time - last.time < patience ? last : null;
}
