import type { Changes, Random, Snapshot, Tunable } from '../core/index.js';
import type { Description } from './description.js';
import type { TraceListener } from './trace.js';

/** Sends an event. Its payload is left out where its type is `void`. */
export type Send<Events> = <Name extends keyof Events & string>(
  event: Name,
  ...payload: undefined extends Events[Name] ? [payload?: Events[Name]] : [payload: Events[Name]]
) => void;

/** What every hook and guard is given. It is only good during the call, so take what you need from it. */
export interface Context<Body, Tuning, Memory, Events> {
  readonly body: Body;
  readonly tuning: Tuning;
  /** All that the brain remembers. Keep nothing in outer variables, or saves and rewinds will miss it. */
  readonly memory: Memory;
  /** The brain's own stream. */
  readonly random: Random;
  /** The length of this tick in seconds, after the time scale. Between ticks it is 0. */
  readonly dt: number;
  /** Seconds that the brain has lived, after the time scale. */
  readonly time: number;
  /** Seconds since the state, goal or node that owns this hook began. */
  readonly elapsed: number;
  /** Sends an event to this brain. It waits for the current step to end. */
  readonly send: Send<Events>;
  /** Completes what owns this hook. A state then leaves by its `done` route, a goal stops, and a node succeeds. */
  readonly finish: () => void;
  /** Like `finish`, but it has not succeeded. Of the two, the first call counts. */
  readonly fail: () => void;
}

/** Code that a state runs. */
export type Hook<C> = (context: C) => void;

/** Hooks that belong together, such as a pair that changes something for as long as a state lasts, and then puts it back. */
export interface During<C> {
  readonly enter?: Hook<C>;
  readonly update?: Hook<C>;
  readonly exit?: Hook<C>;
}

/** What a brain needs to know of an animation. `clip` in `foekit/level` makes one. */
export interface ClipTiming {
  readonly seconds: number;
  readonly loop: boolean;
  /** In time order. */
  readonly events: readonly { readonly name: string; readonly seconds: number }[];
}

export type ClipTimings = Readonly<Record<string, ClipTiming>>;

/** A clip that is playing, and for how many seconds it has. */
export interface ClipPosition {
  readonly name: string;
  readonly time: number;
}

/** A brain as JSON. Store it whole; what else it holds is not part of the API. */
export interface BrainSave {
  readonly format: 'foekit-brain';
  readonly version: number;
  readonly name: string;
}

/** One running enemy. */
export interface Brain<
  Body = unknown,
  Tuning = unknown,
  Memory = unknown,
  Events = Record<string, unknown>,
  State extends string = string,
> {
  readonly body: Body;
  readonly tuning: Tuning;
  readonly memory: Memory;
  /** Seconds lived, after the time scale. */
  readonly time: number;
  /** From 0 to 1000. At 0 the brain stands still, and only asks its forced guards. */
  timeScale: number;
  /** The active states, goals and nodes, outer ones first. */
  readonly states: readonly State[];
  /** The clip of each innermost active state: one, unless states run in parallel. */
  readonly clips: readonly ClipPosition[];
  /** The attack under way. */
  readonly attack: string | undefined;
  /** The attack being wound up. */
  readonly telegraph: string | undefined;
  /** Whether it has reached a final state at its top level or the end of its tree, or was stopped. */
  readonly done: boolean;
  /** Whether it is done, and did not succeed. */
  readonly failed: boolean;

  /** Whether a state, goal or node of this name is active. */
  is(state: State): boolean;
  /** Moves time on. With `clips`, it then sends the events that the states' clips have reached, each once and in order. */
  tick(seconds: number, clips?: ClipTimings): void;
  /** Handles an event at once, to completion. An event that no active state handles does nothing. */
  send: Send<Events>;
  /** Changes tunables. Timers that are running keep their length. */
  tune(changes: Changes<Tuning>): void;
  /** Leaves every active state, so that each puts back what it changed. */
  stop(): void;

  /** Listens to what the brain does. Returns the way to stop listening. */
  trace(listener: TraceListener): () => void;
  /** Its definition, with this brain's tuning. */
  describe(): Description;
  /** Takes a snapshot, over an earlier one if given. The body is not in it. */
  snapshot(over?: Snapshot): Snapshot;
  /** Goes back to a snapshot of any brain of the same definition. No hook runs. */
  rewind(snapshot: Snapshot): void;
  /** All of its state as JSON, for its definition's `restore`. The body is not in it. */
  save(): BrainSave;
}

/** How one brain differs from others of its definition. */
export interface SpawnOptions<Tuning> {
  /** Brains with the same seed make the same choices, so give each its own. Default 0. */
  readonly seed?: number;
  /** Tunables for this brain alone. */
  readonly set?: Changes<Tuning>;
  /** Listens from before the first state is entered. */
  readonly trace?: TraceListener;
}

declare const needs: unique symbol;

/** A definition that a state, goal or node with this context can run. */
export interface Runnable<C> {
  readonly name: string;
  readonly [needs]?: (context: C) => void;
}

/** A kind of brain: frozen, and shared by all that are spawned from it. */
export interface BrainDefinition<Body, Tuning, Memory, Events, State extends string> {
  readonly name: string;
  readonly tunables: readonly Tunable[];
  /** Only for the type checker, so that it refuses a body that cannot do what the brain asks. */
  readonly [needs]?: (context: { readonly body: Body; readonly memory: Memory }) => void;
  /** Starts a brain on a body. Its first states are entered at once. */
  spawn<Actual extends Body>(
    body: Actual,
    options?: SpawnOptions<Tuning>,
  ): Brain<Actual, Tuning, Memory, Events, State>;
  /** Brings a saved brain back on a body, from a save or its JSON text. No hook runs. */
  restore<Actual extends Body>(body: Actual, save: unknown): Brain<Actual, Tuning, Memory, Events, State>;
  /** Its states, routes, odds and times as plain data. */
  describe(): Description;
}
