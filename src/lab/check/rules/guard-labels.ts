// Works out from their labels whether one guard must hold whenever another does.
import { UNKNOWN_LABEL } from '../../labels.js';
import { indexBy } from '../lookup.js';

type Labels = readonly (string | null)[];

/**
 * Whether every guard of `wider` must hold when every guard of `narrower` does, judging by their labels. A null label
 * always holds.
 */
export function isImpliedBy(wider: Labels, narrower: Labels): boolean {
  const given = splitLabels(narrower, ' and ').filter((term) => !term.includes(UNKNOWN_LABEL));
  const isGiven = (term: string): boolean => given.includes(term);
  return splitLabels(wider, ' and ').every((term) => isGiven(term) || splitLabels([term], ' or ').some(isGiven));
}

/** Whether every label of `wider` is in `narrower` word for word, which makes a finding certain. */
export function isRepeatedIn(wider: Labels, narrower: Labels): boolean {
  return wider.every((label) => label === null || narrower.includes(label));
}

/** Splits the labels that `all` and `any` made back into the labels of their guards. */
function splitLabels(labels: Labels, operator: string): string[] {
  return labels.flatMap((label) => {
    if (label === null) return [];
    const terms: string[] = [];
    for (const piece of label.split(operator)) {
      const last = terms.at(-1);
      const isOpen = last !== undefined && last.split('(').length > last.split(')').length;
      terms.push(isOpen ? terms.pop() + operator + piece : piece);
    }
    return terms.length > 1 ? terms.map((term) => term.replace(/^\((.*)\)$/s, '$1')) : terms;
  });
}

/**
 * Lists edges or goals by their guards, so that one is compared only with those whose guards its own may imply. The
 * items are also divided into groups, such as by the event that they wait for.
 */
export class GuardIndex<Item extends { readonly index: number }, Group> {
  /** For each group, the items by the first term of their guards. An item with no guard is under null. */
  private readonly groups = new Map<Group, Map<string | null, Item[]>>();

  constructor(items: readonly Item[], groupsOf: (item: Item) => readonly Group[], labelsOf: (item: Item) => Labels) {
    const termsOf = (item: Item): (string | null)[] => {
      const [term] = splitLabels(labelsOf(item), ' and ');
      if (term === undefined) return [null];
      return [term, ...splitLabels([term], ' or ')].filter((each) => !each.includes(UNKNOWN_LABEL));
    };
    for (const [group, members] of indexBy(items, groupsOf)) this.groups.set(group, indexBy(members, termsOf));
  }

  /**
   * Finds the item with the lowest index that is in one of these groups, comes before the index `before`, and passes the
   * test. The test must include `isImpliedBy`, because this only skips the items that `labels` cannot imply.
   */
  first(groups: readonly Group[], labels: Labels, before: number, test: (item: Item) => boolean): Item | undefined {
    let found: Item | undefined;
    for (const group of groups) {
      const byTerm = this.groups.get(group);
      if (!byTerm) continue;
      for (const term of [null, ...splitLabels(labels, ' and ')]) {
        for (const item of byTerm.get(term) ?? []) {
          if (item.index >= (found?.index ?? before)) break;
          if (test(item)) found = item;
        }
      }
    }
    return found;
  }
}
