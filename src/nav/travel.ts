// Moves a body toward a target tick by tick, in either perspective.

import { type Context, type During, type Figure, readFigure } from '../brain/index.js';
import { immediateResult, inArgument, inDefinition } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { AGENT_KEYS, checkedPoint } from './grid.js';
import { PLATFORM_KEYS } from './platforms/path.js';
import { isPlatformTrip } from './platforms/platform-trip.js';
import { sideViewPointsAhead, travelSideView } from './platforms/travel.js';
import { isTopDownTrip, travelTopDown } from './top-down-travel.js';
import type { Traveller, TravelOptions, Trip } from './trip.js';

/** What `travelling` asks of a brain. */
type Journey = Pick<
  Context<Traveller, unknown, { trip: Trip | null }, never>,
  'body' | 'tuning' | 'memory' | 'dt' | 'finish' | 'fail'
>;

const TRAVEL_KEYS = [...new Set([...PLATFORM_KEYS, ...AGENT_KEYS, 'level'])];
const DT_RANGE = { min: 0, max: 1e6 } as const;

/**
 * Sets a body's velocity for one tick toward a target. In a top-down view the body goes round walls. In a side view it
 * runs and jumps to the floor under the target. Pass null as the first trip, and then the trip that the last call
 * returned. The route is planned again whenever needed, so an old trip can always be resumed.
 */
export function travel(body: Traveller, trip: Trip | null, target: Point, options: TravelOptions, dt: number): Trip {
  const level = checkedLevel(body, trip, options, 'travel');
  checkedPoint(target, 'travel › target');
  inArgument.number(dt, 'travel › dt', DT_RANGE);
  // A trip that was begun in the other perspective is dropped.
  return body.perspective === 'top-down'
    ? travelTopDown(level, body, trip && isTopDownTrip(trip) ? trip : undefined, target, options, dt)
    : travelSideView(level, body, trip && isPlatformTrip(trip) ? trip : undefined, target, options, dt);
}

/**
 * Returns the points on the rest of a trip, including the arc of each jump. It changes nothing, so it suits a gizmo.
 */
export function pointsAhead(body: Traveller, trip: Trip | null, options: TravelOptions): Point[] {
  const level = checkedLevel(body, trip, options, 'pointsAhead');
  const here = { x: body.x, y: body.y };
  if (body.perspective === 'top-down')
    return trip && isTopDownTrip(trip) ? [here, ...(trip.detour ?? []), ...trip.points] : [here];
  return [here, ...sideViewPointsAhead(level, body, trip && isPlatformTrip(trip) ? trip : undefined, options)];
}

/**
 * For the `during` of a state, goal or node: the body travels to a target, and is stopped on exit. `target` is called
 * on every tick. The state finishes on arrival, and fails if the body is stranded or there is no target. The brain's
 * memory needs a `trip`.
 */
export function travelling<C extends Journey>(
  target: (context: C) => Point | null | undefined,
  options: Omit<TravelOptions, 'speed' | 'jumpSpeed'> & { readonly speed: Figure<C>; readonly jumpSpeed?: Figure<C> },
): During<C> {
  inDefinition.function(target, 'travelling › target');
  inDefinition.record(options, 'travelling', TRAVEL_KEYS);
  const { speed, jumpSpeed } = options;
  if (typeof speed !== 'function' && !(speed && typeof speed === 'object'))
    inDefinition.number(speed, 'travelling › speed', { min: 0 });
  for (const [key, value] of Object.entries({ speed, jumpSpeed }))
    if (typeof value === 'function') inDefinition.function(value, `travelling › ${key}`);
  return {
    update: (context) => {
      const { body, memory } = context;
      const to = immediateResult(target(context), 'travelling › target');
      if (!to) {
        stop(context);
        return context.fail();
      }
      const currentOptions = {
        ...options,
        speed: readFigure(speed, context),
        jumpSpeed: jumpSpeed && readFigure(jumpSpeed, context),
      };
      memory.trip = travel(body, memory.trip, to, currentOptions, context.dt);
      if (memory.trip.status === 'arrived') context.finish();
      else if (memory.trip.status === 'stranded') context.fail();
    },
    exit: stop,
  };
}

function stop({ body, memory }: Journey): void {
  memory.trip = null;
  if (body.perspective === 'top-down') body.move(0, 0);
  else body.move(0);
}

function checkedLevel(body: Traveller, trip: Trip | null, options: TravelOptions, place: string): Level {
  checkedPoint(body, `${place} › body`);
  inArgument.record(options, place, TRAVEL_KEYS);
  if (trip !== null && !(trip && (isPlatformTrip(trip) || isTopDownTrip(trip))))
    inArgument.wrong(trip, `${place} › trip`, 'null, or what travel returned');
  const { level = body.level } = options;
  return level?.tiles ? level : inArgument.wrong(level, `${place} › level`, 'a level, on the body or in the options');
}
