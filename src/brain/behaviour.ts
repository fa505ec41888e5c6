import type { ErrorKind, FoekitError, RandomStream } from '../core/index.js';
import type { ClipPosition, ClipTimings } from './brain.js';
import type { StateDescription } from './description.js';
import type { AnyGuard } from './guard.js';
import type { TraceListener } from './trace.js';

/** The part of a definition that a hook belongs to. */
export interface Scope {
  /** Such as `huntress › idle`. */
  readonly place: string;
  elapsed(runtime: Runtime): number;
  finish(runtime: Runtime): void;
  attackNow(runtime: Runtime): string | undefined;
}

/** One brain, as its behaviour sees it. Times are in flicks. */
export interface Runtime {
  /** All of the behaviour's changing state. The behaviour lays it out. */
  readonly cells: number[];
  readonly tuning: object;
  readonly random: RandomStream;
  readonly now: number;
  readonly step: number;
  readonly listener: TraceListener | undefined;
  /** Set when something has completed, so that completions are looked for once the events are handled. */
  completed: boolean;
  /** Runs the user's code. If it throws, the step goes on and the error is thrown at its end. */
  call<T>(hook: (context: never, payload?: unknown) => T, scope: Scope, name: string, payload?: unknown): T | undefined;
  ask(guard: AnyGuard, scope: Scope, payload?: unknown): boolean;
  fail(error: FoekitError): void;
  /** Handles an event to completion, as one from outside is. */
  receive(event: string, payload?: unknown): void;
}

/** A way of deciding. It is shared by all brains of a kind, and keeps each one's state in that brain's cells. */
export interface Behaviour {
  readonly scope: Scope;
  /** The cells of a brain that has not started. */
  readonly blank: readonly number[];
  /** Throws if these values make a duration or a pick impossible. */
  check(tuning: object, blame: ErrorKind): void;
  describe(tuning: object): StateDescription;

  start(runtime: Runtime): void;
  tick(runtime: Runtime): void;
  handle(runtime: Runtime, event: string, payload: unknown): void;
  complete(runtime: Runtime): void;
  sendClipEvents(runtime: Runtime, clips: ClipTimings): void;
  stop(runtime: Runtime): void;

  isDone(runtime: Runtime): boolean;
  isIn(runtime: Runtime, state: string): boolean;
  states(runtime: Runtime): string[];
  clips(runtime: Runtime): ClipPosition[];
  telegraph(runtime: Runtime): string | undefined;

  save(runtime: Runtime): unknown;
  load(runtime: Runtime, saved: unknown): void;
}
