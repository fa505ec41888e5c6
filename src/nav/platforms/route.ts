import { hypot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { NodeHeap } from '../heap.js';
import type { Path } from '../path.js';
import type { Chart, Exit } from './chart.js';
import type { Leap } from './flight.js';
import { clampTo, type Ledge, type Spot, spotNearest } from './ledges.js';

/** A place to go to. With a `width`, it may overhang the floor that it stands on. */
export interface Target extends Point {
  readonly width?: number;
}

/** Where a target would come down. */
export interface Goal extends Point {
  /** Missing if the body cannot stand there. */
  readonly spot: Spot | undefined;
  readonly isOverPit: boolean;
}

/** The leaps of a route, and where it ends. Between them the body walks. */
export interface Route extends Pick<Path, 'status' | 'cost' | 'expanded'> {
  readonly leaps: readonly Leap[];
  readonly end: Point;
}

/** One way to get to a spot. Until its `exit` has been proved, its cost is only the least that it could be. */
interface Visit {
  readonly spot: Spot;
  readonly cost: number;
  readonly before: Visit | undefined;
  readonly exit: Exit | undefined;
  readonly leap: Leap | undefined;
}

export function goalOf({ ledges, figures }: Chart, target: Target): Goal {
  const { x, width = 0 } = target;
  const y = ledges.floorUnder(target, width);
  const ledge = y === undefined ? undefined : ledges.at({ x, y }, (figures.width + width) / 2);
  if (ledge) return { x: clampTo(ledge, x), y: ledge.y, spot: spotNearest(ledge, x), isOverPit: false };
  return { x: Math.floor(x) + 0.5, y: y ?? Math.round(target.y) + 0, spot: undefined, isOverPit: y === undefined };
}

/** A* by time. A leap is proved only when it comes to the front of the queue, which most never do. */
export function findRoute(chart: Chart, ledge: Ledge, x: number, goal: Goal, limit: number): Route {
  const { speed } = chart.figures;
  const aim = goal.spot ?? goal;
  const queue = new NodeHeap();
  const visits: Visit[] = [];
  const costs = new Map<Spot, number>();
  const settled = new Set<Spot>();
  const offer = (spot: Spot, cost: number, before?: Visit, exit?: Exit, leap?: Leap): void => {
    if (cost >= (costs.get(spot) ?? Infinity)) return;
    if (!exit) costs.set(spot, cost);
    queue.push(visits.push({ spot, cost, before, exit, leap }) - 1, cost + Math.abs(aim.x - spot.x) / speed);
  };
  const walk = (fromX: number, index: number, before?: Visit): void => {
    const spot = (before?.spot.ledge ?? ledge).spots[index];
    if (spot) offer(spot, (before?.cost ?? 0) + Math.abs(spot.x - fromX) / speed, before);
  };
  const distanceOf = ({ spot }: Visit): number => hypot(spot.x - aim.x, spot.y - aim.y);

  const { index } = spotNearest(ledge, x);
  for (const step of [0, -1, 1]) walk(x, index + step);
  let [nearest] = visits;
  while (queue.size > 0) {
    const visit = visits[queue.pop()];
    const { spot, cost, before, exit } = visit;
    if (settled.has(spot)) continue;
    if (exit && before) {
      const proof = cost < (costs.get(spot) ?? Infinity) && chart.prove(exit);
      if (proof) offer(spot, before.cost + proof.cost, before, undefined, proof.leap);
      continue;
    }
    if (spot === goal.spot) return routeTo(visit, 'complete', settled.size);
    if (distanceOf(visit) < distanceOf(nearest)) nearest = visit;
    if (settled.size >= limit) return routeTo(nearest, 'partial', settled.size);
    settled.add(spot);
    walk(spot.x, spot.index - 1, visit);
    walk(spot.x, spot.index + 1, visit);
    for (const each of chart.exitsOf(spot)) offer(each.to, cost + each.least, visit, each);
  }
  return routeTo(nearest, 'unreachable', settled.size);
}

function routeTo(last: Visit, status: Route['status'], expanded: number): Route {
  const leaps: Leap[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.before) if (visit.leap) leaps.push(visit.leap);
  return { status, leaps: leaps.reverse(), end: { x: last.spot.x, y: last.spot.y }, cost: last.cost, expanded };
}

/** The points along some leaps and on to an end. */
export function pointsAlong(chart: Chart, leaps: readonly Leap[], end: Point): Point[] {
  return [...leaps.flatMap((leap) => [leap.from, ...chart.arcOf(leap)]), end];
}
