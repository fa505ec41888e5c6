// The public types of a definition, a running brain, and the context that hooks receive.
import type { Changes, Random, Snapshot, Tunable } from '../core/index.js';
import type { Description } from './description.js';
import type { TraceListener } from './trace.js';

/** Sends an event. Leave out the payload if the event's type is `void`. */
export type Send<Events> = <Name extends keyof Events & string>(
  event: Name,
  ...payload: undefined extends Events[Name] ? [payload?: Events[Name]] : [payload: Events[Name]]
) => void;

/** What every hook and guard receives. It is only valid during the call, so do not keep a reference to it. */
export interface Context<Body, Tuning, Memory, Events> {
  /** The object that this brain drives. */
  readonly body: Body;
  /** The current values of this brain's tunables. */
  readonly tuning: Tuning;
  /** Everything that the brain remembers. Keep no state in outer variables, or saves and rewinds will miss it. */
  readonly memory: Memory;
  /** This brain's own seeded random numbers, which saves and rewinds restore. */
  readonly random: Random;
  /** The length of this tick in seconds, after the time scale. Outside a tick it is 0. */
  readonly dt: number;
  /** Seconds since the brain was spawned, after the time scale. */
  readonly time: number;
  /** Seconds since the state, goal or node that owns this hook began. */
  readonly elapsed: number;
  /** Sends an event to this brain. The event is queued, and handled at the end of the current step. */
  readonly send: Send<Events>;
  /** Completes the owner of this hook: a state leaves by its `done` route, a goal stops, and a node succeeds. */
  readonly finish: () => void;
  /** Like `finish`, but as a failure. If both are called, the first call counts. */
  readonly fail: () => void;
}

/** Your code in a state, goal or node. */
export type Hook<C> = (context: C) => void;

/** A reusable set of hooks, such as a pair that changes something while a state is active and then puts it back. */
export interface During<C> {
  /** Runs on entry, before the state's own `enter`. */
  readonly enter?: Hook<C>;
  /** Runs on each tick, before the state's own `update`. */
  readonly update?: Hook<C>;
  /** Runs on exit, after the state's own `exit`. */
  readonly exit?: Hook<C>;
}

/** What a brain needs to know about an animation. `clip` in `foekit/level` makes one. */
export interface ClipTiming {
  /** The length of one play of the animation. */
  readonly seconds: number;
  /** Whether the animation repeats, and its events with it. */
  readonly loop: boolean;
  /** The events to send to the brain, in time order. */
  readonly events: readonly { readonly name: string; readonly seconds: number }[];
}

/** Animations by clip name. */
export type ClipTimings = Readonly<Record<string, ClipTiming>>;

/** A clip that is playing, and how far it has got. */
export interface ClipPosition {
  /** The `clip` of the state, goal or node, which defaults to its name. */
  readonly name: string;
  /** Seconds since the clip began. The time keeps growing, even if the clip loops or has ended. */
  readonly time: number;
}

/** A brain as JSON. Store the whole object; its other fields are not part of the API. */
export interface BrainSave {
  /** Tells a brain's save from other files. */
  readonly format: 'foekit-brain';
  /** The version of the format. Every later release of foekit opens it. */
  readonly version: number;
  /** The name of the definition that can restore this save. */
  readonly name: string;
}

/** One running copy of a definition, which drives one body. */
export interface Brain<
  Body = unknown,
  Tuning = unknown,
  Memory = unknown,
  Events = Record<string, unknown>,
  State extends string = string,
> {
  /** The object that this brain drives. */
  readonly body: Body;
  /** The current values of the tunables. Change them with `tune`. */
  readonly tuning: Tuning;
  /** Everything that the brain remembers. This is the object that its hooks see. */
  readonly memory: Memory;
  /** Seconds since the brain was spawned, after the time scale. */
  readonly time: number;
  /**
   * How fast the brain's time passes, from 0 to 1000. Default 1. At 0, a tick only takes forced routes and stops goals
   * that are not `enabled`.
   */
  timeScale: number;
  /** The active states, goals and nodes, outer ones first. */
  readonly states: readonly State[];
  /** The clip of each innermost active state: one, unless states run in parallel. */
  readonly clips: readonly ClipPosition[];
  /** The name of the attack that is under way, if any. */
  readonly attack: string | undefined;
  /** The name of the attack that is being wound up, if any. */
  readonly telegraph: string | undefined;
  /** Whether the brain has reached a top-level final state or the end of its tree, or was stopped. */
  readonly done: boolean;
  /** Whether the brain is done, and ended in failure. */
  readonly failed: boolean;

  /** Whether a state, goal or node of this name is active. Throws if the definition has no such name. */
  is(state: State): boolean;
  /**
   * Advances time. If `clips` is given, the brain is also sent each animation event that its clips reach, once and in
   * order.
   */
  tick(seconds: number, clips?: ClipTimings): void;
  /** Handles an event at once, with all that follows from it. An event that no active state handles does nothing. */
  send: Send<Events>;
  /**
   * Changes tunables for this brain alone. Timers that are already running keep their length. If the brain's kind shares
   * one of the tunables, as in `health: tuned.health`, the body changes at once too.
   */
  tune(changes: Changes<Tuning>): void;
  /** Leaves every active state, goal and node, so that their `exit` hooks run. */
  stop(): void;

  /** Calls the listener for everything that the brain does. Returns a function that stops the calls. */
  trace(listener: TraceListener): () => void;
  /** Describes the definition as plain data, with this brain's tuning. */
  describe(): Description;
  /** Takes a snapshot, which leaves out the body. Pass an earlier snapshot to reuse its storage. */
  snapshot(over?: Snapshot): Snapshot;
  /** Goes back to a snapshot of any brain of the same definition. No hook runs. */
  rewind(snapshot: Snapshot): void;
  /** Returns the brain's state as JSON, for the definition's `restore`. The body is left out. */
  save(): BrainSave;
}

/** How one brain differs from others of its definition. */
export interface SpawnOptions<Tuning> {
  /** Brains with the same seed make the same random choices, so give each brain its own. Default 0. */
  readonly seed?: number;
  /** Overrides of tunables, for this brain alone. */
  readonly set?: Changes<Tuning>;
  /** A listener, as for `brain.trace`, which also hears the first states being entered. */
  readonly trace?: TraceListener;
}

/** The key that carries what a definition needs of its body and memory. It does not exist at run time. */
declare const needs: unique symbol;

/** A definition that can be the `run` of a state, goal or node whose context is `C`. */
export interface Runnable<C> {
  /** The name that was given to `brainsFor`, or to a variant. */
  readonly name: string;
  /** Only for the type checker, which rejects a definition that needs more than the context has. */
  readonly [needs]?: (context: C) => void;
}

/** A machine, goal selector, tree or utility selector. It is frozen, and shared by all brains spawned from it. */
export interface BrainDefinition<Body, Tuning, Memory, Events, State extends string> {
  /** The name that was given to `brainsFor`, or to a variant. Errors and saves carry it. */
  readonly name: string;
  /** Every tunable, with its default and limits. */
  readonly tunables: readonly Tunable[];
  /** Only for the type checker, which rejects a body that cannot do what the brain needs. */
  readonly [needs]?: (context: { readonly body: Body; readonly memory: Memory }) => void;
  /** Starts a brain on a body. The first states are entered before this returns. */
  spawn<Actual extends Body>(
    body: Actual,
    options?: SpawnOptions<Tuning>,
  ): Brain<Actual, Tuning, Memory, Events, State>;
  /** Restores a brain on a body, from a save or its JSON text. No hook runs. */
  restore<Actual extends Body>(body: Actual, save: unknown): Brain<Actual, Tuning, Memory, Events, State>;
  /** Describes the states, routes, odds and times as plain data. */
  describe(): Description;
}
