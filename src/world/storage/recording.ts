// Writes the `foekit-replay` format, which docs/formats.md describes. replay-reading.ts reads it.
import { frozenPlain, hashOf, isFoekitError, refuse, type Stored } from '../../core/index.js';
import { type Keyframe, type RecordedTick, saveInputs } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../constants.js';
import type { WorldState } from '../state/state.js';
import type { Edit, Effect, Input, Recorder, Replay, World } from '../types.js';
import { saveEngine, saveSetup, saveState } from './save.js';

type RecordedWorld = World & WorldState;

export interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
  /** The first checkpoint always has a state. In a large world, most others have only the hash. */
  readonly state?: Stored;
  /** While recording, the tick from which a checkpoint should hold a state again. */
  readonly nextStateAt?: number;
}

export const REPLAY_FORMAT = 'foekit-replay';
export const REPLAY_VERSION = 1;
export const CHECKPOINT_TICKS = TICKS_PER_SECOND;
export const MAX_REPLAY_TICKS = 24 * 3600 * TICKS_PER_SECOND;
/** The saved states of a replay take up about this much for each second of play. */
const STATE_BYTES_PER_SECOND = 20_000;
const UNRECORDED_STEP = "the world took a step that was not recorded. Use only the recorder's step().";
const NOT_IN_RECORDING = 'the world was rewound to a moment that is not in this recording. Start a new one.';

/** If the previous checkpoint is given, the state is left out until another is due. */
function checkpointOf(world: RecordedWorld, previous?: Checkpoint): Checkpoint {
  const { tick } = world;
  const state = saveState(world);
  const hash = hashOf(state);
  const due = previous?.nextStateAt ?? tick;
  if (tick < due) return { tick, hash, nextStateAt: due };
  const seconds = Math.floor(JSON.stringify(state).length / STATE_BYTES_PER_SECOND);
  return { tick, hash, state, nextStateAt: tick + seconds * TICKS_PER_SECOND + 1 };
}

export function checkReplayLength(ticks: number): void {
  if (ticks > MAX_REPLAY_TICKS)
    refuse('save', 'replay', `it has ${ticks} ticks, and the limit is ${MAX_REPLAY_TICKS}, or 24 hours.`);
}

/** Keeps what a replay needs of its first tick. Returns a function that writes the replay, given the later steps. */
function beginReplay(world: RecordedWorld) {
  const { tick: firstTick, setup, buttons } = world;
  // Only the first save has the engine's bytes, which would make up most of the file.
  const engine = saveEngine(world);
  return (steps: readonly RecordedTick[], checkpoints: readonly Checkpoint[]): Replay => {
    const covered = steps.slice(0, checkpoints[checkpoints.length - 1].tick - firstTick);
    checkReplayLength(covered.length);
    const replay = {
      format: REPLAY_FORMAT,
      version: REPLAY_VERSION,
      ...saveSetup(setup),
      inputs: saveInputs(covered, buttons),
      edits: covered.flatMap(({ edits }, i) => (edits ? [[firstTick + i + 1, ...edits]] : [])),
      checkpoints: checkpoints.map(({ nextStateAt: _, ...checkpoint }) => checkpoint),
      ...engine,
    } as const;
    return replay;
  };
}

/** Makes a replay of a world's history, up to its outcome. It rewinds a scratch world to each keyframe in turn. */
export function replayOfKeyframes(scratch: RecordedWorld, keyframes: readonly Keyframe[]): Replay {
  const newest = keyframes[keyframes.length - 1];
  scratch.rewind(keyframes[0].snapshot);
  const write = beginReplay(scratch);
  const checkpoints: Checkpoint[] = [checkpointOf(scratch)];
  for (const keyframe of keyframes.slice(1).filter((each) => each.isCheckpoint || each === newest)) {
    if (scratch.outcome) break;
    scratch.rewind(keyframe.snapshot);
    try {
      const isLast = scratch.outcome !== undefined || keyframe === newest;
      checkpoints.push(checkpointOf(scratch, isLast ? undefined : checkpoints.at(-1)));
    } catch (error) {
      // A world that cannot be saved still has a replay, up to the last time that it could.
      if (isFoekitError(error)) break;
      throw error;
    }
  }
  const allSteps = keyframes.flatMap(({ steps }) => steps);
  return write(allSteps, checkpoints);
}

/**
 * Starts to record a world, from the tick that it is at.
 *
 * @example
 * ```ts
 * import { duel } from 'foekit/scenes';
 * import { record } from 'foekit/world';
 *
 * const recorder = record(await duel.start({ seed: 7 }));
 * for (let tick = 0; tick < 60; tick++) recorder.step({ right: true });
 * export const text = JSON.stringify(recorder.replay());
 * ```
 */
export function record(recorded: World): Recorder {
  const world = recorded as RecordedWorld;
  const { tick: firstTick, inputChecksum: firstChecksum } = world;
  const checkpoints = [checkpointOf(world)];
  const write = beginReplay(world);
  const steps: (RecordedTick & { readonly inputChecksum: number })[] = [];

  const followRewind = (): void => {
    const ticks = world.tick - firstTick;
    if (ticks > steps.length) refuse('argument', 'recorder', UNRECORDED_STEP);
    if (ticks < 0 || world.inputChecksum !== (steps[ticks - 1]?.inputChecksum ?? firstChecksum))
      refuse('argument', 'recorder', NOT_IN_RECORDING);
    steps.length = ticks;
    checkpoints.length = Math.min(checkpoints.length, 1 + Math.floor(ticks / CHECKPOINT_TICKS));
  };

  /** A world that cannot be saved still has a replay, up to the last time that it could. */
  const checkpointsToNow = (): Checkpoint[] => {
    if (world.tick - checkpoints[checkpoints.length - 1].tick >= CHECKPOINT_TICKS) return checkpoints;
    try {
      return [...checkpoints.filter(({ tick }) => tick < world.tick), checkpointOf(world)];
    } catch (error) {
      if (isFoekitError(error)) return checkpoints;
      throw error;
    }
  };

  return {
    step(input?: Input, edits: readonly Edit[] = []): readonly Effect[] {
      followRewind();
      const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly Edit[]) : undefined;
      try {
        return world.step(input, edits);
      } finally {
        // A tick finishes even if a hook throws, and that tick is the one that is most worth recording.
        const { buttons, pointer, inputChecksum } = world;
        if (world.tick > firstTick + steps.length)
          steps.push({ held: buttons.held, pointer, inputChecksum, edits: kept });
        if (steps.length === checkpoints.length * CHECKPOINT_TICKS)
          checkpoints.push(checkpointOf(world, checkpoints.at(-1)));
      }
    },
    replay(): Replay {
      followRewind();
      return write(steps, checkpointsToNow());
    },
  };
}
