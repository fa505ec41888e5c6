// The edges of the graph that side-view searches run on.

import type { Leap } from './leaps.js';
import type { Spot } from './tracks.js';

/** A leap that has been simulated, and works. */
export interface ProvedLeap {
  readonly leap: Leap;
  /** The spot that it ends at. On a moving platform this depends on the leap, and need not be the edge's own `to`. */
  readonly to: Spot;
  /** In seconds. */
  readonly cost: number;
}

/** A leap between two spots that may be possible. It is simulated only when a search has a use for it. */
export interface LeapEdge {
  readonly from: Spot;
  readonly to: Spot;
  /** A lower bound on the leap's cost, in seconds. */
  readonly minCost: number;
  /** Looks for a leap that works. */
  readonly prove: () => ProvedLeap | undefined;
  /** What `prove` has found. This is undefined until the edge is verified, and null if no leap works. */
  verified?: ProvedLeap | null;
}

/** No leap is aimed farther than this many tiles. A fall straight down may be of any depth. */
export const MAX_REACH = { sideways: 32, up: 32, down: 16 } as const;

const LEAP_PENALTY = { perLeap: 0.05, perSecond: 0.2 } as const;

/** Returns the seconds that are added to a leap's cost, so that a body prefers walking, and then low jumps, where they are as quick. */
export function leapPenalty(secondsInAir: number): number {
  return LEAP_PENALTY.perLeap + LEAP_PENALTY.perSecond * secondsInAir;
}
