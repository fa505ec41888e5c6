// Small helpers that the lab's messages, tables and reports share, for wording numbers and lists.
import { show } from '../core/index.js';
import type { TunableValues } from './playtest/result.js';

/** A rate as a whole percentage. Only a rate of exactly 0 is shown as 0%, and only exactly 1 as 100%. */
export function percent(rate: number): string {
  if (rate > 0 && rate < 0.005) return '<1%';
  return rate < 1 && rate >= 0.995 ? '>99%' : `${Math.round(rate * 100)}%`;
}

export function percentRange([low, high]: readonly [number, number]): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}%`;
}

/** Such as `0.25 s`. */
export function seconds(value: number): string {
  return `${value.toFixed(2)} s`;
}

/** Such as `1 fight` or `2,000 fights`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Tunables as `name=value`, which is how `--set` takes them. */
export function assignments(values: TunableValues): string[] {
  return Object.entries(values).map(([name, value]) => `${name}=${value}`);
}

const MAX_LISTED = 6;

/** Words a list as `a, b and c`. Duplicates are dropped, and a long list is cut short. */
export function listed(items: readonly string[]): string {
  const all = [...new Set(items)];
  const shown = all.length > MAX_LISTED + 1 ? [...all.slice(0, MAX_LISTED), `${all.length - MAX_LISTED} more`] : all;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

/** Goes between the names in a path, as in `huntress › throwSilk`. */
export const PATH_SEPARATOR = ' › ';

/** Like `listed`, with each name in quotes. */
export function quoted(names: readonly (string | null)[]): string {
  return listed(names.map(show));
}

/** Groups items that have the same key, in the order in which the keys first appear. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
