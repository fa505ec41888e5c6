import type { Random } from '../core/index.js';

/** Exactly `count` of the items, evenly drawn, in their own order. */
export function sample<T>(items: readonly T[], count: number, random: Random): T[] {
  const chosen: T[] = [];
  items.forEach((item, i) => {
    if (random.integer(1, items.length - i) <= count - chosen.length) chosen.push(item);
  });
  return chosen;
}
