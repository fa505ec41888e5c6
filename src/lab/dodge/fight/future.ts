// A future is one way in which a situation's random draws can fall. This file plays the opening of a future, in which the
// hero cannot act yet, and watches a whole play of it.
import { mix, type Snapshot, streamFor } from '../../../core/index.js';
import type { Effect, Input, LiveGame } from '../../../game/internal.js';
import { type Draw, drawsDuring, purposeKey } from '../../draws.js';
import { enemiesIn, groundDistance } from '../../game-queries.js';
import { holdsOf, type InputHold, NO_INPUT } from '../../moves.js';
import { type Attempt, inputAt } from '../random-search.js';
import type { TrialSnapshot, TrialStatus } from '../trial.js';
import { type FightPhase, type FightTrial, isCalm, type Reseed, type Sign } from './trial.js';

/** A moment of the real fight from which the hero must be able to stay unhurt. Ticks are the game's. */
export interface Situation {
  readonly snapshot: Snapshot;
  readonly tick: number;
  /** The tick at which the present calm began. It is undefined if a threat is showing. */
  readonly calmSince: number | undefined;
  /** The last tick at which the hero pressed something to escape an attack. */
  readonly lastEscapeAt: number;
  readonly isBlowAwaited: boolean;
  /** Whether a bot has played the hero, or he has been put somewhere, since he was last known to be safe. */
  readonly isPastUnknown: boolean;
  /** What the hero presses, tick by tick, for as long as the calm lasts. He cannot know when it will end. */
  readonly idling: readonly Input[];
  /** The move that he has begun, to see whether an enemy answers it: `jump`, or else the name of a control. */
  readonly move?: string;
  /** The reseeds with which the fight went on from here to the present situation. */
  readonly followed?: readonly Reseed[];
}

/** The first threat to show after a calm. */
export interface Onset {
  /** In the trial's ticks. */
  readonly tick: number;
  /** It is undefined if the threat is a shot that no enemy announced. */
  readonly sign: Sign | undefined;
  readonly isOnFloor: boolean;
  /** From the hero to the enemy, in tiles. */
  readonly distance: number;
}

export interface Future {
  readonly trial: FightTrial;
  readonly reseeds: readonly Reseed[];
  /** What the hero pressed before `free`. */
  readonly opening: readonly Input[];
  /** The first tick at which he may act. If he is hit before that, it is the tick before the hit. */
  readonly free: TrialSnapshot<FightPhase>;
  /** The threat that he has to react to. It is undefined if he may act from the start, or if no threat comes. */
  readonly onset: Onset | undefined;
  /** Whether he is hit before he may act. */
  readonly isHitFirst: boolean;
}

/** The future in which the hero may act at once, as he does in the middle of a chain of attacks. */
export function readyFuture(trial: FightTrial, reseeds: readonly Reseed[]): Future {
  return { trial, reseeds, opening: [], free: trial.startOf(reseeds), onset: undefined, isHitFirst: false };
}

/**
 * The future in which the hero idles until a threat shows, and may act `delay` ticks after that. It is undefined if he is
 * harmed with no sign at all.
 */
export function surprisedFuture(
  trial: FightTrial,
  reseeds: readonly Reseed[],
  idling: readonly Input[],
  delay: number,
): Future | undefined {
  const { game } = trial;
  const opening: Input[] = [];
  let onset: Onset | undefined;
  let status: TrialStatus = 'going';
  trial.rewind(trial.startOf(reseeds));
  while (status === 'going' && !(onset && trial.tick >= onset.tick + delay)) {
    const input = (!onset && idling[trial.tick]) || NO_INPUT;
    const { onFloor } = game.hero;
    opening.push(input);
    status = trial.step(input);
    if (!onset && trial.phase.signTime !== undefined) onset = onsetIn(trial, onFloor);
  }
  const isHitFirst = status === 'hit';
  if (isHitFirst && !onset) return undefined;
  if (status !== 'going') {
    // A trial cannot go on from the tick that decides it, so the last tick is left to be played again.
    trial.rewind(trial.startOf(reseeds));
    for (const input of opening.slice(0, -1)) trial.step(input);
    opening.pop();
  }
  return { trial, reseeds, opening, free: trial.save(), onset, isHitFirst };
}

function onsetIn({ game, tick, phase }: FightTrial, wasOnFloor: boolean): Onset {
  const [sign] = phase.signs;
  const enemies = enemiesIn(game).filter(({ id }) => !sign || id === sign.id);
  const distance = Math.min(...enemies.map((enemy) => groundDistance(game, enemy, game.hero)));
  return { tick, sign, isOnFloor: wasOnFloor || game.perspective === 'top-down', distance };
}

/** The moves of an attempt from the trial's first tick, with the opening. They are delayed as in the play that failed. */
export function movesIn({ opening }: Future, { inputs, hit }: Attempt): InputHold[] {
  return holdsOf([...opening, ...Array<Input>(hit?.delay ?? 0).fill(NO_INPUT), ...inputs.slice(opening.length)]);
}

/** A draw, and where it was made. */
export interface SeenDraw extends Draw {
  /** The trial's tick before the one in which it was made. */
  readonly tick: number;
  /** How many draws came before it in that tick. */
  readonly index: number;
  /** The last earlier tick in which anything was drawn, or -1. */
  readonly previousTick: number;
  /** This is equal for draws that are probably made by the same line of code. */
  readonly place: string;
  /** Whether it was made before the trial's first attack had ended. */
  readonly isEarly: boolean;
}

/** What was seen in one play of a future. The lists have an entry for each tick, from tick 0. */
export interface Observation {
  /** A hash of all that a player could have seen up to that tick. */
  readonly looks: readonly number[];
  readonly phases: readonly FightPhase[];
  readonly draws: readonly SeenDraw[];
}

/** A draw that is made again and again is noted only this many times in one play. */
const MAX_REPEATS = 3;
/** The states of this many enemies say where a draw was made. */
const MAX_ENEMIES_NAMED = 3;

/** Plays a future to its end. Once the hero may act, `choose` gives each input, from the looks up to then. */
export function observe(future: Future, choose: (tick: number, looks: readonly number[]) => Input): Observation {
  const { trial, reseeds, opening } = future;
  const { game } = trial;
  trial.rewind(trial.startOf(reseeds));
  const [looks, phases, draws] = [[0], [trial.phase], [] as SeenDraw[]];
  const repeats = new Map<string, number>();
  let previousTick = -1;
  let made: Draw[] = [];
  let effects: readonly Effect[] = [];
  const stepper: Pick<LiveGame, 'step'> = {
    step(input) {
      made = drawsDuring(() => {
        effects = game.step(input);
      });
      return effects;
    },
  };
  for (let status: TrialStatus = 'going'; status === 'going'; ) {
    const { tick, phase } = trial;
    const states = enemiesIn(game)
      .slice(0, MAX_ENEMIES_NAMED)
      .map((enemy) => enemy.states);
    status = trial.step(opening[tick] ?? choose(tick, looks), stepper);
    looks.push(lookOf(game, effects, looks[tick]));
    phases.push(trial.phase);
    for (const [index, draw] of made.entries()) {
      const site = `${states} ${purposeKey(draw.purpose)}`;
      const count = (repeats.get(site) ?? 0) + 1;
      repeats.set(site, count);
      if (count > MAX_REPEATS) continue;
      draws.push({ ...draw, tick, index, previousTick, place: `${site} ${count}`, isEarly: phase.endings === 0 });
    }
    if (made.length > 0) previousTick = tick;
  }
  return { looks, phases, draws };
}

/** A future, the inputs that the hero plays in it, and what he then sees. */
export interface Run extends Observation {
  readonly future: Future;
  readonly attempt: Attempt;
}

export function runOf(future: Future, attempt: Attempt): Run {
  return { future, attempt, ...observe(future, (tick) => inputAt(attempt, tick)) };
}

/** The hero's input on a tick of a run, whether or not he may act by then. */
export function inputIn({ future, attempt }: Run, tick: number): Input {
  return future.opening[tick] ?? inputAt(attempt, tick);
}

/** The first tick of a run, from `from` on, at which no threat is showing. It is -1 if there is none. */
export function firstCalmIn({ phases }: Observation, from: number): number {
  return phases.findIndex((phase, tick) => tick >= from && isCalm(phase));
}

/** A player cannot tell apart places that are less than about one part in this many of a tile apart. */
const PLACES_PER_TILE = 4;
const nameHashes = new Map<string, number>();
const MAX_NAME_HASHES = 10_000;

function hashOfName(name: string | undefined): number {
  if (name === undefined) return 0;
  let hash = nameHashes.get(name);
  if (hash === undefined) {
    if (nameHashes.size === MAX_NAME_HASHES) nameHashes.clear();
    hash = streamFor(name);
    nameHashes.set(name, hash);
  }
  return hash;
}

/**
 * Adds to a hash what a player can see and hear of a tick: where each actor is, which way it faces, its telegraph, its
 * attack, its warnings and its clips, the bullets, and the effects. An actor with no brain is taken to look different in each state that
 * it reports.
 */
function lookOf(game: LiveGame, effects: readonly Effect[], before: number): number {
  let hash = mix(before + 1);
  const add = (word: number): void => {
    hash = mix(hash ^ word) + 1;
  };
  for (const actor of game.actors) {
    const { kind, x, y, facing = 0, telegraph, attack, brain } = actor;
    add(hashOfName(kind));
    add(Math.round(x * PLACES_PER_TILE));
    add(Math.round(y * PLACES_PER_TILE));
    add(facing);
    add(hashOfName(telegraph));
    add(hashOfName(attack));
    if (actor.warning !== undefined)
      for (const { left, top, width, height } of game.staging?.warningsOf(actor.id) ?? [])
        for (const tiles of [left, top, width, height]) add(Math.round(tiles * PLACES_PER_TILE));
    for (const name of brain?.clips.map((clip) => clip.name) ?? actor.states) add(hashOfName(name));
  }
  if (game.staging?.bullets) add(game.staging.bullets.look());
  for (const { name } of effects) add(hashOfName(name));
  return hash;
}
