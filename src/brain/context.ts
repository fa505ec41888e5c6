import type { Random } from '../core/index.js';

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
