// Helpers for lists that are sorted by tick.

export interface AtTick {
  readonly tick: number;
}

/** How many of a list's items are at or before a tick. */
export function countUpTo(list: readonly AtTick[], tick: number): number {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (list[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last item at or before a tick. */
export function latestAt<T extends AtTick>(list: readonly T[], tick: number): T | undefined {
  return list[countUpTo(list, tick) - 1];
}

/** The items between two ticks, beginning with the last item at or before `from`. */
export function itemsBetween<T extends AtTick>(list: readonly T[], from: number, to: number): T[] {
  return list.slice(Math.max(countUpTo(list, from) - 1, 0), countUpTo(list, to));
}

/** Appends an item, or replaces the last item if that has the same tick. */
export function pushOrReplace<T extends AtTick>(list: T[], item: T): void {
  list[list.length - Number(list.at(-1)?.tick === item.tick)] = item;
}
