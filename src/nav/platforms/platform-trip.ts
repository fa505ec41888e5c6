// The state of a side-view trip, and what the functions that move a traveller are given.

import type { Level, Point } from '../../level/index.js';
import type { Progress } from '../progress.js';
import type { Traveller, Trip } from '../trip.js';
import type { Failure } from './failures.js';
import type { PlatformGraph } from './graph.js';
import type { BodyMotion, Leap } from './leaps.js';
import type { Place } from './tracks.js';

export type SideViewTraveller = Traveller & BodyMotion;

/** A side-view trip. It is kept in a brain's memory, so its keys are stored in saves. */
export interface PlatformTrip extends Trip {
  /** The leaps that have not landed yet. */
  readonly leaps: readonly Leap[];
  readonly end: Place;
  /** The goal's spot when the trip was planned. */
  readonly aim: Point;
  /** The stamp of the graph that the trip was planned on. If it is null, the trip is planned again on the floor. */
  readonly stamp: string | null;
  readonly progress?: Progress;
  /** The links that have failed, and have not succeeded since. */
  readonly failures?: readonly Failure[];
  /** The seconds for which the body has stood since it gave up on a link. */
  readonly waited?: number;
  /** Whether the route uses a link that the body had given up on. */
  readonly isRetrying?: boolean;
  /** Whether the body was stopped so near to its goal that it counts as there. */
  readonly isNearEnough?: boolean;
  /** The way in which the body is walking off something that is not a tile, as 1 or -1. */
  readonly stepOffSide?: number;
  /** Whether the body has left its waiting place, and is walking onto or off a moving platform. */
  readonly hasSetOff?: boolean;
}

/** What stays the same throughout one call of `travel`. */
export interface Situation {
  readonly graph: PlatformGraph;
  readonly level: Level;
  readonly body: SideViewTraveller;
  readonly dt: number;
  /** The level's time, or undefined if it has no moving platforms. */
  readonly time: number | undefined;
}

/** Simulating with shorter ticks than this would cost a lot, and would predict no better. */
export const MIN_FORECAST_TICK = 1 / 240;
export const CLIMBING = {
  status: 'underway',
  link: 'walk',
  on: 'ladder',
  progress: undefined,
  isNearEnough: undefined,
} as const;
export const LINKS_IN_AIR = ['jump', 'drop', 'dropThrough', 'fall'];

export function isPlatformTrip(trip: Trip): trip is PlatformTrip {
  const { leaps, end, aim } = trip as PlatformTrip;
  return Array.isArray(leaps) && Boolean(end && aim);
}

export function isInAir({ link }: Trip): boolean {
  return link !== null && LINKS_IN_AIR.includes(link);
}

export function linkOf({ type }: Leap): Trip['link'] {
  return type === 'climb' ? 'walk' : type;
}

export function emptyTrip({ x, y }: Point): PlatformTrip {
  return { status: 'underway', link: null, path: 'partial', leaps: [], end: { x, y }, aim: { x, y }, stamp: null };
}
