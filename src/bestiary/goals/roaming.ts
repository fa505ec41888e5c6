// The goals for when a creature is not attacking: wandering, fleeing, seeking shade and looking around.

import { cos, type Duration, type Guard, guard, readFigure, sin } from 'foekit';
import { distanceBetween } from 'foekit/body';
import { type Point, tileAt } from 'foekit/level';
import { findNearest, findPath, type Path } from 'foekit/nav';
import type { Actor } from 'foekit/world';
import {
  agentOf,
  findFloorPath,
  goTo,
  isInShade,
  SEARCH_LIMIT,
  stopWalking,
  takeRoute,
  walksOnFloors,
} from './movement.js';
import {
  type Accepts,
  checkedAccepts,
  type GoalContext,
  type GoalFigure,
  latestAttacker,
  nearestInSight,
  noticeHit,
  type SharedGoal,
} from './shared.js';

/** What the goals that walk to a spot have in common. */
interface WalkOptions {
  /** The goal's priority. A lower number wins. */
  readonly priority: number;
  /** The walking speed, in tiles a second. */
  readonly speed: GoalFigure;
  /** How far the goal looks, in tiles. Each goal has its own default. */
  readonly range?: GoalFigure;
}

/** When and where a `strollGoal` walks. */
interface StrollOptions extends WalkOptions {
  /** The average number of seconds between walks. Default 6. */
  readonly every?: GoalFigure;
  /** The terrains that a walk neither ends on nor crosses. The default is `water`. */
  readonly avoids?: readonly string[];
}

/** What an `avoidGoal` runs from, and how fast. */
interface AvoidOptions extends WalkOptions {
  /** Returns whether another creature is a threat. */
  readonly accepts: Accepts;
  /** The speed while the threat is within `hurryWithin`. The default is `speed`. */
  readonly hurrySpeed?: GoalFigure;
  /** The distance from the threat, in tiles, within which the creature hurries. Default 7. */
  readonly hurryWithin?: GoalFigure;
}

const MAX_SPOT_TRIES = 10;
/** A route may be this many times as long as the goal's range. */
const MAX_DETOUR = 2.5;
/** An escape must take a creature at least this many tiles farther from the threat. */
const MIN_ESCAPE = 1.5;
/** A creature whose edge stops within this many tiles of a waypoint has reached it. */
const WAYPOINT_RANGE = 1;

function walking(priority: number, speed: (context: GoalContext) => number, avoids?: readonly string[]): SharedGoal {
  return {
    priority,
    holds: ['move'],
    while: guard('on its way', ({ memory }) => memory.destination !== null),
    update: (context) => walkOn(context, speed, avoids),
    exit: stopWalking,
  };
}

function walkOn(context: GoalContext, speed: (context: GoalContext) => number, avoids?: readonly string[]): void {
  const { destination } = context.memory;
  if (!destination || !goTo(context, destination, speed(context), avoids)) context.finish();
}

function startWalking(context: GoalContext, path: Path | undefined): void {
  if (path?.status === 'complete') takeRoute(context, path.points, path.points[path.points.length - 1]);
  else context.finish();
}

/** Finds a walk along the floor in a side view, toward a point `across` tiles away. It may end short of the point. */
function walkAcross(context: GoalContext, across: number, speed: GoalFigure): Path {
  const { x, y } = context.body.mount ?? context.body;
  return { ...findFloorPath(context, { x: x + across, y }, readFigure(speed, context)), status: 'complete' };
}

/**
 * Walks along the body's route for one tick. It returns false if there is nowhere to go for now, because the route is
 * a single point, or because a waypoint cannot be reached. The creature then tries the next waypoint on its next walk.
 */
function followRoute(context: GoalContext, speed: number): boolean {
  const { body } = context;
  const { waypoint } = body;
  if (!waypoint) return false;
  if (goTo(context, waypoint, speed)) return true;
  const distance = walksOnFloors(context) ? Math.abs(waypoint.x - body.x) : distanceBetween(body, waypoint);
  const isThere = distance <= WAYPOINT_RANGE + body.width / 2;
  stopWalking(context);
  // A long way is walked in parts, so the end of a path need not be the end of the way.
  if (!isThere && goTo(context, waypoint, speed)) return true;
  body.passWaypoint();
  const next = body.waypoint ?? waypoint;
  if (!isThere || next === waypoint) return false;
  goTo(context, next, speed);
  return true;
}

/**
 * A goal that now and then walks to a random spot within `range` (default 10). A creature that has a `route` follows
 * that instead, until another goal interrupts it.
 */
export function strollGoal({ priority, speed, range = 10, every = 6, avoids = ['water'] }: StrollOptions): SharedGoal {
  const choose = (context: GoalContext): Path | undefined => {
    const { body, random } = context;
    const reach = readFigure(range, context);
    if (walksOnFloors(context)) {
      const path = walkAcross(context, random.between(-reach, reach), speed);
      // A stroll stays on its own floor, because the creature cannot jump back up.
      const isLevel = ({ x, y }: Point): boolean =>
        y === path.points[0].y && !avoids.includes(tileAt(body.level, x, y - 0.5));
      return path.points.length > 0 && path.points.every(isLevel) ? path : undefined;
    }
    for (let i = 0; i < MAX_SPOT_TRIES; i++) {
      const [x, y] = [body.x, body.y].map((at) => Math.floor(at + random.between(-reach, reach)) + 0.5);
      if (distanceBetween(body, { x, y }) > reach || avoids.includes(tileAt(body.level, x, y))) continue;
      const options = { ...agentOf(context, avoids), limit: SEARCH_LIMIT / 2, smooth: true };
      const path = findPath(body.level, body, { x, y }, options);
      if (path.status === 'complete') return path;
    }
    return undefined;
  };
  const speedIn = (context: GoalContext): number => readFigure(speed, context);
  const patrol = (context: GoalContext): void => {
    if (!followRoute(context, speedIn(context))) context.finish();
  };
  return {
    ...walking(priority, speedIn, avoids),
    every,
    enter: (context) => (context.body.route ? patrol(context) : startWalking(context, choose(context))),
    update: (context) => (context.body.route ? patrol(context) : walkOn(context, speedIn, avoids)),
  };
}

/** A goal that runs from a visible creature within `range` (default 6), if there is somewhere farther away to go. */
export function avoidGoal({ accepts, range = 6, ...options }: AvoidOptions): SharedGoal {
  const isThreat = checkedAccepts(accepts, 'avoidGoal');
  return fleeing({ ...options, range }, (context) => nearestInSight(context, range, isThreat));
}

/** A goal that runs `range` tiles farther from whoever last hurt the creature, whether or not they are in sight. */
export function fleeAttackerGoal({ range, ...options }: FleeOptions): SharedGoal {
  const fartherBy = (context: GoalContext): number =>
    distanceBetween(context.body, latestAttacker(context) ?? context.body) + readFigure(range, context);
  return { ...fleeing({ ...options, range: fartherBy }, latestAttacker), notice: { hit: noticeHit } };
}

type FleeOptions = Omit<AvoidOptions, 'accepts'> & { readonly range: GoalFigure };

function fleeing(
  { priority, speed, range, hurrySpeed = speed, hurryWithin = 7 }: FleeOptions,
  threatTo: (context: GoalContext) => Actor | undefined,
): SharedGoal {
  const escapeFrom = (context: GoalContext, threat: Actor | undefined): Path | undefined => {
    if (!threat) return undefined;
    const { body } = context;
    const distanceNow = distanceBetween(body, threat);
    const safeDistance = readFigure(range, context) + 3;
    if (walksOnFloors(context)) {
      const path = walkAcross(context, (body.x < threat.x ? -1 : 1) * (safeDistance - distanceNow), speed);
      return distanceBetween(path.points.at(-1) ?? body, threat) >= distanceNow + MIN_ESCAPE ? path : undefined;
    }
    const agent = agentOf(context);
    // Tiles nearer to the threat are forbidden, so that the creature does not run past it.
    const costAt = (x: number, y: number): number =>
      distanceBetween({ x: x + 0.5, y: y + 0.5 }, threat) < distanceNow - 1 ? Infinity : (agent.costAt?.(x, y) ?? 1);
    const beyond = (distance: number): Path | undefined => {
      const path = findNearest(body.level, body, (spot) => distanceBetween(spot, threat) >= distance, {
        ...agent,
        costAt,
        range: safeDistance * MAX_DETOUR,
        smooth: true,
      });
      return path.status === 'complete' ? path : undefined;
    };
    return beyond(safeDistance) ?? beyond(distanceNow + MIN_ESCAPE);
  };
  const fleeSpeed = (context: GoalContext): number => {
    const threat = context.body.world.actor(context.memory.threat);
    const isClose = threat && distanceBetween(context.body, threat) <= readFigure(hurryWithin, context);
    return readFigure(isClose ? hurrySpeed : speed, context);
  };
  return {
    ...walking(priority, fleeSpeed),
    if: guard('can escape a threat', (context) => escapeFrom(context, threatTo(context)) !== undefined),
    enter: (context) => {
      const threat = threatTo(context);
      context.memory.threat = threat?.id ?? 0;
      startWalking(context, escapeFrom(context, threat));
    },
  };
}

/** A goal that walks to the nearest `shade` within `range` (default 10), while `needs` holds. */
export function shadeGoal({
  priority,
  speed,
  range = 10,
  needs,
}: WalkOptions & { readonly needs: Guard<GoalContext> }): SharedGoal {
  const pathToShade = (context: GoalContext): Path => {
    const { body } = context;
    const reach = readFigure(range, context);
    const isShelter = (spot: Point): boolean =>
      tileAt(body.level, spot.x, spot.y) === 'shade' && distanceBetween(body, spot) <= reach;
    return findNearest(body.level, body, isShelter, { ...agentOf(context), range: reach * MAX_DETOUR, smooth: true });
  };
  return {
    ...walking(priority, (context) => readFigure(speed, context)),
    if: guard(
      `${needs.label}, with shade near`,
      (context) => needs(context) && !isInShade(context.body) && pathToShade(context).status === 'complete',
    ),
    while: needs,
    enter: (context) => startWalking(context, pathToShade(context)),
  };
}

/**
 * A goal that keeps a creature in `shade` while `needs` holds, by making the routes of its other goals stop short of
 * open sky. It holds no controls.
 */
export function keepToShadeGoal({
  priority,
  needs,
}: {
  readonly priority: number;
  readonly needs: Guard<GoalContext>;
}): SharedGoal {
  const keep =
    (keeps: boolean) =>
    ({ memory }: GoalContext): void => {
      memory.keepsToShade = keeps;
    };
  return { priority, if: needs, enter: keep(true), exit: keep(false) };
}

/** When a `lookGoal` looks, and at whom. */
interface LookOptions<C> {
  /** The goal's priority. A lower number wins. */
  readonly priority: number;
  /** The chance that the goal starts, at each rethink. Default 0.02. */
  readonly chance?: GoalFigure;
  /** How long each look lasts. */
  readonly seconds: Duration<C>;
  /**
   * Returns whether to look at a visible creature. Without this, the creature stands still and looks in a random
   * direction.
   */
  readonly accepts?: Accepts;
  /** How far away the other creature can be, in tiles. Default 8. */
  readonly range?: GoalFigure;
}

/** A goal that now and then looks at another creature, or looks around. */
export function lookGoal<C extends GoalContext = GoalContext>({
  priority,
  chance = 0.02,
  seconds,
  accepts,
  range = 8,
}: LookOptions<C>): SharedGoal<C> {
  const common: SharedGoal<C> = {
    priority,
    chance,
    at: { seconds, do: ({ finish }) => finish() },
    exit: ({ body }) => body.lookAt(),
  };
  if (!accepts) {
    const turn = ({ body, random }: GoalContext): void => {
      const angle = random.between(0, 2 * Math.PI);
      body.lookAt({ x: body.x + cos(angle), y: body.y + sin(angle) });
    };
    return { ...common, holds: ['move', 'look'], enter: turn };
  }
  const isOfInterest = checkedAccepts(accepts, 'lookGoal');
  const find = (context: GoalContext): Actor | undefined => nearestInSight(context, range, isOfInterest);
  return {
    ...common,
    holds: ['look'],
    if: guard('sees someone', (context) => find(context) !== undefined),
    update: (context) => context.body.lookAt(find(context)),
  };
}
