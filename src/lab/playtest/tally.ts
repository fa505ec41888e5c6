// A tally holds the statistics of some fights. Tallies can be merged in any order with exactly the same result, so it
// does not matter which thread played which fight. Adding fractions in another order would round differently, so a
// tally adds only whole numbers.
import type { ErrorKind } from '../../core/index.js';
import type { FailedFight, LevelMap, NotableFight } from './result.js';

export interface TallyFailure extends Omit<FailedFight, 'set'> {
  readonly point: number;
  /** The kind of error, if the scene refused to start for a reason other than its hooks. */
  readonly refusal?: ErrorKind;
}

/** The statistics of any number of fights, as JSON data. Its size does not grow with the number of fights. */
export interface Tally {
  /** How many fights were played. For a batch, these are always its first fights. */
  played: number;
  failed: number;
  /** The failed fights that a runner had to end. */
  abandoned: number;
  failures: TallyFailure[];
  /** Fights by their length in ticks. */
  readonly lengths: Readonly<Record<FightSummary['outcome'], Counts>>;
  /**
   * This and the next three are keyed by the attack's name as JSON. The quotes keep a name such as `constructor` from
   * matching a built-in property.
   */
  readonly hits: Counts;
  readonly damage: Amounts;
  readonly losses: Counts;
  readonly kills: Counts;
  /** Fights that were not won, by the thousandths of their health that the bosses had left. */
  readonly bossLeft: Counts;
  readonly hitCells: Counts;
  /** How often each target of a pick was drawn, by the keys that picks.ts makes. `expected` has the same keys. */
  readonly drawn: Counts;
  readonly expected: Amounts;
  /** In how many fights each control was pressed, and was left alone on purpose. The keys are names as JSON. */
  readonly pressed: Counts;
  readonly avoided: Counts;
  /** The damage that enemies took, under the key `total`. */
  readonly dealt: Amounts;
  /** `attacks` that enemies began, those that `landed`, and the fights that an enemy `survived`. */
  readonly enemyCounts: Counts;
  /** The results of each attack, and the sums of each of several heroes, by the keys that combat-counts.ts makes. */
  readonly results: Counts;
  readonly heroes: Amounts;
  readonly notable: Notables;
  /** How many real milliseconds a batch took, if its runner says. Results never include it. */
  readonly ms?: number;
  map?: LevelMap & FightPosition;
  /** What could not be done in a user's game, sorted and without duplicates. */
  notes?: readonly string[];
}

/** Where a fight comes in a playtest. */
interface FightPosition {
  readonly point: number;
  readonly seed: number;
}

export const PER_MILLE = 1000;
export const MAX_FAILURES = 20;
/** Each fight can name another tick at which a snapshot was inexact, and a few of those are enough. */
const MAX_NOTES = 4;
export const OUTCOMES = ['won', 'lost', 'timeout'] as const;

export function emptyTally(): Tally {
  return {
    played: 0,
    failed: 0,
    abandoned: 0,
    failures: [],
    lengths: { won: {}, lost: {}, timeout: {} },
    hits: {},
    damage: {},
    losses: {},
    kills: {},
    bossLeft: {},
    hitCells: {},
    drawn: {},
    expected: {},
    pressed: {},
    avoided: {},
    dealt: {},
    enemyCounts: {},
    results: {},
    heroes: {},
    notable: {},
  };
}

export function mergeTally(into: Tally, from: Tally): Tally {
  into.played += from.played;
  into.failed += from.failed;
  into.abandoned += from.abandoned;
  if (from.failed > 0) {
    into.failures = [...into.failures, ...from.failures]
      .sort((a, b) => byPosition(a, b) || compareText(a.bot, b.bot))
      .slice(0, MAX_FAILURES);
  }
  for (const outcome of OUTCOMES) addCounts(into.lengths[outcome], from.lengths[outcome]);
  for (const name of [
    'hits',
    'losses',
    'kills',
    'bossLeft',
    'hitCells',
    'drawn',
    'pressed',
    'avoided',
    'enemyCounts',
    'results',
  ] as const)
    addCounts(into[name], from[name]);
  for (const name of ['damage', 'expected', 'dealt', 'heroes'] as const) addAmounts(into[name], from[name]);
  mergeNotables(into.notable, from.notable, byPosition);
  if (from.map && (!into.map || byPosition(from.map, into.map) < 0)) into.map = from.map;
  if (from.notes)
    into.notes = [...new Set([...(into.notes ?? []), ...from.notes])].sort(compareText).slice(0, MAX_NOTES);
  return into;
}

function byPosition(a: FightPosition, b: FightPosition): number {
  return a.point - b.point || a.seed - b.seed;
}

/** How often each thing happened. */
export type Counts = Record<string, number>;

/** Sums, in whole billionths. They can outgrow a number, and JSON has no BigInt, so each is a string of digits. */
export type Amounts = Record<string, string>;

const AMOUNT_SCALE = 1e9;

export function addCount(counts: Counts, key: string | number, more = 1): void {
  counts[key] = (counts[key] ?? 0) + more;
}

function addCounts(into: Counts, from: Counts): void {
  for (const key in from) addCount(into, key, from[key]);
}

function addAmounts(into: Amounts, from: Amounts): void {
  for (const key in from) into[key] = String(BigInt(into[key] ?? 0) + BigInt(from[key]));
}

export function toAmount(value: number): string {
  return String(BigInt(Math.round(value * AMOUNT_SCALE)));
}

export function fromAmount(amount: string): number {
  return Number(amount) / AMOUNT_SCALE;
}

/** An order for text that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

type NotableReason = NotableFight['why'];

/** How one fight ended, for comparing it with others. */
interface FightSummary extends Omit<NotableFight, 'why' | 'set'> {
  readonly point: number;
}

type Notables = Partial<Record<NotableReason, FightSummary>>;

/** For each reason, the outcome that a fight must have, and a score by which the lowest fight is the notable one. */
const NOTABLE_CRITERIA: Readonly<
  Record<NotableReason, { outcome?: FightSummary['outcome']; score: (fight: FightSummary) => number }>
> = {
  'quickest win': { outcome: 'won', score: ({ ticks }) => ticks },
  'closest win': { outcome: 'won', score: ({ health }) => health },
  'quickest loss': { outcome: 'lost', score: ({ ticks }) => ticks },
  'closest loss': { outcome: 'lost', score: ({ foeHealth }) => foeHealth },
  longest: { score: ({ ticks }) => -ticks },
};

export const NOTABLE_REASONS = Object.keys(NOTABLE_CRITERIA) as NotableReason[];

/** The notable fights of a tally of one fight. That fight is notable for every reason that fits its outcome. */
export function notablesOf(fight: FightSummary): Notables {
  const entered = NOTABLE_REASONS.filter((why) => (NOTABLE_CRITERIA[why].outcome ?? fight.outcome) === fight.outcome);
  return Object.fromEntries(entered.map((why) => [why, fight]));
}

function mergeNotables(into: Notables, from: Notables, breakTie: (a: FightSummary, b: FightSummary) => number): void {
  for (const why of NOTABLE_REASONS) {
    const [best, candidate] = [into[why], from[why]];
    const { score } = NOTABLE_CRITERIA[why];
    if (candidate && (!best || (score(candidate) - score(best) || breakTie(candidate, best)) < 0))
      into[why] = candidate;
  }
}
