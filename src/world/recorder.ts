import { hashOf, refuse } from '../core/index.js';
import { TICKS_PER_SECOND } from './rules.js';
import type { Simulation } from './simulation.js';
import { saveSetup, saveState } from './store.js';
import type { Effect, Input, World } from './world.js';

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
  step(input?: Input): readonly Effect[];
  /** All that has been recorded. Recording can go on afterwards. */
  replay(): Replay;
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
  const firstTick = world.tick;
  const checkpoints = [checkpoint()];
  const held: number[] = [];

  const catchUp = (): void => {
    const ticks = world.tick - firstTick;
    if (ticks < 0)
      refuse('argument', 'recorder', `the world was rewound to before tick ${firstTick}, where the recording starts.`);
    if (ticks > held.length)
      refuse('argument', 'recorder', "the world took a step that was not recorded. Use only the recorder's step().");
    held.length = ticks;
    checkpoints.length = Math.min(checkpoints.length, 1 + Math.floor(ticks / CHECKPOINT_TICKS));
  };

  return {
    step(input?: Input): readonly Effect[] {
      catchUp();
      try {
        return world.step(input);
      } finally {
        // A hook that throws still lets the tick finish, and that tick is the one most worth keeping.
        if (world.tick > firstTick + held.length && held.push(world.buttons.held) % CHECKPOINT_TICKS === 0)
          checkpoints.push(checkpoint());
      }
    },
    replay(): Replay {
      catchUp();
      const runs: [ticks: number, bits: number][] = [];
      for (const bits of held) {
        const run = runs.at(-1);
        if (run?.[1] === bits) run[0]++;
        else runs.push([1, bits]);
      }
      const replay = {
        format: REPLAY_FORMAT,
        version: REPLAY_VERSION,
        ...saveSetup(world.setup),
        inputs: runs.map(([ticks, bits]) => [ticks, ...world.buttons.namesOf(bits)]),
        checkpoints: held.length % CHECKPOINT_TICKS === 0 ? [...checkpoints] : [...checkpoints, checkpoint()],
      } as const;
      return replay;
    },
  };
}
