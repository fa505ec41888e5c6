import type { Settings, TunableValue } from '../brain/index.js';
import { inArgument } from '../core/index.js';
import type { Edit, Effect, Input, Replay, Scene, StartOptions, World } from '../world/index.js';
import { checkedWorld, type RunningOptions, RunningTimeline } from './time/running-timeline.js';

/** A timeline's source of input, its callbacks and its memory limit. */
export interface TimelineOptions {
  /**
   * Called before each new tick to get the controls that are held, or a list with those of each hero. A bot fits here. By
   * default nothing is held.
   */
  readonly input?: (world: World) => Input | readonly Input[];
  /** Called after each tick that is played, whether new or recorded. It is not called during a seek. */
  readonly onStep?: (effects: readonly Effect[]) => void;
  /** Called when a tick throws, which also pauses the timeline. By default the error is rethrown. */
  readonly onError?: (error: unknown) => void;
  /** Roughly how much memory the history may take. Beyond that, the oldest seconds are dropped. Default 64. */
  readonly megabytes?: number;
}

/** Steps a world and records its history. Playing a new tick in the past discards the recorded ticks after it. */
export interface Timeline {
  /**
   * The world at the present tick. Read this again on each frame, because a reload, an opened file or a seek across a
   * reload replaces the object.
   */
  readonly world: World;
  /** The earliest tick that `seek` can reach. */
  readonly first: number;
  /** The latest recorded tick. A step from this tick plays a new tick. */
  readonly last: number;
  /** While this is true, `advance` does nothing. A breakpoint or an error sets it to true. */
  paused: boolean;
  /** The playback speed, from 0.01 to 16. It changes how often a tick is played, but not what happens in a tick. */
  speed: number;
  /** How far real time has moved from the last tick towards the next, from 0 to 1. Use it to interpolate drawing. */
  readonly blend: number;
  /** The tunables that differ from their defaults, with the values that the next new tick will use. */
  readonly overrides: Readonly<Record<string, TunableValue>>;
  /** Messages that say what the last reload could not keep, or where the opened replay first differs. */
  readonly notes: readonly string[];

  /** Plays the ticks that are due after a frame of `seconds`. Recorded ticks come first, and then new ticks. */
  advance(seconds: number): void;
  /** Plays one tick, even while paused. A step with edits is always a new tick. */
  step(edits?: readonly Edit[]): void;
  /** Goes to a tick, or to the nearest tick that the history has. */
  seek(tick: number): void;
  /** Discards the recorded ticks after the present tick, so that the next tick is new. */
  takeOver(): void;
  /**
   * Changes tunables from the next new tick on. The change applies again after a rewind, wherever new play begins, and
   * replays record it.
   */
  tune(set: Settings): void;
  /** Discards the history, and begins a new one with another world. */
  restart(world: World): void;
  /**
   * Hot-reloads the scene, so that new ticks use the new version. If the fight cannot continue under that version, it
   * restarts with `options`.
   */
  reload(scene: Scene, options?: Pick<StartOptions, 'level' | 'spawn'>): Promise<void>;
  /**
   * Opens a save or a replay, given as an object or as JSON text, and pauses at its first tick. Give `scene` if the
   * file belongs to another scene. An invalid file changes nothing.
   */
  open(file: unknown, scene?: Scene): Promise<void>;
  /** Makes a replay of the history, from the last reload up to the fight's outcome. */
  replay(): Replay;
}

/**
 * Starts a timeline at a world's present tick. From then on, step the timeline and not the world.
 *
 * @example
 * ```ts
 * import { timeline } from 'foekit/inspector';
 * import { duel } from 'foekit/scenes';
 *
 * const history = timeline(await duel.start(), { input: () => ({ right: true }) });
 * for (let frame = 0; frame < 120; frame++) history.advance(1 / 60);
 * history.seek(30);
 * console.log(history.world.tick, history.world.hero.x);
 * ```
 */
export function timeline(world: World, options: TimelineOptions = {}): Timeline {
  inArgument.record(options, 'timeline', ['input', 'onStep', 'onError', 'megabytes']);
  const { input = () => ({}), onStep = () => {}, onError = rethrow, megabytes = 64 } = options;
  const running = new RunningTimeline(checkedWorld(world), {
    input: inArgument.function(input, 'timeline › input') as unknown as RunningOptions['input'],
    onStep: inArgument.callback(onStep, 'timeline › onStep'),
    onError: inArgument.callback(onError, 'timeline › onError'),
    megabytes: inArgument.number(megabytes, 'timeline › megabytes', { min: 0.1, max: 4096 }),
  });
  return running as unknown as Timeline;
}

function rethrow(error: unknown): never {
  throw error;
}
