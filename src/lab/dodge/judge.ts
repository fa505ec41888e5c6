import { RandomStream, streamFor } from '../../core/index.js';
import { type Input, type Recorder, record, TICKS_PER_SECOND } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import { reseed } from '../reseed.js';
import type { Positions } from './arena.js';
import type { Attack } from './attacks.js';
import { Bout, type Moment, NO_INPUT, type Status } from './bout.js';
import type { DodgeCase } from './result.js';
import { EscapeSearch, type Move } from './search.js';
import { begin, type Cue } from './stage.js';

export type Judgement = Omit<DodgeCase, 'distance' | 'cornered'>;

/** What all cases are judged by. `reaction` and `budget` are in ticks. */
export interface Terms {
  readonly chords: readonly Input[];
  readonly reaction: number;
  readonly budget: number;
  readonly attacks: readonly Attack[];
}

const NOTHING = { hitAt: null, latestReaction: null, window: null, inputs: [], witness: null } as const;
/** The share of the budget that one reaction gets, other than the one that was asked about. */
const SHARE = 1 / 20;
const STREAMS_TRIED = 8;

/** Finds out whether, and how late, one attack from one start can be escaped. */
export function judge(world: Simulation, cue: Cue, positions: Positions, terms: Terms): Judgement {
  const { isHit, isForced } = begin(world, cue, positions);
  if (isHit) return { ...NOTHING, verdict: 'instant', hitAt: 0 };
  const bout = boutWithoutFollowUp(world, cue, terms.attacks);
  const waits = waitingIn(bout);
  if (!waits) return { ...NOTHING, verdict: 'safe' };
  // An attack that was forced between two ticks has had no hit phase yet.
  if (isForced && waits.length === 1) return { ...NOTHING, verdict: 'instant', hitAt: 0 };

  const hitAt = waits.length / TICKS_PER_SECOND;
  const { escape: found, isSure } = latestEscape(bout, waits, terms);
  const failure = isSure ? 'none' : 'unknown';
  if (!found) return { ...NOTHING, verdict: failure, hitAt };
  const { reaction, moves } = found;
  const isInTime = reaction >= terms.reaction;
  let earliest = reaction;
  while (earliest > 0 && play(bout, waits[earliest - 1], moves) === 'clear') earliest--;
  return {
    verdict: isInTime ? 'escape' : failure,
    hitAt,
    latestReaction: reaction / TICKS_PER_SECOND,
    window: (reaction - earliest + 1) / TICKS_PER_SECOND,
    inputs: inWords(moves),
    witness: isInTime ? witnessOf(bout, [{ input: NO_INPUT, ticks: reaction }, ...moves]) : null,
  };
}

/** The enemy is parked a tick after it has chosen, so a stream is sought with which it does not choose to attack at once. */
function boutWithoutFollowUp(
  world: Simulation,
  { opening: { attack }, enemyId }: Cue,
  attacks: readonly Attack[],
): Bout {
  const others = attacks.filter((other) => other !== attack);
  const random = new RandomStream(streamFor(world.seed, attack.name));
  for (let tried = 1; ; tried++) {
    const bout = new Bout(world, enemyId, attack, others);
    world.hero.dodging = true;
    while (bout.phase !== 'spent' && bout.hold(NO_INPUT, 1) === 'going');
    const { isFollowedUp } = bout;
    bout.rewind(bout.start);
    if (!isFollowedUp || tried === STREAMS_TRIED) return bout;
    reseed(world, random);
  }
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

/** Goes back from the hit, tick by tick. `isSure` means that no search at the asked reaction or later was cut short. */
function latestEscape(
  bout: Bout,
  waits: readonly Moment[],
  { chords, reaction: asked, budget }: Terms,
): { escape?: { reaction: number; moves: Move[] }; isSure: boolean } {
  const search = new EscapeSearch(bout, chords);
  let isSure = true;
  for (let reaction = waits.length - 1; reaction >= 0; reaction--) {
    // What is left of the budget is kept for the reaction that decides the verdict.
    const allowance = reaction === asked ? budget : Math.min(budget * SHARE, budget - search.spent);
    bout.rewind(waits[reaction]);
    const found = allowance > 0 ? search.find(allowance) : 'unknown';
    if (Array.isArray(found)) return { escape: { reaction, moves: found }, isSure };
    if (found === 'unknown' && reaction >= asked) isSure = false;
  }
  return { isSure };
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
