import { type Guard, guard, readFigure } from 'foekit';
import { distanceBetween } from 'foekit/body';
import { type Point, tileAt } from 'foekit/level';
import { findNearest, findPath, type Path } from 'foekit/nav';
import type { Actor } from 'foekit/world';
import { type Accepts, type GoalContext, type GoalFigure, nearestInSight, type SharedGoal } from './context.js';
import { agentOf, goTo, isInShade, SEARCH_LIMIT, stopWalking, takeRoute } from './travel.js';

/** What the goals that walk to a spot have in common. */
interface WalkOptions {
  readonly priority: number;
  readonly speed: GoalFigure;
  /** How far it looks, in tiles. */
  readonly range?: GoalFigure;
}

/** When and where a `strollGoal` walks. */
interface StrollOptions extends WalkOptions {
  /** Average seconds between strolls. Default 6. */
  readonly every?: GoalFigure;
  /** Terrain that it neither ends on nor crosses. Default water. */
  readonly avoids?: readonly string[];
}

/** What an `avoidGoal` runs from, and how fast. */
interface AvoidOptions extends WalkOptions {
  /** Whom it runs from. */
  readonly accepts: Accepts;
  /** Its speed while the threat is within `hurryWithin` (7). The default is `speed`. */
  readonly hurrySpeed?: GoalFigure;
  readonly hurryWithin?: GoalFigure;
}

const TRIES = 10;
/** A detour may make a walk this many times its range. */
const DETOUR = 2.5;

function walking(priority: number, speed: (context: GoalContext) => number, avoids?: readonly string[]): SharedGoal {
  return {
    priority,
    holds: ['move'],
    while: guard('on its way', ({ memory }) => memory.destination !== null),
    update: (context) => {
      const { destination } = context.memory;
      if (!destination || !goTo(context, destination, speed(context), avoids)) context.finish();
    },
    exit: stopWalking,
  };
}

function setOut(context: GoalContext, path: Path | undefined): void {
  if (path?.status === 'complete') takeRoute(context, path.points, path.points[path.points.length - 1]);
  else context.finish();
}

/** Now and then, walks to a random spot within `range` (10). */
export function strollGoal({ priority, speed, range = 10, every = 6, avoids = ['water'] }: StrollOptions): SharedGoal {
  const choose = (context: GoalContext): Path | undefined => {
    const { body, random } = context;
    const reach = readFigure(range, context);
    for (let i = 0; i < TRIES; i++) {
      const [x, y] = [body.x, body.y].map((at) => Math.floor(at + random.between(-reach, reach)) + 0.5);
      if (distanceBetween(body, { x, y }) > reach || avoids.includes(tileAt(body.level, x, y))) continue;
      const path = findPath(
        body.level,
        body,
        { x, y },
        { ...agentOf(context, avoids), limit: SEARCH_LIMIT / 2, smooth: true },
      );
      if (path.status === 'complete') return path;
    }
    return undefined;
  };
  return {
    ...walking(priority, (context) => readFigure(speed, context), avoids),
    every,
    enter: (context) => setOut(context, choose(context)),
  };
}

/** Runs from a visible creature within `range` (6), if there is somewhere farther from it to go. */
export function avoidGoal({
  priority,
  accepts,
  speed,
  range = 6,
  hurrySpeed = speed,
  hurryWithin = 7,
}: AvoidOptions): SharedGoal {
  const threatTo = (context: GoalContext): Actor | undefined => nearestInSight(context, range, accepts);
  const escapeFrom = (context: GoalContext, threat: Actor | undefined): Path | undefined => {
    if (!threat) return undefined;
    const { body } = context;
    const now = distanceBetween(body, threat);
    const safe = readFigure(range, context) + 3;
    const agent = agentOf(context);
    // It does not run past what it is running from.
    const costAt = (x: number, y: number): number =>
      distanceBetween({ x: x + 0.5, y: y + 0.5 }, threat) < now - 1 ? Infinity : (agent.costAt?.(x, y) ?? 1);
    const beyond = (distance: number): Path | undefined => {
      const path = findNearest(body.level, body, (spot) => distanceBetween(spot, threat) >= distance, {
        ...agent,
        costAt,
        range: safe * DETOUR,
        smooth: true,
      });
      return path.status === 'complete' ? path : undefined;
    };
    return beyond(safe) ?? beyond(now + 1.5);
  };
  const pace = (context: GoalContext): number => {
    const threat = context.body.world.actor(context.memory.threat);
    return readFigure(
      threat && distanceBetween(context.body, threat) <= readFigure(hurryWithin, context) ? hurrySpeed : speed,
      context,
    );
  };
  return {
    ...walking(priority, pace),
    if: guard('can escape a threat', (context) => escapeFrom(context, threatTo(context)) !== undefined),
    enter: (context) => {
      const threat = threatTo(context);
      context.memory.threat = threat?.id ?? 0;
      setOut(context, escapeFrom(context, threat));
    },
  };
}

/** Walks to the nearest `shade` within `range` (10), while `needs` holds. */
export function shadeGoal({
  priority,
  speed,
  range = 10,
  needs,
}: WalkOptions & { readonly needs: Guard<GoalContext> }): SharedGoal {
  const wayToShade = (context: GoalContext): Path => {
    const { body } = context;
    const reach = readFigure(range, context);
    const isShelter = (spot: Point): boolean =>
      tileAt(body.level, spot.x, spot.y) === 'shade' && distanceBetween(body, spot) <= reach;
    return findNearest(body.level, body, isShelter, { ...agentOf(context), range: reach * DETOUR, smooth: true });
  };
  return {
    ...walking(priority, (context) => readFigure(speed, context)),
    if: guard(
      `${needs.label}, with shade near`,
      (context) => needs(context) && !isInShade(context.body) && wayToShade(context).status === 'complete',
    ),
    while: needs,
    enter: (context) => setOut(context, wayToShade(context)),
  };
}

/** While `needs` holds and it stands in `shade`, the routes of its other goals stop short of open sky. It holds nothing. */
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
