import { tidy } from '../playtest/statistics.js';

const MOST_STEPS = 5;

/** Round numbers from 0 up to the first that is at least `most`. */
export function ticksTo(most: number): number[] {
  if (!(most > 0)) return [0, 1];
  const exponent = (most / MOST_STEPS).toExponential().split('e')[1];
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  const step = steps.find((each) => tidy(most / each) <= MOST_STEPS) as number;
  return Array.from({ length: Math.ceil(tidy(most / step)) + 1 }, (_, i) => tidy(i * step));
}

/** At most `most` of the items, evenly spread, with the first and the last. */
export function thinned<T>(items: readonly T[], most: number): readonly T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

/** Takes a list of any length, which `Math.max` does not. It is 0 for none. */
export function greatest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

/** A fraction in hundredths, with as many digits as a screen can show. */
export function hundredths(fraction: number): number {
  return Math.round(fraction * 10_000) / 100;
}

/** A fraction as a length in CSS or SVG. */
export function share(fraction: number): string {
  return `${hundredths(fraction)}%`;
}
