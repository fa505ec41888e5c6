/** What sets a transition off. */
export type Trigger = 'guard' | 'timer' | 'event' | 'done' | 'failed' | 'redirect';

/** Why a transition was taken. */
export interface Cause {
  readonly trigger: Trigger;
  /** The labels of the guards that held. */
  readonly guards: readonly string[];
  readonly event?: string;
  /** How long a timer ran. */
  readonly seconds?: number;
  /** The chance, from 0 to 1, that a pick had of coming out this way. */
  readonly odds?: number;
}

/** Why a goal or a node stopped. */
export type StopReason =
  'done' | 'failed' | 'timed out' | 'disabled' | 'cannot continue' | 'interrupted' | 'selector stopped';

/**
 * One thing that a brain did, at `time` seconds on its own clock. `from` is null for the machine's own routes.
 * Only a node has a `path`, such as `attack.rear`. Its start has `again` where it is that of a further lap.
 */
export type TraceEntry = { readonly time: number } & (
  | { readonly type: 'enter' | 'exit'; readonly name: string }
  | { readonly type: 'start'; readonly name: string; readonly path?: string; readonly again?: true }
  | { readonly type: 'stop'; readonly name: string; readonly path?: string; readonly reason: StopReason }
  | { readonly type: 'transition'; readonly from: string | null; readonly to: string; readonly cause: Cause }
  | { readonly type: 'drop'; readonly event: string; readonly committed: string }
);

export type TraceListener = (entry: TraceEntry) => void;
