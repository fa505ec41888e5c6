import type { Level, Point } from '../level/index.js';
import type { Agent } from './ground.js';
import type { Path } from './path.js';
import type { PlatformLink } from './platforms/flight.js';
import type { Jumper } from './platforms/jumper.js';

/** What travelling asks of a body. What it lacks of its level and size, the options give. */
export interface Traveller extends Point {
  /** Default `side`. */
  readonly perspective?: 'side' | 'top-down';
  readonly level?: Level;
  readonly width?: number;
  readonly height?: number;
  /** From the side it must have this, and `onFloor`. */
  readonly vy?: number;
  readonly onFloor?: boolean;
  readonly gravityScale?: number;
  move(vx: number, vy?: number): void;
  dropThrough?(): boolean;
}

/**
 * How a body travels. Its level and size default to its own. Jumping counts only from the side, where it needs a
 * `jumpSpeed`. `diagonal`, `costs` and `costAt` count only from above.
 */
export interface TravelOptions extends Partial<Jumper>, Omit<Agent, 'width'> {
  /** In tiles a second. */
  readonly speed: number;
  readonly level?: Level;
  /** The most tiles that one search looks out from. By default there is no limit. */
  readonly limit?: number;
}

/** How a journey stands, as plain data for a brain's memory. What else it holds is not part of the API. */
export interface Trip {
  /** It is `stranded` once it is as near as it can get, and that is not there. */
  readonly status: 'underway' | 'arrived' | 'stranded';
  /** What the body is doing, or null while it stands. */
  readonly link: PlatformLink['type'] | null;
  /** The status of its latest search, which tells in advance whether there is a way. */
  readonly path: Path['status'];
}

/** The same trip, unless the changes are news. Memory that stays the same costs a snapshot nothing. */
export function changed<Plan extends Trip>(plan: Plan, changes: Partial<Plan>): Plan {
  for (const key in changes) if (changes[key] !== plan[key]) return { ...plan, ...changes };
  return plan;
}
