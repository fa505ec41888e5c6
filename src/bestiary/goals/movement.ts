// How the ready-made goals walk: finding a path, following it, and keeping to the shade.

import { type Point, tileAt } from 'foekit/level';
import { type Agent, findPath, followPath, isWayClear } from 'foekit/nav';
import type { Gizmo } from 'foekit/world';
import type { GoalContext } from './shared.js';

/**
 * The most tiles that one search expands. It is enough for any route within sight. Longer routes are walked in parts.
 */
export const SEARCH_LIMIT = 1200;
const RETRY_SECONDS = 0.5;
/** Routes are planned for a body this much wider, where the gaps allow, so that they keep clear of corners. */
const CORNER_CLEARANCE = 0.2;
const SHADE_LOOKAHEAD = 0.1;

export function isInShade({ level, x, y }: GoalContext['body']): boolean {
  return tileAt(level, x, y) === 'shade';
}

/** Returns the path options for a body at this moment. Terrain in `avoids` is allowed while the body stands in it. */
export function agentOf(
  { body, memory }: GoalContext,
  avoids: readonly string[] = [],
): Agent & { readonly width: number } {
  const { level } = body;
  const { width } = body.mount ?? body;
  const agent = { width: Math.min(width + CORNER_CLEARANCE, Math.ceil(width)) };
  if (memory.keepsToShade && isInShade(body))
    return { ...agent, costAt: (x, y) => (tileAt(level, x, y) === 'shade' ? 1 : Infinity) };
  const forbidden = avoids.filter((terrain) => terrain !== tileAt(level, body.x, body.y));
  return forbidden.length === 0
    ? agent
    : { ...agent, costAt: (x, y) => (forbidden.includes(tileAt(level, x, y)) ? Infinity : 1) };
}

/** Starts on a route that a search has found. It skips the step back to the middle of the body's own tile if it can. */
export function takeRoute(
  context: GoalContext,
  points: readonly Point[],
  destination: Point,
  agent = agentOf(context),
): void {
  const { body, memory } = context;
  memory.destination = { x: destination.x, y: destination.y };
  memory.path = points.length > 1 && isOpen(context, points[1], agent) ? points.slice(1) : points;
  if (points.length === 0) body.move(0, 0);
}

/** Walks toward a point for one tick, round walls. Returns false once the body is there, or as near as it can get. */
export function goTo(context: GoalContext, to: Point, speed: number, avoids?: readonly string[]): boolean {
  const { body, memory, dt } = context;
  const { destination, path } = memory;
  const agent = agentOf(context, avoids);
  const hasMoved =
    !destination || Math.floor(destination.x) !== Math.floor(to.x) || Math.floor(destination.y) !== Math.floor(to.y);
  if (hasMoved || (path.length > 0 ? !isOpen(context, path[0], agent) : body.beats(RETRY_SECONDS) > 0)) {
    const points = isOpen(context, to, agent)
      ? [{ x: to.x, y: to.y }]
      : findPath(body.level, body, to, { ...agent, limit: SEARCH_LIMIT, smooth: true }).points;
    takeRoute(context, points, to, agent);
  }
  memory.path = followPath(body, memory.path, speed, dt);
  return memory.path.length > 0;
}

/** Sets a velocity without a route. A body that is keeping to the shade still stops at the shade's edge. */
export function drift({ body, memory }: GoalContext, vx: number, vy: number): void {
  const leavesShade = tileAt(body.level, body.x + vx * SHADE_LOOKAHEAD, body.y + vy * SHADE_LOOKAHEAD) !== 'shade';
  if (memory.keepsToShade && isInShade(body) && leavesShade) body.move(0, 0);
  else body.move(vx, vy);
}

export function stopWalking({ body, memory }: Pick<GoalContext, 'body' | 'memory'>): void {
  body.move(0, 0);
  memory.destination = null;
  if (memory.path.length > 0) memory.path = [];
}

/** The `gizmos` for a creature that uses the ready-made goals. They show its route, and a line to its target. */
export function goalGizmos({
  body,
  memory: { path, lastSeen, seesTarget },
}: Pick<GoalContext, 'body' | 'memory'>): Gizmo[] {
  const here = { x: body.x, y: body.y };
  const gizmos: Gizmo[] = path.length > 0 ? [{ shape: 'line', label: 'path', points: [here, ...path] }] : [];
  if (!lastSeen) return gizmos;
  const there = { x: lastSeen.x, y: lastSeen.y };
  if (seesTarget) return [...gizmos, { shape: 'line', label: 'target', points: [here, there], lit: true }];
  return [...gizmos, { shape: 'circle', label: 'last seen', centre: there, radius: 0.5 }];
}

/**
 * Whether the body can go straight to a point. Walls block its whole width, but only the terrain under its middle
 * counts.
 */
function isOpen({ body }: GoalContext, to: Point, { costAt }: Agent): boolean {
  const { level } = body;
  return (
    isWayClear(level, body, to, { width: (body.mount ?? body).width }) &&
    (!costAt || isWayClear(level, body, to, { width: 0, costAt }))
  );
}
