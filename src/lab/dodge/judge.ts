// Finds out whether, and how late, the hero can escape one attack from one start.
import type { Input, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';
import { type DodgeTrial, type TrialSnapshot, NO_INPUT, type TrialStatus } from './bout.js';
import type { DodgeCase } from './result.js';
import { ROUGH_HOLD, roughSearch } from './rough-search.js';
import { EscapeSearch, holdLengths, type InputHold } from './search.js';

export type Judgement = Omit<DodgeCase, 'distance' | 'cornered'>;

/** What all cases are judged by. `reaction` and `budget` are in ticks. */
export interface SearchSettings {
  readonly inputChoices: readonly Input[];
  readonly runSpeed: number;
  readonly reaction: number;
  readonly budget: number;
  /** The budget of the rough search. */
  readonly roughBudget: number;
}

interface Escape {
  readonly reaction: number;
  readonly moves: readonly InputHold[];
}

export const EMPTY_JUDGEMENT = {
  rough: false,
  hitAt: null,
  latestReaction: null,
  window: null,
  inputs: [],
  witness: null,
} as const;
/** The share of the budget that one reaction gets, other than the one that was asked about. */
const BUDGET_SHARE = 1 / 20;
/** A simple escape is reported with the first of these holds that is enough. They are in ticks at 60 a second. */
const SIMPLE_HOLDS = [12, 30, 60];

/** `waits` has each moment that a hero who does nothing lives to see. */
export function judgeTrial(trial: DodgeTrial, idleSnapshots: readonly TrialSnapshot[], settings: SearchSettings): Judgement {
  const { ticksPerSecond } = trial.game.definition;
  const hitAt = idleSnapshots.length / ticksPerSecond;
  const { escape: found, failure, rough } = findEscape(trial, idleSnapshots, settings);
  if (!found) return { ...EMPTY_JUDGEMENT, verdict: failure, rough, hitAt };
  const { reaction, moves } = found;
  const isInTime = reaction >= settings.reaction;
  let earliest = reaction;
  while (earliest > 0 && playMoves(trial, idleSnapshots[earliest - 1], moves) === 'clear') earliest--;
  return {
    verdict: isInTime ? 'escape' : failure,
    rough,
    hitAt,
    latestReaction: reaction / ticksPerSecond,
    window: (reaction - earliest + 1) / ticksPerSecond,
    inputs: describeMoves(moves),
    witness: isInTime ? recordWitness(trial, [{ input: NO_INPUT, ticks: reaction }, ...moves]) : null,
  };
}

/** Each moment that a hero who does nothing lives to see, unless he is never hit. */
export function playIdle(trial: DodgeTrial): TrialSnapshot[] | undefined {
  const snapshots: TrialSnapshot[] = [];
  let status: TrialStatus = 'going';
  while (status === 'going') {
    snapshots.push(trial.save());
    status = trial.hold(NO_INPUT, 1);
  }
  return status === 'hit' ? snapshots : undefined;
}

/** Where the exact search is cut short with no escape in time, the rough one has a budget of its own. */
function findEscape(
  trial: DodgeTrial,
  idleSnapshots: readonly TrialSnapshot[],
  settings: SearchSettings,
): { escape?: Escape; failure: 'none' | 'unknown'; rough: boolean } {
  const { inputChoices, runSpeed, reaction, roughBudget } = settings;
  const { escape: latest, isExhaustive } = (trial.game.staging ? latestEscape : latestEscapeCheaply)(trial, idleSnapshots, settings);
  if (isExhaustive || (latest && latest.reaction >= reaction)) return { escape: latest, failure: 'none', rough: false };
  // The second start falls between the first one's steps.
  for (const start of [reaction, reaction + scaledTicks(trial.game, ROUGH_HOLD / 2)].filter(
    (each) => each < idleSnapshots.length,
  )) {
    trial.rewind(idleSnapshots[start]);
    const found = roughSearch(trial, inputChoices, runSpeed, roughBudget);
    if (found === 'unknown') return { escape: latest, failure: found, rough: false };
    if (found !== 'none') return { escape: { reaction: start, moves: found }, failure: 'none', rough: true };
  }
  // Coarse steps can miss an escape, so their failure proves nothing.
  return { escape: latest, failure: 'unknown', rough: true };
}

/** Goes back from the hit, tick by tick. `isSure` means that no search at the asked reaction or later was cut short. */
function latestEscape(
  trial: DodgeTrial,
  idleSnapshots: readonly TrialSnapshot[],
  { inputChoices, reaction: asked, budget }: SearchSettings,
): { escape?: Escape; isExhaustive: boolean } {
  const search = new EscapeSearch(trial, inputChoices);
  const cutShort: number[] = [];
  let latest: Escape | undefined;
  const attempt = (reaction: number, allowance: number): void => {
    trial.rewind(idleSnapshots[reaction]);
    const found = allowance > 0 ? search.find(allowance) : 'unknown';
    if (Array.isArray(found)) latest = { reaction, moves: found };
    else if (found === 'unknown' && reaction >= asked) cutShort.push(reaction);
  };
  // No one reaction may use up the budget, but for the one that was asked about.
  for (let reaction = idleSnapshots.length - 1; reaction >= 0 && !latest; reaction--)
    attempt(reaction, reaction === asked ? budget : Math.min(budget * BUDGET_SHARE, budget - search.spent));
  const isInTime = (): boolean => latest !== undefined && latest.reaction >= asked;
  for (const reaction of cutShort.splice(0)) if (!isInTime()) attempt(reaction, budget - search.spent);
  return { escape: latest, isExhaustive: cutShort.length === 0 };
}

/**
 * For a game in which a search is slow. It first finds the latest reaction at which holding one chord is enough, and then
 * searches only for later ones.
 */
function latestEscapeCheaply(trial: DodgeTrial, idleSnapshots: readonly TrialSnapshot[], settings: SearchSettings): { escape?: Escape; isExhaustive: boolean } {
  const { inputChoices, reaction: asked, budget } = settings;
  const search = new EscapeSearch(trial, inputChoices);
  let latest = latestSimpleEscape(trial, idleSnapshots, settings);
  const attempt = (reaction: number, allowance: number): 'found' | 'none' | 'unknown' => {
    if (reaction >= idleSnapshots.length) return 'none';
    trial.rewind(idleSnapshots[reaction]);
    const found = search.find(allowance);
    if (!Array.isArray(found)) return found;
    latest = { reaction, moves: found };
    return 'found';
  };
  if (!latest || latest.reaction < asked) {
    // The search holds each chord for some ticks, so a start that falls between its steps may succeed where this fails.
    const offsets = Array.from({ length: Math.min(...holdLengths(trial.game)) }, (_, offset) => offset);
    for (const offset of offsets) {
      const verdict = attempt(asked + offset, budget);
      if (verdict === 'found') break;
      if (verdict === 'unknown' || offset === offsets.length - 1) return { escape: latest, isExhaustive: verdict === 'none' };
    }
  }
  for (let isLater = true; isLater; ) isLater = attempt((latest as Escape).reaction + 1, budget * BUDGET_SHARE) === 'found';
  return { escape: latest, isExhaustive: true };
}

function latestSimpleEscape(trial: DodgeTrial, idleSnapshots: readonly TrialSnapshot[], { inputChoices, roughBudget }: SearchSettings): Escape | undefined {
  let spent = 0;
  for (let reaction = idleSnapshots.length - 1; reaction >= 0 && spent < roughBudget; reaction--) {
    for (const input of inputChoices.slice(1)) {
      const status = playMoves(trial, idleSnapshots[reaction], [{ input, ticks: Infinity }]);
      const longest = trial.tick - reaction;
      spent += longest;
      if (status !== 'clear') continue;
      const shorter = SIMPLE_HOLDS.map((ticks) => scaledTicks(trial.game, ticks)).find(
        (ticks) => ticks < longest && playMoves(trial, idleSnapshots[reaction], [{ input, ticks }]) === 'clear',
      );
      return { reaction, moves: [{ input, ticks: shorter ?? longest }] };
    }
  }
  return undefined;
}

/** Plays some moves from a moment, and then waits until the bout is decided. */
export function playMoves(trial: DodgeTrial, from: TrialSnapshot, moves: readonly InputHold[], stepper?: Pick<LiveGame, 'step'>): TrialStatus {
  trial.rewind(from);
  let status: TrialStatus = 'going';
  for (const { input, ticks } of [...moves, { input: NO_INPUT, ticks: Infinity }])
    if (status === 'going') status = trial.hold(input, ticks, stepper);
  return status;
}

function recordWitness(trial: DodgeTrial, moves: readonly InputHold[]): Judgement['witness'] {
  trial.rewind(trial.start);
  const recorder = trial.game.record();
  playMoves(trial, trial.start, moves, recorder);
  trial.game.verifier?.relyOnPresent();
  return recorder.replay() as Judgement['witness'];
}

function describeMoves(moves: readonly InputHold[]): Judgement['inputs'] {
  const runs: { input: Input; ticks: number }[] = [];
  for (const { input, ticks } of moves) {
    const last = runs.at(-1);
    if (last?.input === input) last.ticks += ticks;
    else runs.push({ input, ticks });
  }
  return runs.map(({ input, ticks }) => ({ held: Object.keys(input), ticks }));
}
