// The leaps and walks that have failed on a side-view trip, and which of them the body has given up on.

import type { Point } from '../../level/index.js';
import type { Leap } from './leaps.js';
import { type Place, placeOf, type Track } from './tracks.js';

/** A leap that did not land, or a walk that was blocked at `from` on its way toward `to`. */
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
  walksPassedBy(body: Point, width: number): Failure[] {
    return this.list.filter(
      (each) =>
        each.type === 'walk' && this.isSameTrack(each.from, body) && (body.x - each.from.x) * directionOf(each) > width,
    );
  }

  forbidsLeap(from: Point, to: Point): boolean {
    const failed = this.leapsBetween(from, to);
    return (
      failed.length >= MAX_TRIES_BETWEEN_LEDGES ||
      (failed.length >= MAX_TRIES && failed.some((each) => Math.abs(each.from.x - from.x) <= SAME_PLACE))
    );
  }

  /** Whether a walk along a ledge would cross a place at which the body has been blocked too often. */
  forbidsWalk(fromX: number, to: Point): boolean {
    return this.list.some((each) => {
      if (each.type !== 'walk' || !this.isSameTrack(each.from, to)) return false;
      const isBeyond = (x: number): boolean => (x - each.from.x) * directionOf(each) > WALK_TOLERANCE;
      return !isBeyond(fromX) && isBeyond(to.x) && this.walksLike(each).length >= MAX_TRIES;
    });
  }

  private walksLike(walk: Failure): Failure[] {
    return this.list.filter(
      (each) =>
        each.type === 'walk' &&
        this.isSameTrack(each.from, walk.from) &&
        directionOf(each) === directionOf(walk) &&
        Math.abs(each.from.x - walk.from.x) <= SAME_PLACE,
    );
  }

  private isSameTrack(a: Place, b: Place): boolean {
    return this.graph.trackAt(a) === this.graph.trackAt(b);
  }
}

function directionOf({ from, to }: Failure): number {
  return Math.sign(to.x - from.x);
}
