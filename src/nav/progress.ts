// Notices that a travelling body is not getting anywhere, because something other than a tile is in its way.

import { hypot } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Footprint } from '../level/internal.js';
import type { Traveller } from './trip.js';

/** Where a body last made progress, and for how many seconds it has tried to move since. Trips store it in saves. */
export interface Progress extends Point {
  readonly seconds: number;
}

/** Something that a body cannot pass through. */
export interface Blocker extends Footprint {
  readonly width: number;
}

/** A world's actor tells travelling more than a body of another engine can. These members are not part of the API. */
export interface InformedTraveller extends Traveller {
  /** The fraction of its velocity at which the body really moves. It is 0 while the body is stunned. */
  readonly speedFactor?: number;
  /** The body's width off a ladder and on one, if they differ. */
  readonly widths?: { readonly standing: number; readonly climbing: number };
  /** From above, the body's size along y. */
  readonly depth?: number;
  /** Whether the world has no props, no solid platforms and no creatures that block. The body's progress then needs no watching. */
  readonly isBlockedOnlyByTiles?: boolean;
  /** Returns the creatures within a range that the body cannot pass through. */
  blockersWithin?(range: number): readonly (Blocker & { readonly id: number })[];
}

/** A body is stalled when it has made no progress for this many seconds. */
export const STALL_SECONDS = 0.25;
/** A body makes progress if it moves at this fraction of its speed, or faster. */
const MIN_SPEED_FRACTION = 0.1;
/** Two bodies with no more than this many tiles between them are touching. */
export const TOUCHING_GAP = 0.05;

/** Returns the progress of a body that is about to try to move for `dt` seconds. */
export function updatedProgress(
  body: InformedTraveller,
  last: Progress | undefined,
  speed: number,
  dt: number,
): Progress | undefined {
  if (body.isBlockedOnlyByTiles) return undefined;
  const { x, y, speedFactor = 1 } = body;
  const hasMoved = !last || hypot(x - last.x, y - last.y) >= speed * STALL_SECONDS * MIN_SPEED_FRACTION;
  return hasMoved ? { x, y, seconds: 0 } : { ...last, seconds: last.seconds + dt * Math.min(speedFactor, 1) };
}

export function isStalled(progress: Progress | undefined, seconds = STALL_SECONDS): boolean {
  return progress !== undefined && progress.seconds >= seconds;
}
