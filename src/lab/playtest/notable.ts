import type { NotableFight } from './result.js';

type Why = NotableFight['why'];

/** How one fight ended. */
export interface Contender extends Omit<NotableFight, 'why' | 'set'> {
  readonly point: number;
}

export type Notables = Partial<Record<Why, Contender>>;

/** The lowest score wins. */
const CONTESTS: Readonly<Record<Why, { outcome?: Contender['outcome']; score: (fight: Contender) => number }>> = {
  'quickest win': { outcome: 'won', score: ({ ticks }) => ticks },
  'closest win': { outcome: 'won', score: ({ health }) => health },
  'quickest loss': { outcome: 'lost', score: ({ ticks }) => ticks },
  'closest loss': { outcome: 'lost', score: ({ foeHealth }) => foeHealth },
  longest: { score: ({ ticks }) => -ticks },
};

export const WHYS = Object.keys(CONTESTS) as Why[];

/** A fight alone is notable in every way that it can be. */
export function notablesOf(fight: Contender): Notables {
  const entered = WHYS.filter((why) => (CONTESTS[why].outcome ?? fight.outcome) === fight.outcome);
  return Object.fromEntries(entered.map((why) => [why, fight]));
}

export function keepBest(into: Notables, from: Notables, breakTie: (a: Contender, b: Contender) => number): void {
  for (const why of WHYS) {
    const [holder, rival] = [into[why], from[why]];
    const { score } = CONTESTS[why];
    if (rival && (!holder || (score(rival) - score(holder) || breakTie(rival, holder)) < 0)) into[why] = rival;
  }
}
