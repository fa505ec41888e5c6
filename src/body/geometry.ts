// Positions, distances and angles between bodies, in both the side view and the top-down view.

import { atan2, hypot, inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';

/** A point or a body. A missing field counts as 0, so a bare point is a target that stands still. */
export interface Target extends Point {
  /** The target's velocity to the right, in tiles a second. */
  readonly vx?: number;
  /** The target's velocity downward, in tiles a second. */
  readonly vy?: number;
  /** In tiles. In a side view, the target's middle is half of this above its position. */
  readonly height?: number;
  /** In a top-down view, how many tiles the target is above the ground. */
  readonly z?: number;
}

/** A body that senses, steers or aims. In a side view its position is at its feet, and from above at its middle. */
export interface Placed extends Target {
  /** In tiles. Steering uses it to keep the body clear of walls. */
  readonly width?: number;
  /** In a top-down view, the body's size along y. The default is its width. */
  readonly depth?: number;
  /** How the game is seen. Default `side`. */
  readonly perspective?: 'side' | 'top-down';
}

export function isTopDown(body: Placed): boolean {
  return body.perspective === 'top-down';
}

/** Returns the middle of a body as a plain point, which a brain's memory can keep. From above, that is its position. */
export function middleOf(body: Placed): Point {
  return middleSeenBy(body, checkedPosition(body, 'middleOf'));
}

/** Returns the middle of a target, using the perspective of `body`. */
export function middleSeenBy(body: Placed, { x, y, height = 0 }: Target): Point {
  return { x, y: isTopDown(body) ? y : y - height / 2 };
}

/** Returns the straight distance between two positions, in tiles. */
export function distanceBetween(a: Point, b: Point): number {
  return hypot(b.x - a.x, b.y - a.y);
}

/** Whether two positions are less than `range` apart. Walls do not matter. */
export function isNear(a: Point, b: Point, range: number): boolean {
  return distanceBetween(a, b) < range;
}

/** Returns the angle from a body's middle to a target's middle, in radians. 0 is right, and a quarter turn is down. */
export function angleTo(body: Placed, target: Target): number {
  const from = middleSeenBy(body, checkedPosition(body, 'angleTo › body'));
  const to = middleSeenBy(body, checkedPosition(target, 'angleTo › target'));
  return atan2(to.y - from.y, to.x - from.x);
}

/** Refuses a value that has no position, such as the `undefined` from a search that found no one. */
export function checkedPosition<T extends Point>(target: T, place: string): T {
  return typeof target?.x === 'number' && typeof target.y === 'number'
    ? target
    : inArgument.wrong(target, place, 'a point or a body');
}

/**
 * Returns how far down a body must move to bring its middle level with a target's middle. If the target is a bare
 * point, the body's own position is brought level with it.
 */
export function offsetDownTo(body: Placed, target: Target): number {
  const drop = target.y - body.y;
  return isTopDown(body) || target.height === undefined ? drop : drop - (target.height - (body.height ?? 0)) / 2;
}

/**
 * Returns the seconds until a chaser at `speed` can first meet a target that is (x, y) away and moves at (vx, vy). It
 * returns `Infinity` if they can never meet.
 */
export function timeToMeet(x: number, y: number, vx: number, vy: number, speed: number): number {
  const squared = x * x + y * y;
  if (squared === 0) return 0;
  const separating = x * vx + y * vy;
  // This form of the quadratic's root holds when the two speeds are equal, too.
  const divisor = Math.sqrt(separating * separating + (speed * speed - vx * vx - vy * vy) * squared) - separating;
  return divisor > 0 ? squared / divisor : Infinity;
}

/** A full turn, in radians. */
export const TAU = 2 * Math.PI;

/** Checks the angle of a cone or a fan. A value over a full turn was most likely given in degrees. */
export function checkArc(radians: number, place: string, key: string): void {
  if (!(radians >= 0 && radians <= Math.ceil(TAU)))
    inArgument.wrong(radians, `${place} › ${key}`, 'radians, from 0 to 2π');
}
