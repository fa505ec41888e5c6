// The stored format of a fight in a user's game. docs/formats.md describes it.
import {
  checkOverrides,
  inSave,
  type Overrides,
  openStored,
  RANDOM_STATE_LIMITS,
  refuse,
  secondsBetweenDetails,
  show,
  storedText,
} from '../../core/index.js';
import { Buttons, checkedPoint, loadInputs, saveInputs } from '../buttons.js';
import type { Divergence, GameReplay, Input, ReplayResult } from '../game.js';
import type { LiveGame, ReplayFollower } from '../tools.js';
import type { CheckedConfig, CopySetup } from './copy.js';
import { type ComparedFrame, comparedPartOf, firstDifference } from './frame.js';
import { type Adjustment, hashText, isTick, type Moment, pathTo } from './history.js';

export const GAME_REPLAY_FORMAT = 'foekit-game-replay';
export const GAME_REPLAY_VERSION = 1;
/** The same limit as for a scene, where it is 24 hours. */
const MAX_TICKS = 5_184_000;
/** A checkpoint stores this many of the first actors, so that a difference can be named. The hash covers them all. */
const MAX_STORED_ACTORS = 12;

type ReplayConfig = Pick<CheckedConfig, 'name' | 'controls' | 'ticksPerSecond' | 'allTunables'>;

interface GameCheckpoint extends Partial<ComparedFrame> {
  readonly tick: number;
  readonly hash: string;
}

/** A replay file that has been checked. */
export interface ReplayRecording extends CopySetup {
  /** The tick from which the fight is shown. The ticks before it only set up the situation. */
  readonly begins: number;
  readonly inputs: Iterator<Input, void>;
  /** The adjustments, by the tick that they follow. */
  readonly adjustments: ReadonlyMap<number, readonly Adjustment[]>;
  readonly checkpoints: ReadonlyMap<number, GameCheckpoint>;
  readonly ticks: number;
}

export function saveReplay(config: ReplayConfig, setup: CopySetup, last: Moment, begins: number): GameReplay {
  const { name, controls, ticksPerSecond } = config;
  checkGameReplayLength(last.tick);
  const path = pathTo(last);
  const isChecked = ({ tick }: Moment, i: number): boolean =>
    i === path.length - 1 || (tick % Math.floor(ticksPerSecond) === 0 && path[i + 1].tick > tick);
  const replay = {
    format: GAME_REPLAY_FORMAT,
    version: GAME_REPLAY_VERSION,
    game: name,
    seed: setup.seed,
    set: { ...setup.overrides },
    ticksPerSecond,
    begins,
    inputs: saveInputs(path.map(({ change }) => change).filter(isTick), new Buttons(controls, name)),
    adjustments: path.flatMap(({ tick, change }) => (change && !isTick(change) ? [{ tick, ...change }] : [])),
    checkpoints: checkpointsOf(path.filter(isChecked), ticksPerSecond),
  } as const;
  storedText(replay, 'replay');
  return replay;
}

function checkpointsOf(moments: readonly Moment[], ticksPerSecond: number): GameCheckpoint[] {
  let nextActorsAt = 0;
  return moments.map((moment) => {
    const { tick, frame } = moment;
    const checkpoint = { tick, hash: hashText(moment) };
    if (!frame || (tick < nextActorsAt && moment !== moments.at(-1))) return checkpoint;
    const details = storedPartOf(frame);
    nextActorsAt =
      tick + secondsBetweenDetails(JSON.stringify(details).length, tick / ticksPerSecond) * ticksPerSecond + 1;
    return { ...checkpoint, ...details };
  });
}

export function checkGameReplayLength(ticks: number): void {
  if (ticks > MAX_TICKS) refuse('save', 'replay', `it would have ${ticks} ticks, and the limit is ${MAX_TICKS}.`);
}

function storedPartOf({ actors, outcome }: ComparedFrame): ComparedFrame {
  return { actors: actors.slice(0, MAX_STORED_ACTORS).map(comparedPartOf), ...(outcome && { outcome }) };
}

export function openReplay(config: ReplayConfig, replay: unknown): ReplayRecording {
  const { name, controls, ticksPerSecond, allTunables } = config;
  const stored = openStored(replay, GAME_REPLAY_FORMAT, GAME_REPLAY_VERSION, 'replay');
  if (inSave.text(stored.game, 'replay › game') !== name)
    refuse('save', 'replay', `it is of the game ${show(stored.game)}, and not of ${show(name)}.`);
  if (inSave.number(stored.ticksPerSecond, 'replay › ticksPerSecond') !== ticksPerSecond)
    refuse('save', 'replay', `it has ${stored.ticksPerSecond} ticks a second, but the game now has ${ticksPerSecond}.`);
  const checkpoints = readCheckpoints(stored.checkpoints, ticksPerSecond);
  const ticks = checkpoints[checkpoints.length - 1].tick;
  const adjustments = new Map<number, Adjustment[]>();
  for (const [i, entry] of inSave.list(stored.adjustments, 'replay › adjustments', MAX_TICKS).entries()) {
    const [tick, adjustment] = readAdjustment(entry, `replay › adjustments[${i}]`, ticks);
    if (!adjustments.get(tick)?.push(adjustment)) adjustments.set(tick, [adjustment]);
  }
  // A tunable or a control that the game does not have is ignored. If that changes the fight, the hashes will differ.
  const set = Object.entries(inSave.record(stored.set, 'replay › set')).filter(([tunable]) => allTunables.has(tunable));
  return {
    seed: inSave.number(stored.seed, 'replay › seed', { integer: true }),
    overrides: checkOverrides(allTunables, Object.fromEntries(set) as Overrides, 'replay'),
    begins: inSave.number(stored.begins, 'replay › begins', { min: 0, max: ticks, integer: true }),
    inputs: loadInputs(stored.inputs, new Buttons(controls, name), ticks, MAX_TICKS),
    adjustments,
    checkpoints: new Map(checkpoints.map((checkpoint) => [checkpoint.tick, checkpoint])),
    ticks,
  };
}

function readCheckpoints(data: unknown, ticksPerSecond: number): GameCheckpoint[] {
  let last = -1;
  const checkpoints = inSave.list(data, 'replay › checkpoints', MAX_TICKS + 1).map((entry, i) => {
    const place = `replay › checkpoints[${i}]`;
    const { tick, hash, actors, outcome } = inSave.record(entry, place, ['tick', 'hash', 'actors', 'outcome']);
    const max = Math.min(i === 0 ? 0 : last + Math.floor(ticksPerSecond), MAX_TICKS);
    last = inSave.number(tick, `${place}.tick`, { min: last + 1, max, integer: true });
    const listed = actors === undefined ? undefined : inSave.list(actors, `${place}.actors`, MAX_STORED_ACTORS);
    return {
      tick: last,
      hash: inSave.text(hash, `${place}.hash`),
      actors: listed?.map((actor) => inSave.record(actor, `${place}.actors`)),
      outcome: outcome === undefined ? undefined : inSave.oneOf(outcome, `${place}.outcome`, ['won', 'lost'] as const),
    };
  });
  return checkpoints.length > 0 ? checkpoints : inSave.wrong(data, 'replay › checkpoints', 'at least that of tick 0');
}

function readAdjustment(entry: unknown, place: string, ticks: number): [tick: number, Adjustment] {
  const stored = inSave.record(entry, place, ['tick', 'reseed', 'actor', 'health', 'at']);
  const tick = inSave.number(stored.tick, `${place}.tick`, { min: 0, max: ticks, integer: true });
  if ('reseed' in stored)
    return [tick, { reseed: inSave.number(stored.reseed, `${place}.reseed`, RANDOM_STATE_LIMITS) }];
  const actor = inSave.number(stored.actor, `${place}.actor`, { min: -1, integer: true });
  if ('health' in stored) return [tick, { actor, health: inSave.number(stored.health, `${place}.health`) }];
  return [tick, { actor, at: checkedPoint(stored.at, inSave, `${place}.at`) }];
}

/** Plays a recording in a fight that has just started, and compares the two at each checkpoint. */
export async function playRecording(
  recording: ReplayRecording,
  game: LiveGame,
  follower?: ReplayFollower,
): Promise<ReplayResult> {
  const fight = game as LiveGame & { adjust(adjustment: Adjustment): void };
  const { begins, inputs, adjustments, checkpoints, ticks } = recording;
  let divergence: Divergence | undefined;
  let hitsTaken = 0;
  for (let tick = 0; tick <= ticks; tick++) {
    if (tick > 0) {
      const input = inputs.next().value as Input;
      const effects = follower && tick > begins ? follower.step(fight, input, []) : fight.step(input);
      if (tick > begins)
        hitsTaken += effects.filter(({ type, actor }) => type === 'hit' && actor === fight.hero.id).length;
    }
    for (const adjustment of adjustments.get(tick) ?? []) fight.adjust(adjustment);
    if (tick === begins) follower?.resume?.(fight, undefined);
    const checkpoint = checkpoints.get(tick);
    if (!checkpoint) continue;
    if (checkpoint.hash !== fight.hash()) divergence ??= { tick, reason: reasonFor(checkpoint, fight) };
    if (follower?.onCheckpoint) await follower.onCheckpoint();
  }
  return { ok: !divergence, ticks, hash: fight.hash(), outcome: fight.outcome, hitsTaken, divergence };
}

function reasonFor({ actors, outcome }: GameCheckpoint, fight: LiveGame): string {
  const found = { actors: fight.actors.slice(0, MAX_STORED_ACTORS), outcome: fight.outcome };
  return (actors && firstDifference({ actors, outcome }, found)?.text) ?? 'the hash is not the recorded one';
}
