import { show } from '../core/index.js';
import type { TunableValues } from './playtest/result.js';

/** Only none is 0%, and only all is 100%. */
export function percent(rate: number): string {
  if (rate > 0 && rate < 0.005) return '<1%';
  return rate < 1 && rate >= 0.995 ? '>99%' : `${Math.round(rate * 100)}%`;
}

export function percentRange([low, high]: readonly [number, number]): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** As `--set` takes them. */
export function assignments(values: TunableValues): string[] {
  return Object.entries(values).map(([name, value]) => `${name}=${value}`);
}

const MAX_LISTED = 6;

/** `a, b and c`, cut short if there are many. */
export function listed(items: readonly string[]): string {
  const all = [...new Set(items)];
  const shown = all.length > MAX_LISTED + 1 ? [...all.slice(0, MAX_LISTED), `${all.length - MAX_LISTED} more`] : all;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export const PATH_SEPARATOR = ' › ';

export function quoted(names: readonly (string | null)[]): string {
  return listed(names.map(show));
}

/** Groups items that have the same key, in the order in which the keys first appear. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}
