/** The response curves of utility factors. Each takes and returns a number from 0 to 1. */
export const CURVES = {
  linear: (x: number): number => x,
  /** Stays low until near the end. */
  late: (x: number): number => x * x,
  /** Rises quickly at the start. */
  early: (x: number): number => 1 - (1 - x) * (1 - x),
  /** An S shape. */
  smooth: (x: number): number => x * x * (3 - 2 * x),
  /** Highest in the middle. */
  bell: (x: number): number => 16 * x * x * (1 - x) * (1 - x),
  /** Stays at 0 until the very end. */
  step: (x: number): number => Math.floor(x),
} as const;

/** The name of a built-in response curve. */
export type CurveName = keyof typeof CURVES;

/** How far a measurement lies between `from` and `to`, clamped to the range 0 to 1. */
export function curveInput(input: number, from: number, to: number): number {
  return from === to ? Number(input >= to) : Math.min(Math.max((input - from) / (to - from), 0), 1);
}

/** The height at `x` of a curve that is given by its name or its heights. */
export function curveOutput(curve: string | readonly number[], x: number): number {
  return typeof curve === 'string' ? CURVES[curve as CurveName](x) : heightAlong(curve, x);
}

/** Interpolates linearly between heights that are evenly spaced from 0 to 1. */
function heightAlong(heights: readonly number[], x: number): number {
  const position = x * (heights.length - 1);
  const before = Math.min(Math.floor(position), heights.length - 2);
  return heights[before] + (heights[before + 1] - heights[before]) * (position - before);
}
