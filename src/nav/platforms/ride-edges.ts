// The edges that depend on moving platforms. Each is proved by finding a moment at which its leap works.

import { hypot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { type LeapEdge, leapPenalty, MAX_REACH, type ProvedLeap } from './edges.js';
import { airTime } from './jumper.js';
import { type Leap, type LeapSimulator, minLaunchSpeed } from './leaps.js';
import { safeRunsOf, spotAfter } from './rides.js';
import { type Crossing, findLastingOpening, type Opening } from './timed-leaps.js';
import { clampTo, heightOn, type Place, placeOf, type Ride, type Spot } from './tracks.js';

/** What these edges need of the graph. */
interface Graph {
  readonly simulator: LeapSimulator;
  spotsInReach(from: Point, launch: number): Spot[];
  ridesNear(x: number, reach: number, top: number, bottom: number): Ride[];
  arcOf(leap: Leap): Point[];
}

/** In seconds. A body leaps from one platform to another only if the two come within reach in this time. */
const MAX_WAIT_FOR_TRANSFER = 60;
/** In tiles. A leap off a platform is aimed this far in from the end of a ledge. */
const LANDING_INSET = 0.5;

/** Returns the rides that come within a leap of a point. A body on a platform can first walk `runUp` tiles. */
function ridesInReach(graph: Graph, { x, y }: Point, runUp = 0): Ride[] {
  const { stats } = graph.simulator;
  const { jumpSpeed, gravity, speed, width } = stats;
  const reach = Math.min(speed * airTime(stats, jumpSpeed, -MAX_REACH.down) + width, MAX_REACH.sideways);
  return graph.ridesNear(x, reach + runUp, y - (jumpSpeed * jumpSpeed) / (2 * gravity) - 1, y + MAX_REACH.down);
}

function provedBy({ leap, startsAt, landsAt }: Opening, from: Place, to: Spot, wait: number): ProvedLeap {
  const start = placeOf({ ...from, x: leap.from.x, y: leap.from.y });
  const seconds = landsAt - startsAt;
  return { leap: { ...leap, from: start, at: startsAt }, to, cost: wait + seconds + leapPenalty(seconds) };
}

/** Returns the edges from a spot of a ledge or a ladder onto platforms. A search expects to wait for half of a round. */
export function boardingEdges(graph: Graph, from: Spot): LeapEdge[] {
  const distanceTo = ({ x, y }: Point): number => hypot(x - from.x, y - from.y);
  return ridesInReach(graph, from).flatMap((ride) =>
    safeRunsOf(ride).map((run) => {
      // On a ride that comes to an end, the earliest spot is the best, because it leads on to all the others.
      const spots = ride.isEndless ? run.toSorted((a, b) => distanceTo(a) - distanceTo(b)) : run;
      const wait = ride.platform.period / 2;
      const prove = (): ProvedLeap | undefined => {
        const crossing = { origin: from.track, target: ride, to: spots[0] };
        for (const { index } of spots) {
          const opening = findLastingOpening(graph.simulator, crossing, from, index * ride.step);
          const to = opening && spotOnceAboard(graph, ride, opening);
          if (to && run.includes(to)) return provedBy(opening, from, to, wait);
        }
        return undefined;
      };
      return { from, to: spots[0], minCost: wait + leapPenalty(0), prove };
    }),
  );
}

/** Returns the spot by which a body that has landed on a platform has walked to its middle, if it is safe until then. */
function spotOnceAboard({ simulator }: Graph, ride: Ride, { landsAt }: Opening): Spot | undefined {
  const settledAt = landsAt + ride.platform.definition.width / 2 / simulator.stats.speed;
  for (let time = landsAt - ride.step; time < settledAt; time += ride.step)
    if (!ride.isSafe[spotAfter(ride, time).index]) return undefined;
  return spotAfter(ride, settledAt);
}

/** Returns the edges from one moment of a ride: to each ledge, ladder and platform that is in reach. */
export function leavingEdges(graph: Graph, ride: Ride, from: Spot): LeapEdge[] {
  if (!ride.isSafe[from.index]) return [];
  const { simulator } = graph;
  const { stats } = simulator;
  const { speed } = stats;
  const half = ride.platform.definition.width / 2;
  const time = from.index * ride.step;
  const exits = exitSpots(graph, from, half).map((to): LeapEdge => {
    const target = to.track;
    const inAir =
      airTime(stats, to.y < from.y - LANDING_INSET ? minLaunchSpeed(stats, from, to) : 0, from.y - to.y) || 0;
    const minCost = Math.max(Math.abs(to.x - from.x) / speed, inAir) + leapPenalty(inAir);
    const prove = (): ProvedLeap | undefined => {
      const opening = findLastingOpening(simulator, { origin: ride, target, to: landingNear(to) }, from, time);
      const proved = opening && provedBy(opening, from, to, opening.startsAt - time);
      return proved && { ...proved, cost: Math.max(proved.cost, minCost) };
    };
    return { from, to, minCost, prove };
  });
  const others = ride.isEndless
    ? ridesInReach(graph, from, half).filter((other) => other !== ride && other.isEndless)
    : [];
  return [...exits, ...others.map((other) => transferEdge(graph, ride, from, other))];
}

/**
 * Returns the nearest spot of each track that is in reach of a platform. If the platform itself is in the way of that spot,
 * the nearest spots beyond the platform's two ends are returned too.
 *
 * @param from The platform's middle.
 * @param half Half of the platform's width.
 */
function exitSpots(graph: Graph, from: Point, half: number): Spot[] {
  const { width, jumpSpeed } = graph.simulator.stats;
  const overhang = half + Math.max(width / 2, 1);
  const distanceTo = ({ x, y }: Point): number => hypot(x - from.x, y - from.y);
  // A body that cannot jump can still step onto a ledge that is a little above the platform at this moment.
  const spots = [from.x - overhang, from.x, from.x + overhang]
    .flatMap((x) => graph.spotsInReach({ x, y: from.y - LANDING_INSET }, jumpSpeed))
    .sort((a, b) => distanceTo(a) - distanceTo(b));
  return [...new Set(spots.map(({ track }) => track))].flatMap((track) => {
    const own = spots.filter((spot) => spot.track === track);
    const [nearest] = own;
    const isClear = ({ x }: Point, side: number): boolean => (x - from.x) * side > half + width / 2;
    if (track.type !== 'ledge' || nearest.y <= from.y || isClear(nearest, -1) || isClear(nearest, 1)) return [nearest];
    return [nearest, ...[-1, 1].flatMap((side) => own.find((spot) => isClear(spot, side)) ?? [])];
  });
}

function landingNear(spot: Spot): Place {
  const { track } = spot;
  if (track.type !== 'ledge') return placeOf(spot);
  const inset = Math.min(LANDING_INSET, (track.right - track.left) / 2);
  const x = clampTo({ left: track.left + inset, right: track.right - inset }, spot.x);
  return { x, y: heightOn(track, x) };
}

/** The two platforms may have rounds of different lengths, so the same moment of several rounds is tried. */
function transferEdge(graph: Graph, ride: Ride, from: Spot, target: Ride): LeapEdge {
  const { period } = ride.platform;
  const minCost = target.platform.period / 2 + leapPenalty(0);
  const crossing = { origin: ride, target, to: target.spots[0] };
  const prove = (): ProvedLeap | undefined => {
    const lastStart = period === target.platform.period ? 0 : MAX_WAIT_FOR_TRANSFER;
    for (let start = 0; start <= lastStart; start += period) {
      const opening = findLastingOpening(graph.simulator, crossing, from, start + from.index * ride.step);
      if (opening) return provedBy(opening, from, spotAfter(target, opening.landsAt), minCost + start);
    }
    return undefined;
  };
  return { from, to: crossing.to, minCost, prove };
}

/** Takes a leap that works where nothing moves. If a platform can get in its way, it must also work at some moment. */
export function timedPastPlatforms(graph: Graph, from: Spot, proved: ProvedLeap): ProvedLeap | undefined {
  const { width, height } = graph.simulator.stats;
  const arc = [from, ...graph.arcOf(proved.leap)];
  const near = new Set(arc.flatMap(({ x, y }) => graph.ridesNear(x, width, y - height - 1, y + 1)));
  if (near.size === 0) return proved;
  const slowest = [...near].reduce((a, b) => (b.platform.period > a.platform.period ? b : a));
  const crossing: Crossing = { origin: from.track, target: proved.to.track, to: proved.to, fixedLeap: proved.leap };
  const moment = slowest.spots.find(({ index }) =>
    findLastingOpening(graph.simulator, crossing, from, index * slowest.step),
  );
  return moment && { ...proved, leap: { ...proved.leap, at: moment.index * slowest.step } };
}
