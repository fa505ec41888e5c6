// The leaps and walks that have failed on a side-view trip, and which of them the body has given up on.

import type { Point } from '../../level/index.js';
import type { Leap } from './leaps.js';
import { type Place, placeOf, type Track } from './tracks.js';

/** A leap that did not land, or a walk or a climb that was blocked at `from` on its way toward `to`. */
export type Failure = Pick<Leap, 'type' | 'from' | 'to'>;

/** A body gives up on a link after this many failures. It then tries another take-off, or another route. */
const MAX_TRIES = 3;
/** After this many failures, a body gives up on every leap from one ledge to another. */
const MAX_TRIES_BETWEEN_LEDGES = 5;
/** Failures that start within this many tiles of each other count as failures at the same place. */
const SAME_PLACE = 1.5;
const MAX_REMEMBERED = 40;
const WALK_TOLERANCE = 1e-3;

/** Answers questions about a trip's list of failures. */
export class Failures {
  constructor(
    private readonly graph: { trackAt(place: Place): Track | undefined },
    private readonly list: readonly Failure[] = [],
  ) {}

  with({ type, from, to }: Failure): readonly Failure[] {
    const failure = { type, from: placeOf(from), to: placeOf(to) };
    return [...this.list, failure].slice(-MAX_REMEMBERED);
  }

  /** Returns the failed leaps that start and end on the same tracks as a leap from one point to another. */
  leapsBetween(from: Point, to: Point): Failure[] {
    return this.list.filter(
      (each) => each.type !== 'walk' && this.isSameTrack(each.from, from) && this.isSameTrack(each.to, to),
    );
  }

  /** Returns the blocked walks that the body has since got past. */
  walksPassedBy(body: Place, width: number): Failure[] {
    return this.list.filter(
      (each) => each.type === 'walk' && this.isSameTrack(each.from, body) && distancePast(each, body) > width,
    );
  }

  forbidsLeap(from: Point, to: Point): boolean {
    const failed = this.leapsBetween(from, to);
    return (
      failed.length >= MAX_TRIES_BETWEEN_LEDGES ||
      (failed.length >= MAX_TRIES && failed.some((each) => Math.abs(each.from.x - from.x) <= SAME_PLACE))
    );
  }

  /** Whether a walk along a ledge or a ladder would cross a place at which the body has been blocked too often. */
  forbidsWalk(from: Point, to: Place): boolean {
    return this.list.some((each) => {
      if (each.type !== 'walk' || !this.isSameTrack(each.from, to)) return false;
      const isBeyond = (point: Point): boolean => distancePast(each, point) > WALK_TOLERANCE;
      return !isBeyond(from) && isBeyond(to) && this.walksLike(each).length >= MAX_TRIES;
    });
  }

  private walksLike(walk: Failure): Failure[] {
    return this.list.filter(
      (each) =>
        each.type === 'walk' &&
        this.isSameTrack(each.from, walk.from) &&
        directionOf(each) === directionOf(walk) &&
        Math.abs(distancePast(walk, each.from)) <= SAME_PLACE,
    );
  }

  private isSameTrack(a: Place, b: Place): boolean {
    return this.graph.trackAt(a) === this.graph.trackAt(b);
  }
}

function directionOf({ from, to }: Failure): number {
  return Math.sign(from.ladder ? to.y - from.y : to.x - from.x);
}

/** Returns how far a point is beyond the place at which a walk was blocked, measured along the walk's ledge or ladder. */
function distancePast(walk: Failure, { x, y }: Point): number {
  const { from } = walk;
  return (from.ladder ? y - from.y : x - from.x) * directionOf(walk);
}
