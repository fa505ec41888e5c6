// What a behaviour can see and do while it runs in a brain. brain-runtime.ts implements it.

import type { FoekitError, RandomStream } from '../core/index.js';
import type { CompiledGuard } from './guard.js';
import type { StopReason, TraceListener } from './trace.js';

/** How a state, goal or node ended by itself. */
export type Completion = 'done' | 'failed';

/** The state, goal, node or whole behaviour that a hook belongs to. */
export interface Scope {
  /** Where errors say that the hook is, such as `huntress › idle`. */
  readonly place: string;
  elapsed(runtime: Runtime): number;
  finish(runtime: Runtime, completion: Completion): void;
  currentAttack(runtime: Runtime): string | undefined;
}

/**
 * Why a goal or node did not start. `held` means that another goal holds one of its controls, and `interruptRatio`
 * that a running utility option is being left to finish. The other reasons name the option that prevented it.
 */
export type BlockReason = 'held' | 'enabled' | 'chance' | 'if' | 'while' | 'cooldown' | 'condition' | 'interruptRatio';

/** Why a goal or node did not start, or how a node ended. Unlike the trace, this covers conditions too. */
export type InactiveReason = BlockReason | StopReason;

/** Tells the inspector these reasons as they arise. If it checked the guards itself, that could change the brain. */
export type InactiveListener = (part: Scope, reason: InactiveReason) => void;

/**
 * One brain, as its behaviour sees it. Times are in flicks.
 *
 * A step is one call into the brain, such as a tick or an event, with the events and completions that follow from it.
 */
export interface Runtime {
  /** All of the behaviour's changing state. See cells.ts. */
  readonly cells: number[];
  readonly tuning: object;
  readonly random: RandomStream;
  readonly now: number;
  /** The length of the current tick, after the time scale. Outside a tick it is 0. */
  readonly tickFlicks: number;
  readonly listener: TraceListener | undefined;
  readonly onInactive: InactiveListener | undefined;
  /** Set when something has completed. The step then handles completions, after any queued events. */
  hasCompletion: boolean;
  /** Runs the user's code. If the hook throws, the step continues, and the error is thrown at the end of the step. */
  callHook<T>(
    hook: (context: never, payload?: unknown) => T,
    scope: Scope,
    name: string,
    payload?: unknown,
  ): T | undefined;
  /** Runs a guard in the same way. A guard that throws counts as false. */
  checkGuard(guard: CompiledGuard, scope: Scope, payload?: unknown): boolean;
  /** Checks a guard at any time, even between steps, and leaves the random stream as it was. */
  peekGuard(guard: CompiledGuard, scope: Scope): boolean;
  /** Throws the error at the end of the step, unless an earlier error is already waiting. */
  deferError(error: FoekitError): void;
  /** Handles an event at once, or queues it if a step is under way. */
  receive(event: string, payload?: unknown): void;
}

export type AnyHook = (context: never, payload?: unknown) => unknown;
