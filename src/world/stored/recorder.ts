import { frozenPlain, isFoekitError, refuse } from '../../core/index.js';
import type { RecordedTick } from '../../game/internal.js';
import type { Simulation } from '../simulation.js';
import type { Edit, Effect, Input, World } from '../world.js';
import { beginReplay, CHECKPOINT_TICKS, type Checkpoint, checkpointOf, type Replay } from './replay-file.js';

/** Steps a world and remembers how. */
export interface Recorder {
  /** Use this in place of the world's own. After a rewind, the recording goes on from that tick. */
  step(input?: Input, edits?: readonly Edit[]): readonly Effect[];
  /** All that has been recorded. Recording can go on afterwards. */
  replay(): Replay;
}

/** Starts to record a world, from the tick that it is at. */
export function record(recorded: World): Recorder {
  const world = recorded as Simulation;
  const { tick: firstTick, trail: firstTrail } = world;
  const checkpoints = [checkpointOf(world)];
  const write = beginReplay(world);
  const steps: (RecordedTick & { readonly trail: number })[] = [];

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
      catchUp();
      const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly Edit[]) : undefined;
      try {
        return world.step(input, edits);
      } finally {
        // A hook that throws still lets the tick finish, and that tick is the one most worth keeping.
        if (world.tick > firstTick + steps.length)
          steps.push({ held: world.buttons.held, pointer: world.pointer, trail: world.trail, edits: kept });
        if (steps.length === checkpoints.length * CHECKPOINT_TICKS)
          checkpoints.push(checkpointOf(world, checkpoints.at(-1)));
      }
    },
    replay(): Replay {
      catchUp();
      return write(steps, checkpointsToNow());
    },
  };
}
