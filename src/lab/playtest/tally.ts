import type { ErrorKind } from '../../core/index.js';
import type { FailedFight, LevelMap, NotableFight } from './result.js';

export interface TallyFailure extends Omit<FailedFight, 'set'> {
  readonly point: number;
  /** Set if the scene would not even start, through no fault of its hooks. */
  readonly refusal?: ErrorKind;
}

/** The figures of any number of fights, as JSON. Its size does not grow with that number, and merging in any order gives the same. */
export interface Tally {
  /** Of a batch's fights, from the first on. */
  played: number;
  failed: number;
  /** The failed fights that a runner had to end. */
  abandoned: number;
  failures: TallyFailure[];
  /** Fights by their length in ticks. */
  readonly lengths: Readonly<Record<FightSummary['outcome'], Counts>>;
  /** These four are by the attack's name as JSON, which cannot be a key that objects already have. */
  readonly hits: Counts;
  readonly damage: Amounts;
  readonly losses: Counts;
  readonly kills: Counts;
  /** Fights that were not won, by the thousandths of their health that the bosses had left. */
  readonly bossLeft: Counts;
  readonly hitCells: Counts;
  /** These two are by the keys of picks.ts. */
  readonly drawn: Counts;
  readonly expected: Amounts;
  readonly notable: Notables;
  /** The real time that a batch took, if its runner says. It is in no result. */
  readonly ms?: number;
  map?: LevelMap & FightPosition;
  /** What could not be done in a game of the user's own, in order, each once. */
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
  for (const name of ['hits', 'losses', 'kills', 'bossLeft', 'hitCells', 'drawn'] as const)
    addCounts(into[name], from[name]);
  for (const name of ['damage', 'expected'] as const) addAmounts(into[name], from[name]);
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

/** Sums in billionths. They outgrow a number, and JSON has no BigInt, so they are digits. */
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

/** How one fight ended. */
interface FightSummary extends Omit<NotableFight, 'why' | 'set'> {
  readonly point: number;
}

type Notables = Partial<Record<NotableReason, FightSummary>>;

/** The lowest score wins. */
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

/** A fight alone is notable in every way that it can be. */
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
