// Lookup tables that let a rule answer a question about one part without looking at every other part.
import { type EdgeInfo, type PartInfo, withAncestors } from '../parts.js';

/** Remembers a function's result for each object. Parts never change once they are built, so the results stay true. */
export function memoized<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** Lists each item under all of its keys. Each list keeps the order of the items. */
export function indexBy<Item, Key>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<Key>): Map<Key, Item[]> {
  const lists = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const list = lists.get(key);
      if (!list) lists.set(key, [item]);
      else if (list.at(-1) !== item) list.push(item);
    }
  }
  return lists;
}

/** For each part, the edges that lead from outside the part to the part itself or to a part inside it. */
export function edgesByPartEntered(
  edges: readonly EdgeInfo[],
  leadsTo: (edge: EdgeInfo) => PartInfo[],
): Map<PartInfo, EdgeInfo[]> {
  return indexBy(edges, (edge) => {
    const around = new Set(withAncestors(edge.from));
    return leadsTo(edge)
      .flatMap(withAncestors)
      .filter((part) => !around.has(part));
  });
}

/** Some parts of one brain. The cost of each question depends on how deep a part is, and not on the size of the set. */
export class PartSet {
  private readonly members: ReadonlySet<PartInfo>;
  private readonly byAncestor: ReadonlyMap<PartInfo, readonly PartInfo[]>;

  constructor(parts: readonly PartInfo[]) {
    this.members = new Set(parts);
    this.byAncestor = indexBy(this.members, (part) => withAncestors(part).slice(1));
  }

  get size(): number {
    return this.members.size;
  }

  has(part: PartInfo): boolean {
    return this.members.has(part);
  }

  /** The members that are inside a part, not counting the part itself. */
  inside(part: PartInfo): readonly PartInfo[] {
    return this.byAncestor.get(part) ?? [];
  }

  /** Whether a member is inside this part, or is in another region or goal and so can be active beside it. */
  hasInsideOrBeside(part: PartInfo): boolean {
    const countWithin = (outer: PartInfo): number => this.inside(outer).length + Number(this.has(outer));
    const isBeside = (each: PartInfo): boolean =>
      each.parent?.body.parallel === true && this.inside(each.parent).length > countWithin(each);
    return this.inside(part).length > 0 || withAncestors(part).some(isBeside);
  }
}
