import { stripFloatNoise } from '../playtest/statistics.js';

const MAX_AXIS_STEPS = 5;

/** Round numbers from 0 up to the first that is at least `most`. */
export function axisTicks(max: number): number[] {
  if (!(max > 0)) return [0, 1];
  const exponent = (max / MAX_AXIS_STEPS).toExponential().split('e')[1];
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  const step = steps.find((each) => stripFloatNoise(max / each) <= MAX_AXIS_STEPS) as number;
  return Array.from({ length: Math.ceil(stripFloatNoise(max / step)) + 1 }, (_, i) => stripFloatNoise(i * step));
}

/** At most `most` of the items, evenly spread, with the first and the last. */
export function sampleEvenly<T>(items: readonly T[], max: number): readonly T[] {
  if (items.length <= max) return items;
  return Array.from({ length: max }, (_, i) => items[Math.round((i * (items.length - 1)) / (max - 1))]);
}

/** Takes a list of any length, which `Math.max` does not. It is 0 for none. */
export function maxOf(values: readonly number[]): number {
  return values.reduce((max, value) => Math.max(max, value), 0);
}

/** A fraction in hundredths, with as many digits as a screen can show. */
export function hundredths(fraction: number): number {
  return Math.round(fraction * 10_000) / 100;
}

/** A fraction as a length in CSS or SVG. */
export function cssPercent(fraction: number): string {
  return `${hundredths(fraction)}%`;
}
