import { UNKNOWN_LABEL } from '../wording.js';

type Labels = readonly (string | null)[];

/** Whether all of `wider` must hold when all of `narrower` do, going by their labels. A null label always holds. */
export function isImpliedBy(wider: Labels, narrower: Labels): boolean {
  const given = splitLabels(narrower, ' and ').filter((term) => !term.includes(UNKNOWN_LABEL));
  const isGiven = (term: string): boolean => given.includes(term);
  return splitLabels(wider, ' and ').every((term) => isGiven(term) || splitLabels([term], ' or ').some(isGiven));
}

/** Whether `wider` says nothing but what `narrower` says in the very same words, which leaves no room for doubt. */
export function isRepeatedIn(wider: Labels, narrower: Labels): boolean {
  return wider.every((label) => label === null || narrower.includes(label));
}

/** Undoes what `all` or `any` did to their guards' labels. */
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
