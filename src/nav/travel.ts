import { type Context, type During, type Figure, readFigure } from '../brain/index.js';
import { inArgument, inDefinition } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import { AGENT_KEYS, checkedPoint } from './ground.js';
import { PLATFORM_KEYS } from './platforms/path.js';
import { arcsAhead, isPlan, leapToward } from './platforms/travel.js';
import type { Traveller, TravelOptions, Trip } from './trip.js';
import { isWalk, walkToward } from './walk.js';

/** What `travelling` asks of a brain. */
type Journey = Pick<
  Context<Traveller, unknown, { trip: Trip | null }, never>,
  'body' | 'tuning' | 'memory' | 'dt' | 'finish' | 'fail'
>;

const TRAVEL_KEYS = [...new Set([...PLATFORM_KEYS, ...AGENT_KEYS, 'level'])];
const TICKS = { min: 0, max: 1e6 } as const;

/**
 * Sets a body's velocity for one tick toward a target: from above round walls, and from the side by running and jumping
 * to the floor under it. Returns the trip to pass in next time; begin with null. It plans when it has to, so any trip
 * can be taken up again.
 */
export function travel(body: Traveller, trip: Trip | null, target: Point, options: TravelOptions, dt: number): Trip {
  const level = checkedLevel(body, trip, options, 'travel');
  checkedPoint(target, 'travel › target');
  inArgument.number(dt, 'travel › dt', TICKS);
  // A trip that was begun in the other perspective is of no use.
  return body.perspective === 'top-down'
    ? walkToward(level, body, trip && isWalk(trip) ? trip : undefined, target, options, dt)
    : leapToward(level, body, trip && isPlan(trip) ? trip : undefined, target, options, dt);
}

/** Where a body will go on the rest of a trip, with each arc. It changes nothing, so it suits a gizmo. */
export function pointsAhead(body: Traveller, trip: Trip | null, options: TravelOptions): Point[] {
  const level = checkedLevel(body, trip, options, 'pointsAhead');
  const here = { x: body.x, y: body.y };
  if (body.perspective === 'top-down') return trip && isWalk(trip) ? [here, ...trip.points] : [here];
  return [here, ...arcsAhead(level, body, trip && isPlan(trip) ? trip : undefined, options)];
}

/**
 * For the `during` of a state, goal or node: the body travels to a target, which is asked for on every tick, and stops
 * at the end. It finishes on arrival, and fails once it is stranded or has no target. The brain's memory needs a `trip`.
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
  return {
    update: (context) => {
      const { body, memory } = context;
      const to = target(context);
      if (!to) {
        stop(context);
        return context.fail();
      }
      const now = {
        ...options,
        speed: readFigure(speed, context),
        jumpSpeed: jumpSpeed && readFigure(jumpSpeed, context),
      };
      memory.trip = travel(body, memory.trip, to, now, context.dt);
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
  if (trip !== null && !(trip && (isPlan(trip) || isWalk(trip))))
    inArgument.wrong(trip, `${place} › trip`, 'null, or what travel returned');
  const { level = body.level } = options;
  return level?.tiles ? level : inArgument.wrong(level, `${place} › level`, 'a level, on the body or in the options');
}
