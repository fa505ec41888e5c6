export type Vector = readonly [x: number, y: number];

export const TURN = 2 * Math.PI;
const CIRCLE_SIDES = 32;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The share of the remaining distance to move in `dt`, for easing that is the same at any frame rate. */
export function easing(rate: number, dt: number): number {
  return 1 - Math.exp(-rate * dt);
}

export function plus([x, y]: Vector, [dx, dy]: Vector): Vector {
  return [x + dx, y + dy];
}

/** The point at a distance and angle from another point. An angle of 0 is ahead, and a quarter turn is down. */
export function along([x, y]: Vector, angle: number, distance: number): Vector {
  return [x + Math.cos(angle) * distance, y + Math.sin(angle) * distance];
}

/** The points of a closed circle. */
export function circle(centre: Vector, radius: number, sides = CIRCLE_SIDES): Vector[] {
  return range(sides + 1).map((i) => along(centre, (i * TURN) / sides, radius));
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** A pseudo-random number from 0 to 1 that is always the same for the same arguments. */
export function noise(a: number, b = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7 + 0.7) * 43758.5453;
  return wave - Math.floor(wave);
}

/** Makes a list of points from x, y, x, y and so on. */
export function outline(...numbers: readonly number[]): Vector[] {
  return range(numbers.length / 2).map((i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

/** The part of a shape that is inside a convex outline, whose corners go clockwise. */
export function clipped(points: readonly Vector[], corners: readonly Vector[]): readonly Vector[] {
  return corners.reduce((kept, [x, y], i) => {
    const [nextX, nextY] = corners[(i + 1) % corners.length];
    const depthOf = (point: Vector): number => (nextX - x) * (point[1] - y) - (nextY - y) * (point[0] - x);
    return kept.flatMap((from, n): Vector[] => {
      const to = kept[(n + 1) % kept.length];
      const [before, after] = [depthOf(from), depthOf(to)];
      const share = before / (before - after);
      const crossing: Vector = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
      return [...(before >= 0 ? [from] : []), ...(before * after < 0 ? [crossing] : [])];
    });
  }, points);
}
