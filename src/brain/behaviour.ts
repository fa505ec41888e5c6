import type { ErrorKind, FoekitError, RandomStream } from '../core/index.js';
import type { ClipPosition, ClipTimings } from './brain.js';
import type { BehaviourDescription } from './description.js';
import type { CompiledGuard } from './guard.js';
import type { StopReason, TraceListener } from './trace.js';

/** How something ended by itself. */
export type Completion = 'done' | 'failed';

/** The part of a definition that a hook belongs to. */
export interface Scope {
  /** Such as `huntress › idle`. */
  readonly place: string;
  elapsed(runtime: Runtime): number;
  finish(runtime: Runtime, completion: Completion): void;
  currentAttack(runtime: Runtime): string | undefined;
}

/** What kept a goal or a node from starting: a rival's hold on a control, or one of its own terms. */
export type BlockReason = 'held' | 'enabled' | 'chance' | 'if' | 'while' | 'cooldown' | 'condition';

/** Why a goal or a node did not start, or how a node ended, even one that only asked. */
export type InactiveReason = BlockReason | StopReason;

/** Is told each ruling. Asking the guards again could change the brain. */
export type InactiveListener = (part: Scope, reason: InactiveReason) => void;

/** One brain, as its behaviour sees it. Times are in flicks. */
export interface Runtime {
  /** All of the behaviour's changing state. The behaviour lays it out. */
  readonly cells: number[];
  readonly tuning: object;
  readonly random: RandomStream;
  readonly now: number;
  readonly tickFlicks: number;
  readonly listener: TraceListener | undefined;
  readonly onInactive: InactiveListener | undefined;
  /** Set when something has completed, so that completions are looked for once the events are handled. */
  hasCompletion: boolean;
  /** Runs the user's code. If it throws, the step goes on and the error is thrown at its end. */
  callHook<T>(
    hook: (context: never, payload?: unknown) => T,
    scope: Scope,
    name: string,
    payload?: unknown,
  ): T | undefined;
  checkGuard(guard: CompiledGuard, scope: Scope, payload?: unknown): boolean;
  deferError(error: FoekitError): void;
  /** Handles an event to completion, as one from outside is. */
  receive(event: string, payload?: unknown): void;
}

/** Clip events that a timer would cut off in the coming tick are sent before it. */
export interface ClipWindow {
  readonly tickEnd: number;
  /** When the earliest timer of the states further out is due. */
  readonly deadline: number;
}

/** A way of deciding. It is shared by all brains of a kind, and keeps each one's state in that brain's cells. */
export interface Behaviour {
  readonly type: BehaviourDescription['type'];
  readonly scope: Scope;
  /** Of every state, goal and node in it. */
  readonly names: readonly string[];
  /** Throws if these values make a duration or a pick impossible. */
  describe(tuning: object, errorKind: ErrorKind): BehaviourDescription;

  start(runtime: Runtime): void;
  /** This and the next three do nothing unless it is running. */
  tick(runtime: Runtime): void;
  handle(runtime: Runtime, event: string, payload: unknown): void;
  complete(runtime: Runtime): void;
  sendClipEvents(runtime: Runtime, clips: ClipTimings, clipWindow: ClipWindow): void;
  /** Goes to a state, goal or node whatever the guards say, with all its hooks. `path` names it and those around it, outer ones first. */
  force(runtime: Runtime, path: readonly string[]): void;
  stop(runtime: Runtime): void;

  isRunning(cells: readonly number[]): boolean;
  isDone(cells: readonly number[]): boolean;
  /** Whether it is done, and did not succeed. */
  hasFailed(cells: readonly number[]): boolean;
  isCommitted(cells: readonly number[]): boolean;
  /** What is active and what is waited for, as numbers. Two brains that came to the same by different ways agree on it. */
  stateKey(cells: readonly number[]): number[];
  states(runtime: Runtime): string[];
  clips(runtime: Runtime): ClipPosition[];
  telegraph(runtime: Runtime): string | undefined;

  /** Nothing, if it is as it was before it first ran. */
  save(runtime: Runtime): object | undefined;
  /** Where whatever runs it has a say, `isRun` overrules the save on whether it is running. */
  load(runtime: Runtime, saved: unknown, shouldRun?: boolean): void;
}

export type AnyHook = (context: never, payload?: unknown) => unknown;
