import { RandomStream, streamFor } from '../../core/index.js';
import { type Input, type Recorder, record, TICKS_PER_SECOND } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import { reseed } from '../reseed.js';
import type { Positions } from './arena.js';
import { Bout, type Moment, NO_INPUT, type Status } from './bout.js';
import type { DodgeCase } from './result.js';
import { ROUGH_HOLD, roughSearch } from './rough-search.js';
import { EscapeSearch, type Move } from './search.js';
import { begin, type Cue } from './stage.js';

export type Judgement = Omit<DodgeCase, 'distance' | 'cornered'>;

/** What all cases are judged by. `reaction` and `budget` are in ticks. */
export interface Terms {
  readonly chords: readonly Input[];
  readonly runSpeed: number;
  readonly reaction: number;
  readonly budget: number;
  /** The names of all the scene's attacks, and of the kinds of creature that have any. */
  readonly attacks: ReadonlySet<string>;
  readonly attackers: ReadonlySet<string>;
}

interface Escape {
  readonly reaction: number;
  readonly moves: readonly Move[];
}

const NOTHING = { rough: false, hitAt: null, latestReaction: null, window: null, inputs: [], witness: null } as const;
/** The share of the budget that one reaction gets, other than the one that was asked about. */
const SHARE = 1 / 20;
/** How many times an attack must miss to be safe. */
const DRAWS = 16;

/** Finds out whether, and how late, one attack from one start can be escaped. */
export function judge(world: Simulation, cue: Cue, positions: Positions, terms: Terms): Judgement {
  const random = new RandomStream(streamFor(world.seed, 'dodge', 'draws'));
  let judgement = judgeDraw(world, cue, positions, terms);
  // An attack that is aimed at random may have missed him by luck.
  for (let draw = 1; draw < DRAWS && judgement.verdict === 'safe'; draw++) {
    world.rewind(cue.before);
    reseed(world, random);
    judgement = judgeDraw(world, { ...cue, before: world.snapshot() }, positions, terms);
  }
  return judgement;
}

function judgeDraw(world: Simulation, cue: Cue, positions: Positions, terms: Terms): Judgement {
  const others = [...terms.attacks].filter((name) => name !== cue.opening.attack.name);
  const { isHit, isForced } = begin(world, cue, positions, others);
  if (isHit) return { ...NOTHING, verdict: 'instant', hitAt: 0 };
  const bout = new Bout(world, cue, terms.attackers);
  try {
    return judgeBout(bout, isForced, terms);
  } finally {
    bout.close();
  }
}

function judgeBout(bout: Bout, isForced: boolean, terms: Terms): Judgement {
  const waits = waitingIn(bout);
  if (!waits) return { ...NOTHING, verdict: 'safe' };
  // An attack that was forced between two ticks has had no hit phase yet.
  if (isForced && waits.length === 1) return { ...NOTHING, verdict: 'instant', hitAt: 0 };

  const hitAt = waits.length / TICKS_PER_SECOND;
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
    latestReaction: reaction / TICKS_PER_SECOND,
    window: (reaction - earliest + 1) / TICKS_PER_SECOND,
    inputs: inWords(moves),
    witness: isInTime ? witnessOf(bout, [{ input: NO_INPUT, ticks: reaction }, ...moves]) : null,
  };
}

/** Each moment that a hero who does nothing lives to see, unless he is never hit. */
function waitingIn(bout: Bout): Moment[] | undefined {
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
  const { chords, runSpeed, reaction, budget } = terms;
  const { escape: latest, isSure } = latestEscape(bout, waits, terms);
  if (isSure || (latest && latest.reaction >= reaction)) return { escape: latest, failure: 'none', rough: false };
  // The second start falls between the first one's steps.
  for (const start of [reaction, reaction + ROUGH_HOLD / 2].filter((each) => each < waits.length)) {
    bout.rewind(waits[start]);
    const found = roughSearch(bout, chords, runSpeed, budget);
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

function play(bout: Bout, from: Moment, moves: readonly Move[], stepper?: Pick<Recorder, 'step'>): Status {
  bout.rewind(from);
  let status: Status = 'going';
  for (const { input, ticks } of [...moves, { input: NO_INPUT, ticks: Infinity }])
    if (status === 'going') status = bout.hold(input, ticks, stepper);
  return status;
}

function witnessOf(bout: Bout, moves: readonly Move[]): Judgement['witness'] {
  bout.rewind(bout.start);
  const recorder = record(bout.world);
  play(bout, bout.start, moves, recorder);
  return recorder.replay();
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
