// A track is anything that a side-view body can move along without a leap: a ledge, a ladder or a moving platform.
// A route follows tracks, and leaps from one to the next.

import type { Point } from '../../level/index.js';
import { type PlatformTrack, SKIN } from '../../level/internal.js';

/** A point on a track. Without `ladder` or `platform`, it is on a ledge. Trips hold places, so saves store these keys. */
export interface Place extends Point {
  readonly ladder?: true;
  /** The index of a moving platform. The point is then where that platform is expected to be. */
  readonly platform?: number;
}

/** A place at which links start and end. Spots are the nodes of a side-view search. */
export interface Spot extends Place {
  readonly track: Track;
  readonly index: number;
}

/** A straight piece of floor. Its coordinates are those of the middle of a body's feet. */
export interface Stretch {
  readonly left: number;
  readonly right: number;
  readonly leftY: number;
  readonly rightY: number;
  /** The limits within which the body has enough of its feet on the floor, if the floor goes no farther. */
  readonly safeLeft: number;
  readonly safeRight: number;
}

/** A floor that a body can walk from end to end, either way. `left` and `right` are the limits of the body's middle. */
export interface Ledge {
  readonly type: 'ledge';
  readonly left: number;
  readonly right: number;
  /** The y of its lowest point. */
  readonly bottom: number;
  readonly stretches: readonly Stretch[];
  /** The ledge's spots from left to right: one at each end, and about one for each tile between. */
  readonly spots: readonly Spot[];
}

/** A part of a ladder that a body can climb from end to end. `top` and `bottom` are the limits of its feet. */
export interface Ladder {
  readonly type: 'ladder';
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
  /** From the top down, one for each tile. */
  readonly spots: readonly Spot[];
}

/** One round of a moving platform, for a body that stands at the platform's middle. */
export interface Ride {
  readonly type: 'ride';
  readonly platform: PlatformTrack;
  /** The seconds from one spot to the next. */
  readonly step: number;
  /** Where the platform is at evenly spaced moments. The last spot leads on to the first. */
  readonly spots: readonly Spot[];
  /** For each spot, whether the body is still safely on the platform at the next spot. */
  readonly isSafe: readonly boolean[];
  /** Whether the body can stay on the platform for ever. */
  readonly isEndless: boolean;
}

export type Track = Ledge | Ladder | Ride;

/** Copies a place without the other fields of the object that holds it. */
export function placeOf({ x, y, ladder, platform }: Place): Place {
  if (ladder) return { x, y, ladder };
  return platform === undefined ? { x, y } : { x, y, platform };
}

export function clampTo({ left, right }: Pick<Ledge, 'left' | 'right'>, x: number): number {
  return Math.min(Math.max(x, left), right);
}

export function spotNearest({ type, spots }: Ledge | Ladder, point: Point): Spot {
  const axis = type === 'ladder' ? 'y' : 'x';
  const at = point[axis];
  return spots.reduce((best, spot) => (Math.abs(spot[axis] - at) < Math.abs(best[axis] - at) ? spot : best));
}

export function heightOnStretch({ left, right, leftY, rightY }: Stretch, x: number): number {
  if (leftY === rightY || x <= left) return leftY;
  return x >= right ? rightY : leftY + ((rightY - leftY) * (x - left)) / (right - left);
}

/** Returns the y of a body's feet at an x of a ledge. A body that is flush with a small step is on the lower side of it. */
export function heightOn({ stretches }: Pick<Ledge, 'stretches'>, x: number): number {
  let low = 0;
  let high = stretches.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stretches[middle].right + SKIN < x) low = middle + 1;
    else high = middle;
  }
  const y = heightOnStretch(stretches[low], x);
  const next = stretches[low + 1];
  return next && x >= next.left - SKIN ? Math.max(y, heightOnStretch(next, x)) : y;
}
