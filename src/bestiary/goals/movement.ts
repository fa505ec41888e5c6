// How the ready-made goals walk: finding a path, following it, getting past other bodies, and keeping to the shade.

import { hypot } from 'foekit';
import { distanceBetween, groundAhead, wallAhead } from 'foekit/body';
import { type Point, tileAt } from 'foekit/level';
import {
  type Agent,
  findPath,
  findPlatformPath,
  followPath,
  isWayClear,
  type Path,
  type PlatformPathOptions,
  pointsAhead,
  travel,
} from 'foekit/nav';
import type { Actor, Gizmo } from 'foekit/world';
import type { GoalContext } from './shared.js';

/**
 * The most tiles that one search expands. It is enough for any route within sight. Longer routes are walked in parts.
 */
export const SEARCH_LIMIT = 1200;
const RETRY_SECONDS = 0.5;
/** Routes are planned for a body this much wider, where the gaps allow, so that they keep clear of corners. */
const CORNER_CLEARANCE = 0.2;
const SHADE_LOOKAHEAD = 0.1;
/** How often a walking creature checks that it is really moving. */
const BLOCK_CHECK_SECONDS = 0.37;
/** A creature that moves at less than this fraction of its speed is blocked. */
const MIN_SPEED_FRACTION = 0.1;
/** The lowest speed for which a route along floors can be planned. */
const MIN_FLOOR_SPEED = 0.1;
/** How far beyond its own box, in tiles, a drifting creature feels for the floor and for walls. */
const FLOOR_PROBE = 0.1;
const WALL_PROBE = 0.001;
const SAME_SPOT = 1e-6;
/** A drifting creature checks that it is moving while another is within its own width and this many tiles. */
const BLOCKER_RANGE = 1;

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
  const { memory } = context;
  memory.destination = { x: destination.x, y: destination.y };
  memory.path = points.length > 1 && isOpen(context, points[1], agent) ? points.slice(1) : points;
  if (points.length === 0) halt(context);
}

/** Whether a body runs along floors, as opposed to being seen from above or flying. */
export function walksOnFloors({ body }: Pick<GoalContext, 'body'>): boolean {
  return (body.mount ?? body).gravity > 0;
}

/** Walks toward a point for one tick, round walls. Returns false once the body is there, or as near as it can get. */
export function goTo(context: GoalContext, to: Point, speed: number, avoids?: readonly string[]): boolean {
  const { body, memory, dt } = context;
  const agent = agentOf(context, avoids);
  if (memory.walkTrip || walksOnFloors(context) || isBlocked(context)) return travelTo(context, to, speed, agent);
  const { destination, path } = memory;
  const hasMoved =
    !destination || Math.floor(destination.x) !== Math.floor(to.x) || Math.floor(destination.y) !== Math.floor(to.y);
  if (hasMoved || (path.length > 0 ? !isOpen(context, path[0], agent) : body.beats(RETRY_SECONDS) > 0)) {
    const points = isOpen(context, to, agent)
      ? [{ x: to.x, y: to.y }]
      : findPath(body.level, body, to, { ...agent, limit: SEARCH_LIMIT, smooth: true }).points;
    // There are no points if the body has no room at the destination. A trip still takes it as near as it can get.
    if (points.length === 0) return travelTo(context, to, speed, agent);
    takeRoute(context, points, to, agent);
  }
  memory.path = followPath(body, memory.path, speed, dt);
  if (memory.path.length > 0) startBlockCheck(context);
  return memory.path.length > 0;
}

/** Walks for one tick with `travel`, which gets past other bodies, and in a side view keeps to the floor. */
function travelTo(context: GoalContext, to: Point, speed: number, { costAt }: Agent): boolean {
  const { body, memory, dt } = context;
  const trip = memory.walkTrip ?? null;
  if (memory.destination?.x !== to.x || memory.destination.y !== to.y) memory.destination = { x: to.x, y: to.y };
  if (walksOnFloors(context) && speed < MIN_FLOOR_SPEED) {
    body.move(0);
    return true;
  }
  const traveller = travellerOf(context);
  const options = walksOnFloors(context)
    ? floorWalkerOf(context, speed, traveller.gravityScale)
    : { speed, width: (body.mount ?? body).width, costAt, limit: SEARCH_LIMIT };
  const next = travel(traveller, trip, to, options, dt);
  if (next !== trip) memory.path = pointsAhead(traveller, next, options).slice(1);
  if ('walkTrip' in memory) memory.walkTrip = next;
  return next.status === 'underway';
}

/** Returns the body as `travel` should see it. A rider stands where its mount does, and a flyer moves as if from above. */
function travellerOf({ body }: GoalContext): Parameters<typeof travel>[0] {
  if (body.perspective === 'top-down' || (!body.mount && body.gravity > 0)) return body;
  const { x, y, vy, onFloor, level, gravity, gravityScale } = body.mount ?? body;
  const perspective = gravity > 0 ? 'side' : 'top-down';
  return { x, y, vy, onFloor, level, gravityScale, perspective, move: (...velocity) => body.move(...velocity) };
}

/** Returns the options for a route along floors. The ready-made goals walk and drop, but never jump. */
function floorWalkerOf({ body }: GoalContext, speed: number, gravityScale = 1): PlatformPathOptions {
  const { width, height, gravity } = body.mount ?? body;
  const unscaled = Math.max(gravity / gravityScale, 1);
  return {
    width,
    height,
    speed: Math.max(speed, MIN_FLOOR_SPEED),
    jumpSpeed: 0,
    gravity: unscaled,
    limit: SEARCH_LIMIT,
  };
}

/** Finds a route along floors, for a body that `walksOnFloors`. */
export function findFloorPath(context: GoalContext, to: Point, speed: number): Path {
  const { body } = context;
  return findPlatformPath(body.level, body.mount ?? body, to, floorWalkerOf(context, speed));
}

/** Now and then, notes where a walking body is, so that `isBlocked` can tell on the next tick whether it has moved. */
function startBlockCheck({ body, memory }: GoalContext): void {
  if ('walkCheck' in memory && !body.staggered && body.beats(BLOCK_CHECK_SECONDS) > 0)
    memory.walkCheck = { x: body.x, y: body.y };
}

function isBlocked({ body, memory, dt }: GoalContext): boolean {
  const { walkCheck } = memory;
  if (!walkCheck) return false;
  memory.walkCheck = null;
  return !body.staggered && distanceBetween(body, walkCheck) < hypot(body.vx, body.vy) * dt * MIN_SPEED_FRACTION;
}

/**
 * Sets a velocity without a route. The body stops at the edge of a floor, and at the edge of the shade if it is keeping
 * to that. Returns false if a wall or an edge is in its way, or if it has just walked into another body.
 */
export function drift(context: GoalContext, vx: number, vy: number): boolean {
  const { body, memory } = context;
  const isOnFloors = walksOnFloors(context);
  const leavesShade = tileAt(body.level, body.x + vx * SHADE_LOOKAHEAD, body.y + vy * SHADE_LOOKAHEAD) !== 'shade';
  const isStopped = isOnFloors ? !isFloorClear(body.mount ?? body, vx) : isAgainstWall(body.mount ?? body, vx, vy);
  if (isStopped || (memory.keepsToShade && isInShade(body) && leavesShade)) halt(context);
  else if (isHeldUp(context)) {
    const wasMoving = body.vx !== 0 || (!isOnFloors && body.vy !== 0);
    halt(context);
    return !wasMoving;
  } else {
    body.move(vx, isOnFloors ? body.vy : vy);
    if (body.beats(BLOCK_CHECK_SECONDS) > 0 && body.nearest(body.width + BLOCKER_RANGE)) startBlockCheck(context);
  }
  return !isStopped;
}

/** Whether another creature has stopped a drifting body. The body then stands for a moment, and tries again. */
function isHeldUp({ body, memory }: GoalContext): boolean {
  const { walkCheck } = memory;
  if (!walkCheck) return false;
  const isThere = distanceBetween(body, walkCheck) < SAME_SPOT && !body.staggered;
  if (isThere && body.beats(BLOCK_CHECK_SECONDS) === 0) return true;
  memory.walkCheck = null;
  return false;
}

/** Whether walls would stop nearly all of a move, so that the body could not even slide along them. */
function isAgainstWall(body: Actor, vx: number, vy: number): boolean {
  const { level, x, y, width } = body;
  const isClear = (dx: number, dy: number): boolean =>
    isWayClear(level, body, { x: x + Math.sign(dx) * WALL_PROBE, y: y + Math.sign(dy) * WALL_PROBE }, { width });
  if (body.perspective !== 'top-down' || isClear(vx, vy)) return false;
  return hypot(isClear(vx, 0) ? vx : 0, isClear(0, vy) ? vy : 0) < hypot(vx, vy) * MIN_SPEED_FRACTION;
}

function isFloorClear({ level, x, y, width, height }: Actor, vx: number): boolean {
  const walker = { level, x, y, width, height, facing: vx < 0 ? -1 : 1 } as const;
  return groundAhead(walker, width / 2, FLOOR_PROBE) && !wallAhead(walker, width / 2 + FLOOR_PROBE);
}

/** Stops a body's walk. A body that is falling goes on falling. */
function halt({ body }: Pick<GoalContext, 'body'>): void {
  body.move(0, walksOnFloors({ body }) ? body.vy : 0);
}

export function stopWalking({ body, memory }: Pick<GoalContext, 'body' | 'memory'>): void {
  halt({ body });
  memory.destination = null;
  if (memory.path.length > 0) memory.path = [];
  if (memory.walkTrip) memory.walkTrip = null;
  if (memory.walkCheck) memory.walkCheck = null;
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
