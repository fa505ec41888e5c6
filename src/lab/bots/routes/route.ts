// A bot's route through a side-view level: the tracks that a jumping path follows, and where the hero leaves each.
import { distanceBetween } from '../../../body/index.js';
import { hypot } from '../../../core/index.js';
import type { Point } from '../../../level/index.js';
import {
  clampTo,
  findRoute,
  heightOn,
  type Leap,
  middleOf,
  type PlatformGoal,
  type Spot,
  type Track,
} from '../../../nav/internal.js';
import type { MoveFinder } from './moves.js';

/** The part of a route that is on one track. */
export interface Leg {
  readonly track: Track;
  readonly entry: Point;
  /** Where the hero leaves the track. On the last leg, it is where the route ends. */
  exit: Point;
  /** How he leaves the track. The last leg has no leap. */
  readonly leap?: Leap;
}

export interface Route {
  readonly finder: MoveFinder;
  readonly legs: readonly Leg[];
  readonly isComplete: boolean;
  /** In seconds. */
  readonly cost: number;
}

/** In tiles. If the hero cannot make a leap from where it was planned, he tries it from this much farther back. */
const TAKE_OFF_SHIFTS = [0.3, 0, 0.6, 1, 1.5, 2, 3, -0.15, -0.5, -1];
/** In tiles. */
const STEP_ERROR = 0.08;
/** In tiles. The hero waits for a platform this far from the end of a ledge. */
const WAITING_INSET = 0.5;
/** What it is taken to cost the hero if he lets a moment pass at which he could get on or off a platform. */
const MISSED_PLATFORM_SECONDS = 3;
/** In tiles. Leaps to one track that start this near to each other count as the same leap. */
const SAME_SPOT = 0.25;
/** A route is planned again this many times at most, each time without the leaps that the hero could not make. */
const MAX_ATTEMPTS = 12;

/** Plans routes on one graph, and remembers which of its leaps the hero can make. */
export class RoutePlanner {
  private readonly takeOffs = new Map<Leap, Point | undefined>();
  private readonly impossible = new Map<Track, { readonly from: Point; readonly to: Track }[]>();
  private readonly rules = {
    forbidsWalk: (): boolean => false,
    forbidsLeap: (from: Spot, to: Spot): boolean =>
      this.impossible
        .get(from.track)
        ?.some((leap) => leap.to === to.track && distanceBetween(leap.from, from) < SAME_SPOT) ?? false,
  };

  constructor(readonly finder: MoveFinder) {}

  plan(first: Track, start: Point, goal: PlatformGoal, time: number | undefined): Route {
    const { finder } = this;
    for (let attempt = 1; ; attempt++) {
      const { status, leaps, end, cost } = findRoute(finder.graph, first, start, time, goal, Infinity, this.rules);
      const legs: Leg[] = [];
      let [track, entry, isPossible] = [first, start, true];
      for (const leap of leaps) {
        const to = finder.graph.trackAt(leap.to) as Track;
        if (!this.takeOffs.has(leap)) this.takeOffs.set(leap, this.findTakeOff(track, leap, to));
        const exit = this.takeOffs.get(leap);
        if (!exit) this.forbid(track, leap, to);
        isPossible &&= exit !== undefined;
        legs.push({ track, entry, exit: exit ?? leap.from, leap });
        [track, entry] = [to, leap.to];
      }
      legs.push({ track, entry, exit: end });
      if (isPossible || attempt === MAX_ATTEMPTS) return { finder, legs, isComplete: status === 'complete', cost };
    }
  }

  /** Leaves a leap out of later routes. */
  forbid(track: Track, { from }: Leap, to: Track): void {
    this.impossible.set(track, [...(this.impossible.get(track) ?? []), { from, to }]);
  }

  private findTakeOff(track: Track, leap: Leap, to: Track): Point | undefined {
    const { from, type } = leap;
    if (type === 'walk') return { x: leap.via, y: from.y };
    if (type === 'climb' || track.type === 'ride') return from;
    const back = Math.sign(from.x - leap.to.x);
    const behind = (tiles: number): Point => {
      if (track.type !== 'ledge') return from;
      const x = clampTo({ left: track.left, right: track.right }, from.x + back * tiles);
      return { x, y: heightOn(track, x) };
    };
    if (to.type === 'ride') {
      if (track.type !== 'ledge') return from;
      const inset = Math.min(WAITING_INSET, (track.right - track.left) / 2);
      const x = clampTo({ left: track.left + inset, right: track.right - inset }, from.x);
      return { x, y: heightOn(track, x) };
    }
    const isOnLedge = track.type === 'ledge';
    const works = (place: Point): boolean => {
      const pose = { x: place.x, y: place.y, vy: 0, onFloor: isOnLedge, climbing: !isOnLedge };
      return this.finder.findMove(pose, { track: to, x: leap.to.x }, undefined, type === 'jump') !== undefined;
    };
    // The hero moves in whole steps, so he cannot count on stopping at an exact place.
    const shift = (isOnLedge ? TAKE_OFF_SHIFTS : [0]).find((tiles) =>
      [0, -STEP_ERROR, STEP_ERROR].every((error) => works(behind(tiles + error))),
    );
    return shift === undefined ? undefined : behind(shift);
  }
}

/** How far the hero has to go from a point on one of a route's legs, in the tiles that he could run in that time. */
export function distanceAlong({ finder, legs }: Route, index: number, point: Point, time: number): number {
  const { speed, climbSpeed, jumpSpeed, gravity } = finder.graph.stats;
  // Each leap counts for more than the longest jump takes, so that making it is always better than standing before it.
  const perLeap = 2 + (2 * speed * jumpSpeed) / gravity;
  let distance = 0;
  for (let i = index; i < legs.length; i++) {
    const { track, entry, exit, leap } = legs[i];
    const from = i === index ? point : entry;
    if (track.type === 'ladder') distance += (Math.abs(exit.y - from.y) * speed) / climbSpeed;
    else if (track.type === 'ledge' || !leap) distance += Math.abs(exit.x - from.x);
    else {
      const { platform } = track;
      distance += i === index ? Math.abs(middleOf(platform, time).x - from.x) : platform.definition.width / 2;
    }
    if (leap) distance += perLeap + hypot(leap.to.x - exit.x, leap.to.y - exit.y);
    if (leap?.at !== undefined) distance += speed * MISSED_PLATFORM_SECONDS;
  }
  return distance;
}
