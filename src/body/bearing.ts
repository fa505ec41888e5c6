import type { Point } from '../level/index.js';

/** A place, or a body. What it lacks counts as 0, so a bare point stands still. */
export interface Target extends Point {
  readonly vx?: number;
  readonly vy?: number;
  readonly height?: number;
  /** Top-down: how far it is above the ground. */
  readonly z?: number;
}

/** What steers or aims. Its position is its feet, unless it is seen from above or has no height. */
export interface Placed extends Target {
  readonly width?: number;
  readonly perspective?: 'side' | 'top-down';
}

export function isTopDown(body: Placed): boolean {
  return body.perspective === 'top-down';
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
