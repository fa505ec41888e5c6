// Finds out whether, and how late, the hero can escape one attack from one start.
import type { Input, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';
import { type Bout, type Moment, NO_INPUT, type Status } from './bout.js';
import type { DodgeCase } from './result.js';
import { ROUGH_HOLD, roughSearch } from './rough-search.js';
import { EscapeSearch, holdsIn, type Move } from './search.js';

export type Judgement = Omit<DodgeCase, 'distance' | 'cornered'>;

/** What all cases are judged by. `reaction` and `budget` are in ticks. */
export interface Terms {
  readonly chords: readonly Input[];
  readonly runSpeed: number;
  readonly reaction: number;
  readonly budget: number;
  /** The budget of the rough search. */
  readonly roughBudget: number;
}

interface Escape {
  readonly reaction: number;
  readonly moves: readonly Move[];
}

export const NOTHING = {
  rough: false,
  hitAt: null,
  latestReaction: null,
  window: null,
  inputs: [],
  witness: null,
} as const;
/** The share of the budget that one reaction gets, other than the one that was asked about. */
const SHARE = 1 / 20;
/** A simple escape is reported with the first of these holds that is enough. They are in ticks at 60 a second. */
const SIMPLE_HOLDS = [12, 30, 60];

/** `waits` has each moment that a hero who does nothing lives to see. */
export function judgeBout(bout: Bout, waits: readonly Moment[], terms: Terms): Judgement {
  const { ticksPerSecond } = bout.game.definition;
  const hitAt = waits.length / ticksPerSecond;
  const { escape: found, failure, rough } = searched(bout, waits, terms);
  if (!found) return { ...NOTHING, verdict: failure, rough, hitAt };
  const { reaction, moves } = found;
  const isInTime = reaction >= terms.reaction;
  let earliest = reaction;
  while (earliest > 0 && play(bout, waits[earliest - 1], moves) === 'clear') earliest--;
  return {
    verdict: isInTime ? 'escape' : failure,
    rough,
    hitAt,
    latestReaction: reaction / ticksPerSecond,
    window: (reaction - earliest + 1) / ticksPerSecond,
    inputs: inWords(moves),
    witness: isInTime ? witnessOf(bout, [{ input: NO_INPUT, ticks: reaction }, ...moves]) : null,
  };
}

/** Each moment that a hero who does nothing lives to see, unless he is never hit. */
export function waitingIn(bout: Bout): Moment[] | undefined {
  const moments: Moment[] = [];
  let status: Status = 'going';
  while (status === 'going') {
    moments.push(bout.moment());
    status = bout.hold(NO_INPUT, 1);
  }
  return status === 'hit' ? moments : undefined;
}

/** Where the exact search is cut short with no escape in time, the rough one has a budget of its own. */
function searched(
  bout: Bout,
  waits: readonly Moment[],
  terms: Terms,
): { escape?: Escape; failure: 'none' | 'unknown'; rough: boolean } {
  const { chords, runSpeed, reaction, roughBudget } = terms;
  const { escape: latest, isSure } = (bout.game.staging ? latestEscape : latestEscapeCheaply)(bout, waits, terms);
  if (isSure || (latest && latest.reaction >= reaction)) return { escape: latest, failure: 'none', rough: false };
  // The second start falls between the first one's steps.
  for (const start of [reaction, reaction + scaledTicks(bout.game, ROUGH_HOLD / 2)].filter(
    (each) => each < waits.length,
  )) {
    bout.rewind(waits[start]);
    const found = roughSearch(bout, chords, runSpeed, roughBudget);
    if (found === 'unknown') return { escape: latest, failure: found, rough: false };
    if (found !== 'none') return { escape: { reaction: start, moves: found }, failure: 'none', rough: true };
  }
  // Coarse steps can miss an escape, so their failure proves nothing.
  return { escape: latest, failure: 'unknown', rough: true };
}

/** Goes back from the hit, tick by tick. `isSure` means that no search at the asked reaction or later was cut short. */
function latestEscape(
  bout: Bout,
  waits: readonly Moment[],
  { chords, reaction: asked, budget }: Terms,
): { escape?: Escape; isSure: boolean } {
  const search = new EscapeSearch(bout, chords);
  const cutShort: number[] = [];
  let latest: Escape | undefined;
  const attempt = (reaction: number, allowance: number): void => {
    bout.rewind(waits[reaction]);
    const found = allowance > 0 ? search.find(allowance) : 'unknown';
    if (Array.isArray(found)) latest = { reaction, moves: found };
    else if (found === 'unknown' && reaction >= asked) cutShort.push(reaction);
  };
  // No one reaction may use up the budget, but for the one that was asked about.
  for (let reaction = waits.length - 1; reaction >= 0 && !latest; reaction--)
    attempt(reaction, reaction === asked ? budget : Math.min(budget * SHARE, budget - search.spent));
  const isInTime = (): boolean => latest !== undefined && latest.reaction >= asked;
  for (const reaction of cutShort.splice(0)) if (!isInTime()) attempt(reaction, budget - search.spent);
  return { escape: latest, isSure: cutShort.length === 0 };
}

/**
 * For a game in which a search is slow. It first finds the latest reaction at which holding one chord is enough, and then
 * searches only for later ones.
 */
function latestEscapeCheaply(bout: Bout, waits: readonly Moment[], terms: Terms): { escape?: Escape; isSure: boolean } {
  const { chords, reaction: asked, budget } = terms;
  const search = new EscapeSearch(bout, chords);
  let latest = latestSimpleEscape(bout, waits, terms);
  const attempt = (reaction: number, allowance: number): 'found' | 'none' | 'unknown' => {
    if (reaction >= waits.length) return 'none';
    bout.rewind(waits[reaction]);
    const found = search.find(allowance);
    if (!Array.isArray(found)) return found;
    latest = { reaction, moves: found };
    return 'found';
  };
  if (!latest || latest.reaction < asked) {
    // The search holds each chord for some ticks, so a start that falls between its steps may succeed where this fails.
    const offsets = Array.from({ length: Math.min(...holdsIn(bout.game)) }, (_, offset) => offset);
    for (const offset of offsets) {
      const verdict = attempt(asked + offset, budget);
      if (verdict === 'found') break;
      if (verdict === 'unknown' || offset === offsets.length - 1) return { escape: latest, isSure: verdict === 'none' };
    }
  }
  for (let isLater = true; isLater; ) isLater = attempt((latest as Escape).reaction + 1, budget * SHARE) === 'found';
  return { escape: latest, isSure: true };
}

function latestSimpleEscape(bout: Bout, waits: readonly Moment[], { chords, roughBudget }: Terms): Escape | undefined {
  let spent = 0;
  for (let reaction = waits.length - 1; reaction >= 0 && spent < roughBudget; reaction--) {
    for (const input of chords.slice(1)) {
      const status = play(bout, waits[reaction], [{ input, ticks: Infinity }]);
      const longest = bout.tick - reaction;
      spent += longest;
      if (status !== 'clear') continue;
      const shorter = SIMPLE_HOLDS.map((ticks) => scaledTicks(bout.game, ticks)).find(
        (ticks) => ticks < longest && play(bout, waits[reaction], [{ input, ticks }]) === 'clear',
      );
      return { reaction, moves: [{ input, ticks: shorter ?? longest }] };
    }
  }
  return undefined;
}

/** Plays some moves from a moment, and then waits until the bout is decided. */
export function play(bout: Bout, from: Moment, moves: readonly Move[], stepper?: Pick<LiveGame, 'step'>): Status {
  bout.rewind(from);
  let status: Status = 'going';
  for (const { input, ticks } of [...moves, { input: NO_INPUT, ticks: Infinity }])
    if (status === 'going') status = bout.hold(input, ticks, stepper);
  return status;
}

function witnessOf(bout: Bout, moves: readonly Move[]): Judgement['witness'] {
  bout.rewind(bout.start);
  const recorder = bout.game.record();
  play(bout, bout.start, moves, recorder);
  bout.game.verifier?.relyOnPresent();
  return recorder.replay() as Judgement['witness'];
}

function inWords(moves: readonly Move[]): Judgement['inputs'] {
  const runs: { input: Input; ticks: number }[] = [];
  for (const { input, ticks } of moves) {
    const last = runs.at(-1);
    if (last?.input === input) last.ticks += ticks;
    else runs.push({ input, ticks });
  }
  return runs.map(({ input, ticks }) => ({ held: Object.keys(input), ticks }));
}
