import { atan2, hypot, inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';

/** A place, or a body. What it lacks counts as 0, so a bare point stands still. */
export interface Target extends Point {
  readonly vx?: number;
  readonly vy?: number;
  readonly height?: number;
  /** Top-down: how far it is above the ground. */
  readonly z?: number;
}

/** What senses, steers or aims. Its position is its feet, unless it is seen from above or has no height. */
export interface Placed extends Target {
  readonly width?: number;
  readonly perspective?: 'side' | 'top-down';
}

export function isTopDown(body: Placed): boolean {
  return body.perspective === 'top-down';
}

/** The middle of a body, as a plain point that memory can keep. From above, that is its own position. */
export function middleOf(body: Placed): Point {
  return middleAs(body, checkedTarget(body, 'middleOf'));
}

/** The middle of a target, in a body's perspective. */
export function middleAs(body: Placed, { x, y, height = 0 }: Target): Point {
  return { x, y: isTopDown(body) ? y : y - height / 2 };
}

/** From one position to another, in tiles. */
export function distanceBetween(a: Point, b: Point): number {
  return hypot(b.x - a.x, b.y - a.y);
}

/** Whether two positions are less than `range` apart. Walls do not matter. */
export function isNear(a: Point, b: Point, range: number): boolean {
  return distanceBetween(a, b) < range;
}

/** The way from a body's middle to a target's, in radians: 0 is right, and as y runs down, a quarter turn is down. */
export function angleTo(body: Placed, target: Target): number {
  const from = middleAs(body, checkedTarget(body, 'angleTo › body'));
  const to = middleAs(body, checkedTarget(target, 'angleTo › target'));
  return atan2(to.y - from.y, to.x - from.x);
}

/** Refuses what has no position, such as the `undefined` of a search that found no one. */
export function checkedTarget<T extends Point>(target: T, place: string): T {
  return typeof target?.x === 'number' && typeof target.y === 'number'
    ? target
    : inArgument.wrong(target, place, 'a point or a body');
}

/** How far down a body must go to meet another middle to middle, or to have its own position on a bare point. */
export function dropTo(body: Placed, target: Target): number {
  const drop = target.y - body.y;
  return isTopDown(body) || target.height === undefined ? drop : drop - (target.height - (body.height ?? 0)) / 2;
}

/** When a chaser at a speed can first meet what is (x, y) away and moves at (vx, vy). It is `Infinity` if never. */
export function timeToMeet(x: number, y: number, vx: number, vy: number, speed: number): number {
  const squared = x * x + y * y;
  if (squared === 0) return 0;
  const parting = x * vx + y * vy;
  // This form of the quadratic's root holds when the two speeds are equal, too.
  const divisor = Math.sqrt(parting * parting + (speed * speed - vx * vx - vy * vy) * squared) - parting;
  return divisor > 0 ? squared / divisor : Infinity;
}

export const TURN = 2 * Math.PI;

/** Checks the width of a cone or a fan. Anything over a full turn is most likely in degrees. */
export function checkSweep(radians: number, place: string, key: string): void {
  if (!(radians >= 0 && radians <= Math.ceil(TURN)))
    inArgument.wrong(radians, `${place} › ${key}`, 'radians, from 0 to 2π');
}
