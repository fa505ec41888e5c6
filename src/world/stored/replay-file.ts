import { hashOf, isFoekitError, refuse, type Stored } from '../../core/index.js';
import { type Keyframe, type RecordedTick, saveInputs } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { saveEngine, saveSetup, saveState } from './store.js';

/** A recorded fight as JSON. Store it whole; what else it holds is not part of the API. */
export interface Replay {
  readonly format: 'foekit-replay';
  readonly version: number;
  readonly scene: string;
  /** The file that the scene is in, where it is not a built-in one. */
  readonly source?: string;
}

export interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
  /** The first has one. In a large world, most others have only the hash. */
  readonly state?: Stored;
  /** While recording: the tick from which another state is worth its size. */
  readonly nextStateAt?: number;
}

export const REPLAY_FORMAT = 'foekit-replay';
export const REPLAY_VERSION = 1;
export const CHECKPOINT_TICKS = TICKS_PER_SECOND;
export const MOST_TICKS = 24 * 3600 * TICKS_PER_SECOND;
/** About how much of a replay its states may take up. */
const BYTES_A_SECOND = 20_000;

/** Given the checkpoint before it, it leaves out the state until that is due. */
export function checkpointOf(world: Simulation, previous?: Checkpoint): Checkpoint {
  const { tick } = world;
  const state = saveState(world);
  const hash = hashOf(state);
  const due = previous?.nextStateAt ?? tick;
  if (tick < due) return { tick, hash, nextStateAt: due };
  const seconds = Math.floor(JSON.stringify(state).length / BYTES_A_SECOND);
  return { tick, hash, state, nextStateAt: tick + seconds * TICKS_PER_SECOND + 1 };
}

export function checkLength(ticks: number): void {
  if (ticks > MOST_TICKS)
    refuse('save', 'replay', `it has ${ticks} ticks, and the limit is ${MOST_TICKS}, or 24 hours.`);
}

/** Takes what a replay needs of its first tick. Returns the way to write it, from the steps after that tick. */
export function beginReplay(
  world: Simulation,
): (steps: readonly RecordedTick[], checkpoints: readonly Checkpoint[]) => Replay {
  const { tick: firstTick, setup, buttons } = world;
  // Only the first save has the engine's bytes, which would make up most of the file.
  const engine = saveEngine(world);
  return (steps, checkpoints) => {
    const covered = steps.slice(0, checkpoints[checkpoints.length - 1].tick - firstTick);
    checkLength(covered.length);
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

/** Makes a replay of a world's history, up to its outcome. It rewinds `reader` to each keyframe in turn. */
export function replayOfKeyframes(reader: Simulation, keyframes: readonly Keyframe[]): Replay {
  const newest = keyframes[keyframes.length - 1];
  reader.rewind(keyframes[0].snapshot);
  const write = beginReplay(reader);
  const checkpoints: Checkpoint[] = [checkpointOf(reader)];
  for (const keyframe of keyframes.slice(1).filter((each) => each.isCheckpoint || each === newest)) {
    if (reader.outcome) break;
    reader.rewind(keyframe.snapshot);
    try {
      const isLast = reader.outcome !== undefined || keyframe === newest;
      checkpoints.push(checkpointOf(reader, isLast ? undefined : checkpoints.at(-1)));
    } catch (error) {
      // A world that cannot be saved still has a replay, up to the last time that it could.
      if (isFoekitError(error)) break;
      throw error;
    }
  }
  return write(
    keyframes.flatMap(({ steps }) => steps),
    checkpoints,
  );
}
