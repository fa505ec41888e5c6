// The patroller's state machine. It is apart from the kind so that it can be used without a world.

import { brainsFor, type ContextOf } from 'foekit';
import {
  type Attacking,
  groundAhead,
  halt,
  isNear,
  type Living,
  type Moving,
  type Showing,
  seesAhead,
  sideOf,
  slain,
  turnRound,
  type Watching,
  wallAhead,
} from 'foekit/body';
import type { Actor } from 'foekit/world';

/** All that the patroller asks of a body. A body needs no route, but the patroller follows one if it is there. */
export type PatrollerBody = Moving &
  Living &
  Watching &
  Attacking &
  Showing &
  Partial<Pick<Actor, 'route' | 'waypoint' | 'passWaypoint'>>;

const kit = brainsFor<PatrollerBody, { hit: unknown; blow: undefined; clipEnd: undefined }>()({
  name: 'patroller',
  tuning: {
    speed: 1.5,
    idleTime: 2,
    wallProbe: 0.7,
    groundProbe: 0.6,
    sight: 50,
    nearness: 2,
    reach: 2,
    cooldown: 0.5,
    patience: 5,
    giveUpBeyond: 10,
    hurtTime: 0.3,
  },
});
const { machine, guard, not, all, any, tuned } = kit;

type PatrollerContext = ContextOf<typeof kit>;

const sees = guard(
  'sees the hero',
  ({ body, tuning }) => body.hero.health > 0 && seesAhead(body, body.hero, tuning.sight),
);
const near = guard(
  'near the hero',
  ({ body, tuning }) => body.hero.health > 0 && isNear(body, body.hero, tuning.nearness),
);
const far = guard('far from the hero', ({ body, tuning }) => !isNear(body, body.hero, tuning.giveUpBeyond));
const lost = all(not(sees), far);
const standing = guard('standing still', ({ body }) => body.vx === 0);
const inReach = all(
  sees,
  guard('in reach', ({ body, tuning }) => Math.abs(body.hero.x - body.x) < tuning.reach),
);

function atEdge({ body, tuning, dt }: PatrollerContext): boolean {
  // The probe is where the body's front will be after this tick, so that no part of the body passes an edge.
  const ground = groundAhead(body, body.width / 2 + tuning.speed * dt, tuning.groundProbe);
  return body.onFloor && (!ground || wallAhead(body, tuning.wallProbe));
}

function walk(context: PatrollerContext): void {
  const { body, tuning } = context;
  body.move(body.onFloor && !atEdge(context) ? body.facing * tuning.speed : 0);
}

/** Returns how far the next waypoint is in front of the body, or Infinity if there is no route. */
function waypointAhead({ body }: PatrollerContext): number {
  return body.waypoint ? (body.waypoint.x - body.x) * body.facing : Infinity;
}

/** A waypoint counts as reached if this tick's step would take the body past it. */
function isAtWaypoint(context: PatrollerContext): boolean {
  return Math.abs(waypointAhead(context)) <= context.tuning.speed * context.dt;
}

/** Passes waypoints while a test holds, for at most one round of the route. */
function passWaypointsWhile(context: PatrollerContext, holds: (context: PatrollerContext) => boolean): void {
  const { body } = context;
  for (let left = 2 * (body.route?.points.length ?? 0); left > 0 && holds(context); left--) body.passWaypoint?.();
}

function isWaypointAhead(context: PatrollerContext): boolean {
  return waypointAhead(context) > 0 && !isAtWaypoint(context);
}

/** The patroller walks on through a waypoint if the next lies the same way. A route of one place is a post to stand at. */
function isAtTurnOfRoute(context: PatrollerContext): boolean {
  const { body, tuning, dt } = context;
  if (!isAtWaypoint(context)) return waypointAhead(context) < 0;
  return body.route?.points.every(({ x }) => Math.abs(x - body.x) <= tuning.speed * dt) ?? false;
}

/** A turn in the route counts as a wall. */
const mustTurn = guard('at a wall or ledge', (context) => atEdge(context) || isAtTurnOfRoute(context));

function startPacing(context: PatrollerContext): void {
  passWaypointsWhile(context, isAtWaypoint);
  if (waypointAhead(context) < 0) turnRound(context);
  pace(context);
}

function pace(context: PatrollerContext): void {
  passWaypointsWhile(context, isAtWaypoint);
  if (isWaypointAhead(context)) walk(context);
  else halt(context);
}

/** The patroller gives up the waypoints that lie beyond a wall or a ledge. */
function turnBack(context: PatrollerContext): void {
  if (atEdge(context)) passWaypointsWhile(context, isWaypointAhead);
  turnRound(context);
}

function chase(context: PatrollerContext): void {
  const { body } = context;
  const apart = body.hero.x - body.x;
  // If the hero is above or inside the patroller, it neither walks nor turns, or it would flicker from side to side.
  const isInLine = Math.abs(apart) <= body.width / 2;
  if (!isInLine) body.facing = apart < 0 ? -1 : 1;
  if (isInLine || inReach(context)) halt(context);
  else walk(context);
}

function turnIfLost(context: PatrollerContext): void {
  const { body } = context;
  if (lost(context)) body.facing = sideOf(body, body.hero);
}

/** The patroller's brain. It runs on any `PatrollerBody`, with `patrollerClips`. */
export const patrollerBrain = machine({
  initial: 'grounded',
  when: { if: slain, to: 'dead', force: true },
  on: { hit: 'hurt' },
  states: {
    grounded: {
      initial: 'idle',
      when: { if: any(sees, near), to: 'battle' },
      states: {
        idle: { clip: 'idle', enter: halt, after: { seconds: tuned.idleTime, to: 'move' } },
        move: { clip: 'walk', enter: startPacing, update: pace, when: { if: mustTurn, do: turnBack, to: 'idle' } },
      },
    },
    battle: {
      clip: 'walk',
      clipWhen: { if: standing, clip: 'idle' },
      update: chase,
      when: [
        { if: inReach, since: { left: 'attack', seconds: tuned.cooldown }, to: 'attack' },
        { if: not(sees), for: tuned.patience, to: 'idle' },
        { if: lost, to: 'idle' },
      ],
    },
    attack: {
      clip: 'attack',
      telegraph: 'blow',
      attack: 'blow',
      enter: halt,
      on: {
        blow: {
          do: ({ body }) => {
            body.strike('blow');
            body.sound('slash');
          },
        },
        clipEnd: 'battle',
      },
    },
    hurt: {
      clip: 'hurt',
      enter: halt,
      // `battle` would give up at once on a hero who is far away and out of sight, so the patroller walks his way instead.
      after: { seconds: tuned.hurtTime, do: turnIfLost, choose: [{ if: lost, to: 'move' }, { to: 'battle' }] },
    },
    dead: { clip: 'dead', final: true, enter: halt },
  },
});
