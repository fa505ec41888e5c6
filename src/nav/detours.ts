// The ways in which a top-down body gets past other bodies: a short way round them, or a step aside to let them by.

import { hypot, type Random } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { firstOverlap, footprintDepth, gapBetween, isIn, NEVER, passageNear } from '../level/internal.js';
import { type Agent, ignoringTerrain, NavGrid } from './grid.js';
import { findNearest } from './path.js';
import { type Blocker, TOUCHING_GAP } from './progress.js';

export type Size = Pick<Blocker, 'width' | 'depth'>;

/** A body that is blocked, with the level that it walks in. */
export interface Walk {
  readonly level: Level;
  readonly body: Point;
  /** Walls are avoided as if the body were a square of the agent's width. */
  readonly agent: Agent & { readonly width: number };
  /** The body's true size, which is what other bodies block. */
  readonly size: Size;
}

/** A way round passes this many tiles clear of each blocker. */
const CLEARANCE = 0.02;
/** Only this many of the nearest blockers are considered for a way round. */
const MAX_BLOCKERS = 10;
/** The distance, in tiles, between the points at which a way round may rejoin the route. */
const SAMPLE_GAP = 0.5;
/** A way round rejoins the route at least this many tiles beyond the body's own width. */
const REJOIN_AFTER = 1.5;
const MAX_SAMPLES = 16;
/** The farthest that a body walks back to make way, in tiles. */
const MAX_RETREAT = 24;
/** A blocker that reaches less than this far into a tile leaves the tile open. */
const TILE_OVERLAP = 0.1;

/** Returns the gap between a blocker and a body at a point. It is negative if they overlap. */
export function gapTo(blocker: Blocker, { x, y }: Point, { width, depth }: Size): number {
  return gapBetween(blocker, { x, y, width, depth });
}

export function isTouching(blocker: Blocker, point: Point, size: Size): boolean {
  return gapTo(blocker, point, size) <= TOUCHING_GAP;
}

/**
 * Finds the shortest way round some blockers, from corner to corner, that rejoins a route a little farther on. Returns
 * the points of that way and the rest of the route, or undefined if there is no way.
 */
export function findWayRound(
  { level, body, agent, size }: Walk,
  route: readonly Point[],
  allBlockers: readonly Blocker[],
): { readonly detour: Point[]; readonly rest: readonly Point[] } | undefined {
  const { width } = agent;
  // A body can walk out of a blocker that it already overlaps.
  const blockers = allBlockers.filter((each) => gapTo(each, body, size) > -CLEARANCE).slice(0, MAX_BLOCKERS);
  const isFree = (point: Point): boolean => blockers.every((each) => gapTo(each, point, size) >= 0);
  const samples = samplesAlong(body, route, MAX_SAMPLES);
  const last = samples.findIndex(
    ({ point }, i) => isFree(point) && (i * SAMPLE_GAP >= width + REJOIN_AFTER || i === samples.length - 1),
  );
  if (last < 0) return undefined;

  const walls = new NavGrid(level, ignoringTerrain(level, agent));
  const terrain = new NavGrid(level, { ...agent, width: 0 });
  const isOpen = (from: Point, to: Point): boolean =>
    !blockers.some((each) => crosses(from, to, each, size)) &&
    walls.isClearAlong(from, to) &&
    terrain.isClearAlong(from, to);
  const stops = [...blockers.flatMap((each) => cornersOf(each, size)), ...samples.slice(0, last).map((s) => s.point)];
  const detour = shortestWay(body, samples[last].point, stops.filter(isFree), isOpen);
  return detour && { detour, rest: route.slice(samples[last].leg) };
}

/** Returns the point at which a route first enters a door or a corridor, if it does so within about `range` tiles. */
export function findDoorAhead({ level, body, agent }: Walk, route: readonly Point[], range: number): Point | undefined {
  const points = samplesAlong(body, route, range / SAMPLE_GAP).map(({ point }) => point);
  return points.find((point) => isIn(passageNear(level, { ...point, width: agent.width }, 0, 0), point));
}

/** Returns the same agent, for which every tile under a blocker is forbidden. */
export function avoiding<A extends Agent>(agent: A, blockers: readonly Blocker[]): A {
  const isCovered = (column: number, row: number): boolean =>
    blockers.some((each) => gapTo(each, { x: column + 0.5, y: row + 0.5 }, { width: 1 }) < -TILE_OVERLAP);
  return { ...agent, costAt: (x, y) => (isCovered(x, y) ? Infinity : (agent.costAt?.(x, y) ?? 1)) };
}

/** Returns a short step in a random direction that leads back from `ahead`. It loosens bodies that are wedged together. */
export function stepBack({ level, body, agent }: Walk, ahead: Point, random: Random): Point[] {
  const [back, aside] = [random.between(0.1, 1) * agent.width, random.between(-1, 1) * agent.width];
  const walls = new NavGrid(level, ignoringTerrain(level, agent));
  const terrain = new NavGrid(level, { ...agent, width: 0 });
  const steps = [aside, -aside, 0].map((side) => ({
    x: body.x - ahead.x * back - ahead.y * side,
    y: body.y - ahead.y * back + ahead.x * side,
  }));
  return steps.filter((to) => walls.isClearAlong(body, to) && terrain.isClearAlong(body, to)).slice(0, 1);
}

/** Returns the way back to a place that is clear of the line that the body was walking along, or no points. */
export function findPlaceAside({ level, body, agent }: Walk, ahead: Point, random: Random): readonly Point[] {
  const { width } = agent;
  const inFront = { x: body.x + ahead.x * Math.ceil(width), y: body.y + ahead.y * Math.ceil(width), width };
  // Bodies that make way together each choose a different distance, so that they do not all want the same place.
  const clearance = width + random.between(0, 1.5);
  const isAside = (limit: number) => (point: Point) =>
    Math.abs((point.x - body.x) * ahead.y - (point.y - body.y) * ahead.x) >= limit;
  const options = { ...avoiding(agent, [inFront]), range: MAX_RETREAT, smooth: agent.diagonal !== false };
  for (const limit of [clearance, width]) {
    const { status, points } = findNearest(level, body, isAside(limit), options);
    if (status === 'complete') return points.slice(1);
  }
  return [];
}

/** Returns evenly spaced points along the start of a route, each with the index of the route's next point. */
function samplesAlong(start: Point, route: readonly Point[], most: number): { point: Point; leg: number }[] {
  const samples: { point: Point; leg: number }[] = [];
  for (let leg = 0; leg < route.length && samples.length < most; leg++) {
    const [from, to] = [route[leg - 1] ?? start, route[leg]];
    const count = Math.ceil(hypot(to.x - from.x, to.y - from.y) / SAMPLE_GAP);
    for (let i = 1; i <= count && samples.length < most; i++) {
      const point = { x: from.x + ((to.x - from.x) * i) / count, y: from.y + ((to.y - from.y) * i) / count };
      samples.push({ point, leg });
    }
  }
  return samples;
}

function cornersOf(blocker: Blocker, size: Size): Point[] {
  const reachX = (blocker.width + size.width) / 2 + CLEARANCE;
  const reachY = (footprintDepth(blocker) + footprintDepth(size)) / 2 + CLEARANCE;
  return [-reachX, reachX].flatMap((dx) => [-reachY, reachY].map((dy) => ({ x: blocker.x + dx, y: blocker.y + dy })));
}

/** Whether a body that goes straight from one point to another would run into a blocker. */
function crosses(from: Point, to: Point, blocker: Blocker, size: Size): boolean {
  const reachX = (blocker.width + size.width) / 2 - CLEARANCE;
  const reachY = (footprintDepth(blocker) + footprintDepth(size)) / 2 - CLEARANCE;
  return firstOverlap(to.x - blocker.x, to.y - blocker.y, to.x - from.x, to.y - from.y, reachX, reachY) !== NEVER;
}

/** Runs Dijkstra's search over a few points, any two of which are joined if the way between them is open. */
function shortestWay(
  start: Point,
  goal: Point,
  stops: readonly Point[],
  isOpen: (from: Point, to: Point) => boolean,
): Point[] | undefined {
  const waiting = [goal, ...stops].map((point) => ({ point, length: Infinity, way: [] as Point[] }));
  let current = { point: start, length: 0, way: [] as Point[] };
  while (current.point !== goal) {
    for (const next of waiting) {
      const length = current.length + hypot(next.point.x - current.point.x, next.point.y - current.point.y);
      if (length < next.length && isOpen(current.point, next.point))
        Object.assign(next, { length, way: [...current.way, next.point] });
    }
    current = waiting.reduce((best, each) => (each.length < best.length ? each : best));
    if (current.length === Infinity) return undefined;
    waiting.splice(waiting.indexOf(current), 1);
  }
  return current.way;
}
