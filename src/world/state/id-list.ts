// Lists of the ids that a hitbox or a projectile has hit. Snapshots share them, and a blast in a crowd makes long ones.

export type IdList = readonly number[];

/** A list of up to this many ids is quicker to go through than to put into a set. */
const MAX_SCANNED = 32;

const setsByList = new WeakMap<IdList, ReadonlySet<number>>();

export function hasId(list: IdList, id: number): boolean {
  if (list.length <= MAX_SCANNED) return list.includes(id);
  let set = setsByList.get(list);
  if (!set) {
    set = new Set(list);
    setsByList.set(list, set);
  }
  return set.has(id);
}

/**
 * Returns a list with one more id. A list is copied only for the first id that it gains in a tick.
 *
 * @param newLists The copies that this tick has made. No snapshot holds them yet, so they can be added to.
 */
export function withId(list: IdList, id: number, newLists: Set<IdList>): IdList {
  const own = newLists.has(list) ? (list as number[]) : [...list];
  own.push(id);
  newLists.add(own);
  return own;
}
