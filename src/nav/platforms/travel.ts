// Travelling, seen from the side.
import { inArgument } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { changed, type Traveller, type TravelOptions, type Trip } from '../trip.js';
import type { Chart } from './chart.js';
import { chartOf } from './charts.js';
import { aimOf, type Leap, type Motion, speedToward, takeOff } from './flight.js';
import { figuresOf, GRAVITIES, USUAL_TICK } from './jumper.js';
import type { Ledge } from './ledges.js';
import { checkedTarget, limitOf } from './path.js';
import { adapted, rescue } from './rescue.js';
import { findRoute, type Goal, goalOf, pointsAlong } from './route.js';

type Runner = Traveller & Motion;

export interface Plan extends Trip {
  /** Those still to land. */
  readonly leaps: readonly Leap[];
  readonly end: Point;
  /** What it was planned for: the goal's spot, and the chart. With no stamp, it is planned afresh on the floor. */
  readonly aim: Point;
  readonly stamp: string | null;
}

const ARRIVED = 1e-3;
/** Looking ahead in finer ticks than this would cost much, and tell no more. */
const FINEST_FORECAST = 1 / 240;

export function isPlan(trip: Trip): trip is Plan {
  const { leaps, end, aim } = trip as Plan;
  return Array.isArray(leaps) && Boolean(end && aim);
}

export function leapToward(
  level: Level,
  body: Traveller,
  old: Plan | undefined,
  target: Point,
  options: TravelOptions,
  dt: number,
): Plan {
  checkRunner(body, 'travel');
  const chart = chartFor(level, body, options, 'travel');
  const limit = limitOf(options, 'travel');
  checkedTarget(target, 'travel › target');
  const plan = old ?? blankPlan(target);
  if (dt === 0) return plan;
  if (!chart) {
    body.move(0);
    return changed(plan, { status: 'stranded', link: null, path: 'unreachable', stamp: null });
  }
  if (!body.onFloor || body.vy < 0) return fly(chart, body, plan, dt);
  const ledge = chart.ledges.at(body);
  if (!ledge) {
    // It stands on what is not a tile, such as a crate, and has to get off that first.
    body.move(speedToward(body, target.x, chart.figures.speed, dt));
    return changed(plan, { status: 'underway', link: 'walk', stamp: null });
  }
  const goal = goalOf(chart, target);
  return walk(chart, body, revised(chart, body, ledge, plan, goal, target, limit), goal, dt);
}

export function arcsAhead(level: Level, body: Traveller, plan: Plan | undefined, options: TravelOptions): Point[] {
  checkRunner(body, 'pointsAhead');
  const chart = chartFor(level, body, options, 'pointsAhead');
  if (!chart || plan?.status !== 'underway') return [];
  const [first, ...later] = plan.leaps;
  if (body.onFloor || !first) return pointsAlong(chart, plan.leaps, plan.end);
  return [...chart.arcOf(first, body), ...pointsAlong(chart, later, plan.end)];
}

function checkRunner(body: Traveller, place: string): asserts body is Runner {
  inArgument.number(body.vy, `${place} › body.vy`);
  inArgument.flag(body.onFloor, `${place} › body.onFloor`);
}

/** None for a body that floats. */
function chartFor(level: Level, body: Traveller, options: TravelOptions, place: string): Chart | undefined {
  const { width = body.width, height = body.height } = options;
  const figures = figuresOf(options, { width, height }, place);
  figures.gravity *= inArgument.number(body.gravityScale ?? 1, `${place} › body.gravityScale`);
  figures.dropsThrough &&= body.dropThrough !== undefined;
  return figures.gravity >= GRAVITIES.min ? chartOf(level, figures) : undefined;
}

function blankPlan({ x, y }: Point): Plan {
  return { status: 'underway', link: null, path: 'partial', leaps: [], end: { x, y }, aim: { x, y }, stamp: null };
}

/** The plan without the leap that has just landed, or a new one if it no longer fits. */
function revised(chart: Chart, body: Point, ledge: Ledge, old: Plan, goal: Goal, target: Point, limit: number): Plan {
  const { ledges, stamp } = chart;
  const plan =
    old.leaps.length > 0 && ledges.at(old.leaps[0].to) === ledge ? { ...old, leaps: old.leaps.slice(1) } : old;
  const { x, y } = goal.spot ?? goal;
  const [next] = plan.leaps;
  const isSpent = !next && Math.abs(plan.end.x - body.x) < ARRIVED;
  // A target that is jumping a pit will soon be somewhere better to aim for.
  const isPassing = goal.isOverPit && (target as Partial<Traveller>).onFloor === false && next !== undefined;
  const fits =
    plan.stamp === stamp &&
    ledges.at(next?.from ?? plan.end) === ledge &&
    (isPassing || (plan.aim.x === x && plan.aim.y === y)) &&
    !(isSpent && plan.path === 'partial' && plan.status === 'underway');
  if (fits) return plan;
  const { status, leaps, end } = findRoute(chart, ledge, body.x, goal, limit);
  return { ...plan, path: status, leaps, end, aim: { x, y }, stamp };
}

function walk(chart: Chart, body: Runner, plan: Plan, goal: Goal, dt: number): Plan {
  const { speed } = chart.figures;
  const [leap] = plan.leaps;
  const isComplete = plan.path === 'complete';
  const x = leap ? (leap.type === 'drop' ? leap.via : leap.from.x) : (isComplete ? goal : plan.end).x;
  if (Math.abs(x - body.x) < ARRIVED) {
    if (!leap) {
      body.move(0);
      return changed(plan, { status: isComplete ? 'arrived' : 'stranded', link: null });
    }
    if (leap.type === 'jump' || (leap.type === 'dropThrough' && body.dropThrough?.())) {
      const taken = adapted(chart, leap, Math.max(dt, FINEST_FORECAST));
      const start = takeOff(taken);
      body.move(speedToward(body, aimOf(taken, start), speed, dt), start.vy + 0);
      const leaps = taken === leap ? plan.leaps : [taken, ...plan.leaps.slice(1)];
      return changed(plan, { status: 'underway', link: leap.type, leaps });
    }
  }
  body.move(speedToward(body, x, speed, dt));
  return changed(plan, { status: 'underway', link: 'walk' });
}

/** Looking ahead on each tick finds every upset alike: a blow, a teleport, a new wall, or a pause in the steering. */
function fly(chart: Chart, body: Runner, plan: Plan, dt: number): Plan {
  const motion = { x: body.x, y: body.y, vy: body.vy, onFloor: false };
  const tick = Math.max(dt, FINEST_FORECAST);
  let { leaps, stamp } = plan;
  let leap: Leap | undefined = leaps[0];
  // The next tick may not be as long as this one, so one bad forecast is not enough to give a leap up.
  if (!leap || !(chart.lands(leap, motion, tick) || chart.lands(leap, motion, USUAL_TICK))) {
    const planned = leaps.filter(({ type }) => type !== 'fall');
    leap = rescue(chart, motion, [...planned.map(({ from }) => from), plan.end], tick);
    if (leap) leaps = [leap, ...planned];
    stamp = null;
  }
  // With no way down in sight it strains on, as it may yet be thrown within reach of one.
  body.move(speedToward(body, leap ? aimOf(leap, motion) : (leaps[0]?.to ?? plan.end).x, chart.figures.speed, dt));
  return changed(plan, { status: 'underway', link: leap?.type ?? 'fall', leaps, stamp });
}
