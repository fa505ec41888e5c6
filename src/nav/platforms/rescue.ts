import { hypot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { Chart } from './chart.js';
import { type Leap, type Motion, takeOff } from './flight.js';
import { across, waysTo } from './leaps.js';

/**
 * A way down for a body in the air. It prefers the ledge that is furthest along `stops`, and on any ledge, to land near
 * where it will head next.
 */
export function rescue(chart: Chart, body: Motion, stops: readonly Point[], dt: number): Leap | undefined {
  const ledges = stops.map((stop) => chart.ledges.at(stop));
  const choices = chart.spotsInReach(body, -body.vy).map((spot) => {
    const rank = ledges.lastIndexOf(spot.ledge);
    const next = stops[Math.max(rank, 0)];
    return { spot, rank, distance: hypot(spot.x - next.x, spot.y - next.y) };
  });
  choices.sort((a, b) => b.rank - a.rank || a.distance - b.distance);
  for (const { spot } of choices)
    for (const leap of across(chart.figures, 'fall', body, spot, -body.vy, body.x))
      if (chart.lands(leap, body, dt)) return leap;
  return undefined;
}

/** The leap itself if it lands at this very tick length, or else another to the same ledge that does. */
export function adapted(chart: Chart, leap: Leap, dt: number): Leap {
  if (chart.lands(leap, takeOff(leap), dt)) return leap;
  const { type, from, to, via } = leap;
  const ledge = chart.ledges.at(to);
  const spots = chart.spotsInReach(from, chart.figures.jumpSpeed).filter((spot) => spot.ledge === ledge);
  for (const spot of spots.sort((a, b) => Math.abs(a.x - to.x) - Math.abs(b.x - to.x)))
    for (const other of waysTo(chart.figures, type, from, via, spot))
      if (chart.lands(other, takeOff(other), dt)) return other;
  return leap;
}
