import { frozenPlain, hashOf, isFoekitError, refuse } from '../core/index.js';
import type { Point } from '../level/index.js';
import { TICKS_PER_SECOND } from './rules.js';
import type { Simulation } from './simulation.js';
import { saveEngine, saveSetup, saveState } from './store.js';
import type { Edit, Effect, Input, World } from './world.js';

/** A recorded fight as JSON. Store it whole; what else it holds is not part of the API. */
export interface Replay {
  readonly format: 'foekit-replay';
  readonly version: number;
  readonly scene: string;
  /** The file that the scene is in, where it is not a built-in one. */
  readonly source?: string;
}

/** Steps a world and remembers how. */
export interface Recorder {
  /** Use this in place of the world's own. After a rewind, the recording goes on from that tick. */
  step(input?: Input, edits?: readonly Edit[]): readonly Effect[];
  /** All that has been recorded. Recording can go on afterwards. */
  replay(): Replay;
}

interface Step {
  readonly held: number;
  readonly pointer: Point | undefined;
  readonly trail: number;
  readonly edits: readonly object[] | undefined;
}

interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
  readonly state: object;
}

export const REPLAY_FORMAT = 'foekit-replay';
export const REPLAY_VERSION = 1;
export const CHECKPOINT_TICKS = TICKS_PER_SECOND;

/** Starts to record a world, from the tick that it is at. */
export function record(recorded: World): Recorder {
  const world = recorded as Simulation;
  const checkpoint = (): Checkpoint => {
    const state = saveState(world);
    return { tick: world.tick, hash: hashOf(state), state };
  };
  const { tick: firstTick, setup, trail: firstTrail } = world;
  const checkpoints = [checkpoint()];
  // Only the first save has the engine's bytes, which would make up most of the file.
  const engine = saveEngine(world);
  const steps: Step[] = [];

  const catchUp = (): void => {
    const ticks = world.tick - firstTick;
    if (ticks > steps.length)
      refuse('argument', 'recorder', "the world took a step that was not recorded. Use only the recorder's step().");
    if (ticks < 0 || world.trail !== (steps[ticks - 1]?.trail ?? firstTrail)) {
      refuse(
        'argument',
        'recorder',
        'the world was rewound to a moment that is not in this recording. Start a new one.',
      );
    }
    steps.length = ticks;
    checkpoints.length = Math.min(checkpoints.length, 1 + Math.floor(ticks / CHECKPOINT_TICKS));
  };

  /** A world that cannot be saved still has a replay, up to the last time that it could. */
  const checkpointsToNow = (): Checkpoint[] => {
    const behind = world.tick - checkpoints[checkpoints.length - 1].tick;
    try {
      return behind > 0 && behind < CHECKPOINT_TICKS ? [...checkpoints, checkpoint()] : [...checkpoints];
    } catch (error) {
      if (isFoekitError(error)) return [...checkpoints];
      throw error;
    }
  };

  return {
    step(input?: Input, edits: readonly Edit[] = []): readonly Effect[] {
      catchUp();
      const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly object[]) : undefined;
      try {
        return world.step(input, edits);
      } finally {
        // A hook that throws still lets the tick finish, and that tick is the one most worth keeping.
        if (world.tick > firstTick + steps.length)
          steps.push({ held: world.buttons.held, pointer: world.pointer, trail: world.trail, edits: kept });
        if (steps.length === checkpoints.length * CHECKPOINT_TICKS) checkpoints.push(checkpoint());
      }
    },
    replay(): Replay {
      catchUp();
      const saves = checkpointsToNow();
      const covered = steps.slice(0, saves[saves.length - 1].tick - firstTick);
      const runs: [ticks: number, bits: number, pointer: Point | undefined][] = [];
      for (const { held, pointer } of covered) {
        const run = runs.at(-1);
        if (run?.[1] === held && run[2]?.x === pointer?.x && run[2]?.y === pointer?.y) run[0]++;
        else runs.push([1, held, pointer]);
      }
      const replay = {
        format: REPLAY_FORMAT,
        version: REPLAY_VERSION,
        ...saveSetup(setup),
        inputs: runs.map(([ticks, bits, pointer]) => [
          ticks,
          ...world.buttons.namesOf(bits),
          ...(pointer ? [pointer] : []),
        ]),
        edits: covered.flatMap(({ edits }, i) => (edits ? [[firstTick + i + 1, ...edits]] : [])),
        checkpoints: saves,
        ...engine,
      } as const;
      return replay;
    },
  };
}
