import type { Settings, TunableValue } from '../brain/index.js';
import { inArgument } from '../core/index.js';
import type { Edit, Effect, Input, Replay, Scene, StartOptions, World } from '../world/index.js';
import { checkedWorld, type RunningOptions, RunningTimeline } from './time/running-timeline.js';

/** Where a timeline gets its input, whom it tells of its ticks, and how much it keeps. */
export interface TimelineOptions {
  /** Asked before each new tick for what the player holds. A bot fits here. By default nothing is held. */
  readonly input?: (world: World) => Input;
  /** Called after each tick that is played, new or recorded. A seek does not call it. */
  readonly onStep?: (effects: readonly Effect[]) => void;
  /** Called when a tick has thrown, and so paused it. By default the error is thrown on. */
  readonly onError?: (error: unknown) => void;
  /** About how much memory the history may take. Beyond that, its oldest seconds go. Default 64. */
  readonly megabytes?: number;
}

/** Steps a world and keeps its past. A new tick in the past forgets the ticks after it. */
export interface Timeline {
  /** Read it anew on each frame: a reload, a file, or a seek across a reload makes it another object. */
  readonly world: World;
  /** The earliest tick that it can seek to. */
  readonly first: number;
  /** The latest. A step from there is a new one. */
  readonly last: number;
  /** While this is set, `advance` does nothing. A breakpoint or an error sets it. */
  paused: boolean;
  /** From 0.01 to 16. It changes how often a tick is taken, and nothing in the ticks. */
  speed: number;
  /** How far the present lies between the last tick and the next, from 0 to 1. Draw with it. */
  readonly blend: number;
  /** The tunables that are not at their defaults, as they will be on the next new tick. */
  readonly overrides: Readonly<Record<string, TunableValue>>;
  /** What the last reload could not keep, or where the opened replay first differs. */
  readonly notes: readonly string[];

  /** Plays the ticks that are due after a frame of this length: the recorded ones, and then new ones. */
  advance(seconds: number): void;
  /** Plays one tick, even while paused. With edits, it is a new one. */
  step(edits?: readonly Edit[]): void;
  /** Goes to a tick, or to the nearest that it has. */
  seek(tick: number): void;
  /** Forgets the ticks after this one, so that the next is new. */
  takeOver(): void;
  /** Changes tunables from the next new tick on, and again wherever play is taken over. Replays keep the change. */
  tune(set: Settings): void;
  /** Begins a new history with another world. */
  restart(world: World): void;
  /** Takes new ticks under a new version of the scene. Where the fight cannot go on, it starts again, with these options. */
  reload(scene: Scene, options?: Pick<StartOptions, 'level' | 'spawn'>): Promise<void>;
  /** Opens a save or a replay, or its JSON text, of its scene or another, and pauses at its first tick. A bad one changes nothing. */
  open(file: unknown, scene?: Scene): Promise<void>;
  /** The history since the last reload, up to the fight's outcome. */
  replay(): Replay;
}

/** Starts a timeline at a world's present tick. From then on, step the timeline and not the world. */
export function timeline(world: World, options: TimelineOptions = {}): Timeline {
  inArgument.record(options, 'timeline', ['input', 'onStep', 'onError', 'megabytes']);
  const { input = () => ({}), onStep = () => {}, onError = rethrow, megabytes = 64 } = options;
  const running = new RunningTimeline(checkedWorld(world), {
    input: inArgument.function(input, 'timeline › input') as unknown as RunningOptions['input'],
    onStep: inArgument.function(onStep, 'timeline › onStep'),
    onError: inArgument.function(onError, 'timeline › onError'),
    megabytes: inArgument.number(megabytes, 'timeline › megabytes', { min: 0.1, max: 4096 }),
  });
  return running as unknown as Timeline;
}

function rethrow(error: unknown): never {
  throw error;
}
