import type { NotableFight } from './result.js';

type NotableReason = NotableFight['why'];

/** How one fight ended. */
export interface FightSummary extends Omit<NotableFight, 'why' | 'set'> {
  readonly point: number;
}

export type Notables = Partial<Record<NotableReason, FightSummary>>;

/** The lowest score wins. */
const NOTABLE_CRITERIA: Readonly<Record<NotableReason, { outcome?: FightSummary['outcome']; score: (fight: FightSummary) => number }>> = {
  'quickest win': { outcome: 'won', score: ({ ticks }) => ticks },
  'closest win': { outcome: 'won', score: ({ health }) => health },
  'quickest loss': { outcome: 'lost', score: ({ ticks }) => ticks },
  'closest loss': { outcome: 'lost', score: ({ foeHealth }) => foeHealth },
  longest: { score: ({ ticks }) => -ticks },
};

export const NOTABLE_REASONS = Object.keys(NOTABLE_CRITERIA) as NotableReason[];

/** A fight alone is notable in every way that it can be. */
export function notablesOf(fight: FightSummary): Notables {
  const entered = NOTABLE_REASONS.filter((why) => (NOTABLE_CRITERIA[why].outcome ?? fight.outcome) === fight.outcome);
  return Object.fromEntries(entered.map((why) => [why, fight]));
}

export function mergeNotables(into: Notables, from: Notables, breakTie: (a: FightSummary, b: FightSummary) => number): void {
  for (const why of NOTABLE_REASONS) {
    const [best, candidate] = [into[why], from[why]];
    const { score } = NOTABLE_CRITERIA[why];
    if (candidate && (!best || (score(candidate) - score(best) || breakTie(candidate, best)) < 0)) into[why] = candidate;
  }
}
