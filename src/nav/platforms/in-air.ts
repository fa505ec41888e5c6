// Steers a side-view traveller through the air, and finds it somewhere to land when its leap is spoilt.

import { hypot } from '../../core/index.js';
import { withChanges } from '../trip.js';
import { MAX_REACH } from './edges.js';
import type { PlatformGraph } from './graph.js';
import { DEFAULT_TICK } from './jumper.js';
import { canGrab } from './ladders.js';
import { type BodyMotion, crossingLeaps, type Leap, speedToward, steeringX } from './leaps.js';
import {
  CLIMBING,
  LINKS_IN_AIR,
  linkOf,
  MIN_FORECAST_TICK,
  type PlatformTrip,
  type Situation,
} from './platform-trip.js';
import { meetingPoint } from './timed-leaps.js';
import type { Place } from './tracks.js';

/**
 * Steers a body that is in the air. The rest of the leap is simulated on each tick, which catches every upset in the
 * same way: a hit, a teleport, a new wall, or a pause in the steering.
 */
export function steerInAir({ graph, body, dt, time }: Situation, trip: PlatformTrip): PlatformTrip {
  const motion = { x: body.x, y: body.y, vy: body.vy, onFloor: false };
  const tick = Math.max(dt, MIN_FORECAST_TICK);
  let { leaps, stamp } = trip;
  let leap: Leap | undefined = leaps[0];
  const ladder = leap?.to.ladder && graph.ladders.at(leap.to);
  if (ladder && canGrab(ladder, body) && body.climb?.(0)) return withChanges(trip, CLIMBING);
  // The next tick may have another length, so the leap is given up only if it also fails at the default tick.
  if (
    !leap ||
    !LINKS_IN_AIR.includes(leap.type) ||
    !(graph.lands(leap, motion, tick, time) || graph.lands(leap, motion, DEFAULT_TICK, time))
  ) {
    const planned = leaps.filter(({ type }) => type !== 'fall');
    leap = findLanding(graph, motion, [...planned.map(({ from }) => from), trip.end], tick, time);
    if (leap) leaps = [leap, ...planned];
    stamp = null;
  }
  // With no landing in reach, the body keeps heading for its goal, because it may yet be thrown within reach of one.
  body.move(speedToward(body, leap ? steeringX(leap, motion) : (leaps[0]?.to ?? trip.end).x, graph.stats.speed, dt));
  return withChanges(trip, {
    status: 'underway',
    link: leap ? linkOf(leap) : 'fall',
    leaps,
    stamp,
    progress: undefined,
    hasSetOff: undefined,
  });
}

/**
 * Finds a way down for a body in the air. It prefers the track that is farthest along `stops`, and on any track it
 * prefers to land near where the body will head next.
 */
function findLanding(
  graph: PlatformGraph,
  body: BodyMotion,
  stops: readonly Place[],
  dt: number,
  time: number | undefined,
): Leap | undefined {
  const tracks = stops.map((stop) => graph.trackAt(stop));
  const choices = graph.spotsInReach(body, -body.vy).map((spot) => {
    const rank = tracks.lastIndexOf(spot.track);
    const next = stops[Math.max(rank, 0)];
    return { spot, rank, distance: hypot(spot.x - next.x, spot.y - next.y) };
  });
  choices.sort((a, b) => b.rank - a.rank || a.distance - b.distance);
  for (const { spot } of choices)
    for (const leap of crossingLeaps(graph.stats, 'fall', body, spot, -body.vy, body.x))
      if (graph.lands(leap, body, dt, time)) return leap;
  return time === undefined ? undefined : landingOnPlatform(graph, body, dt, time);
}

function landingOnPlatform(graph: PlatformGraph, body: BodyMotion, dt: number, time: number): Leap | undefined {
  const { stats } = graph;
  const falls = graph
    .ridesNear(body.x, MAX_REACH.sideways, body.y - MAX_REACH.up, body.y + MAX_REACH.down)
    .flatMap((ride) => [
      ...crossingLeaps(stats, 'fall', body, meetingPoint(stats, ride, body, -body.vy, time), -body.vy, body.x),
    ]);
  return falls.find((leap) => graph.lands(leap, body, dt, time));
}
