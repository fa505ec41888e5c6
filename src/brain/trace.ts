// What a brain reports to its trace listeners.

/** What sets a transition off. */
export type Trigger = 'guard' | 'timer' | 'event' | 'done' | 'failed' | 'redirect';

/** Why a transition was taken. */
export interface Cause {
  /** What set the transition off. */
  readonly trigger: Trigger;
  /** The labels of the guards that held. */
  readonly guards: readonly string[];
  /** The event's name, if an event was the trigger. */
  readonly event?: string;
  /** How long the timer ran, if a timer was the trigger. */
  readonly seconds?: number;
  /** For a pick: the probability, from 0 to 1, that it had of coming out this way. */
  readonly odds?: number;
}

/** Why a goal or a node stopped. */
export type StopReason =
  'done' | 'failed' | 'timed out' | 'disabled' | 'cannot continue' | 'interrupted' | 'selector stopped';

/**
 * Something that a brain did. `name` is the state, goal or node. For a `drop`, it is the event that a committed state
 * blocked. Only a node has a `path`, such as `attack.rear`.
 */
export type Deed = { readonly name: string } & (
  | { readonly event: 'enter' | 'exit' }
  /** `again` marks the start of a further lap. */
  | { readonly event: 'start'; readonly path?: string; readonly again?: true }
  | { readonly event: 'stop'; readonly path?: string; readonly reason: StopReason }
  /** `from` is null for the machine's own routes. */
  | { readonly event: 'transition'; readonly from: string | null; readonly cause: Cause }
  | { readonly event: 'drop'; readonly committed: string }
);

/** One thing that a brain did, at `time` seconds on its own clock. */
export type TraceEntry = { readonly time: number } & Deed;

/** Receives each thing that a brain does, as it happens. */
export type TraceListener = (entry: TraceEntry) => void;
