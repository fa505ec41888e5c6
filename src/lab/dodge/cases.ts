import type { DodgeCase, Verdict } from './result.js';

const MILDEST_FIRST: readonly Verdict[] = ['safe', 'escape', 'unknown', 'none', 'instant'];

/** The case with the worst verdict, and of those the one that leaves the least time. */
export function worstOf<Each extends Pick<DodgeCase, 'verdict' | 'latestReaction'>>(
  cases: readonly Each[],
): Each | undefined {
  const severity = ({ verdict }: Each): number => MILDEST_FIRST.indexOf(verdict);
  return cases.toSorted((a, b) => severity(b) - severity(a) || (a.latestReaction ?? 0) - (b.latestReaction ?? 0))[0];
}

export function isSafe({ verdict }: Pick<DodgeCase, 'verdict'>): boolean {
  return verdict === 'safe';
}

export function isFair({ verdict }: Pick<DodgeCase, 'verdict'>): boolean {
  return verdict === 'safe' || verdict === 'escape';
}
