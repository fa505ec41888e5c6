// What travelling asks of a body, and the trip that it hands back. Both perspectives share these types.

import type { Level, Point } from '../level/index.js';
import type { Agent } from './grid.js';
import type { Path } from './path.js';
import type { Jumper } from './platforms/jumper.js';
import type { PlatformLink } from './platforms/leaps.js';

/** What travelling asks of a body. If the body has no level or size, the options must give them. */
export interface Traveller extends Point {
  /** How the game is seen. Default `side`. */
  readonly perspective?: 'side' | 'top-down';
  /** The level to travel through, unless the options give one. */
  readonly level?: Level;
  /** In tiles. It is used unless the options give a width. */
  readonly width?: number;
  /** In tiles. It is used in a side view, unless the options give a height. */
  readonly height?: number;
  /** The body's velocity downward, in tiles a second. A side view requires it. */
  readonly vy?: number;
  /** Whether the body is standing on something. A side view requires it. */
  readonly onFloor?: boolean;
  /** Multiplies the options' `gravity`. Default 1. In a side view, a body that floats is stranded. */
  readonly gravityScale?: number;
  /** Sets the body's velocity. Without `vy`, the body must go on rising or falling. */
  move(vx: number, vy?: number): void;
  /** Drops through a one-way tile, and returns whether it did. Without this method, no such drop is planned. */
  dropThrough?(): boolean;
  /** Takes hold of a ladder and moves along it, until the next `move`. Returns whether it did. Without this, no ladder is used. */
  climb?(vy: number, vx?: number): boolean;
  /** Whether the body holds on to a ladder. A body that has `climb` requires it. */
  readonly climbing?: boolean;
}

/**
 * How a body travels. The level and size default to the body's own. The jumping options apply only in a side view,
 * which requires `jumpSpeed`. `diagonal`, `costs` and `costAt` apply only in a top-down view.
 */
export interface TravelOptions extends Partial<Jumper>, Omit<Agent, 'width'> {
  /** The body's walking speed, in tiles a second. */
  readonly speed: number;
  /** The level to travel through. The default is the body's `level`. */
  readonly level?: Level;
  /** The most tiles that one search may expand. By default there is no limit. */
  readonly limit?: number;
}

/** The state of a journey, as plain data for a brain's memory. Its other fields are not part of the API. */
export interface Trip {
  /** `stranded` means that the body has come as near as it can, and has not reached the target. */
  readonly status: 'underway' | 'arrived' | 'stranded';
  /** What the body is doing, or null while it stands. One that stands while it is `underway` is waiting for a platform. */
  readonly link: PlatformLink['type'] | null;
  /** The trip has this while the body is on a ladder or a moving platform. */
  readonly on?: PlatformLink['on'];
  /** The status of the latest search, which tells in advance whether the target can be reached. */
  readonly path: Path['status'];
  /**
   * Why a stranded body gave up on a route that the tiles allow. With `blocked`, something else is in its way, such as
   * another body. With `jumpFailed`, a jump or a drop kept failing. The body tries again now and then, and stays
   * stranded until it succeeds.
   */
  readonly reason?: 'blocked' | 'jumpFailed';
}

/**
 * Applies changes to a trip. If nothing differs it returns the same object, which costs a snapshot nothing. A field that
 * is changed to undefined is removed, so that the trip is the same after it has been saved as JSON.
 */
export function withChanges<T extends Trip>(trip: T, changes: Partial<T>): T {
  let changed = trip;
  for (const key in changes) {
    const value = changes[key];
    if (value === trip[key]) continue;
    if (changed === trip) changed = { ...trip };
    if (value === undefined) delete changed[key];
    else changed[key] = value;
  }
  return changed;
}
