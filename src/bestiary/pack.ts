// What the stalkers, the bats and their leader have in common. They tell each other where the hero is, and keep his
// last known position in `memory.quarry`. Those on foot also run and jump after him.

import { type Guard, guard, slot, tunable } from 'foekit';
import { canSee, recall, type Sighting } from 'foekit/body';
import type { Point } from 'foekit/level';
import { pointsAhead, type Trip, travel } from 'foekit/nav';
import type { Actor, Gizmo, Hit } from 'foekit/world';

export const PACK_TUNING = { sight: 14, earshot: tunable(20, { min: 0 }), patience: 6 };
export const PACK_MEMORY = { quarry: slot<Sighting | null>(null), sees: false };

/** The seconds between alerts from a pack member that has the hero in sight. */
const ALERT_SECONDS = 1;

interface PackContext {
  readonly body: Actor;
  readonly tuning: Readonly<Record<keyof typeof PACK_TUNING, number>>;
  readonly memory: { quarry: Sighting | null; sees: boolean };
  readonly time: number;
}

function watchForHero({ body, tuning, memory, time }: PackContext): void {
  const { hero } = body;
  const sees = hero.health > 0 && canSee(body, hero, { range: tuning.sight });
  if (sees && !memory.quarry) body.sound('yelp');
  if (sees && (!memory.quarry || body.beats(ALERT_SECONDS) > 0)) body.alertAllies(hero, tuning.earshot);
  memory.sees = sees;
  memory.quarry = recall(memory.quarry, sees ? hero : undefined, time, tuning.patience);
}

function onAlert({ memory, time }: PackContext, { x, y }: Point): void {
  if (!memory.sees) memory.quarry = { x, y, time };
}

/** A hit shows where the attacker is, even if the attacker is out of sight. Hits from allies are ignored. */
function onHit({ body, memory, time }: PackContext, { source }: Hit): void {
  const attacker = body.world.actor(source);
  if (attacker && attacker.team !== body.team && !memory.sees) memory.quarry = { x: attacker.x, y: attacker.y, time };
}

/** Watches for the hero, listens for alerts and notices hits. Spread this into a brain's outermost state or node. */
export const tracking = { update: watchForHero, on: { alert: { do: onAlert }, hit: { do: onHit } } } as const;

export const knowsWhereHeroIs: Guard<PackContext> = guard(
  'knows where the hero is',
  ({ memory }) => memory.quarry !== null,
);
export const sees: Guard<PackContext> = guard('sees the hero', ({ memory }) => memory.sees);

export const RUNNER_MEMORY = { trip: slot<Trip | null>(null) };

interface RunnerContext {
  readonly body: Actor;
  readonly tuning: { readonly legs: { readonly speed: number; readonly jumpSpeed: number } };
  readonly memory: { readonly quarry: Sighting | null; readonly sees: boolean; trip: Trip | null };
}

/** Holds while the body is in the air with no floor below it. A run must not end then, because that stops the body. */
export const overPit: Guard<{ readonly body: Actor }> = guard(
  'over a pit',
  ({ body }) => !body.onFloor && body.floorBelow(body) >= body.level.height,
);

/** The hooks for a node or a goal that runs and jumps to the hero, or to his last known position. */
export const chasing = {
  update({ body, tuning, memory, dt }: RunnerContext & { readonly dt: number }): void {
    const target = memory.sees ? body.hero : (memory.quarry ?? body);
    memory.trip = travel(body, memory.trip, target, tuning.legs, dt);
  },
  exit({ body, memory }: RunnerContext): void {
    memory.trip = null;
    body.move(0);
  },
} as const;

export function routeGizmos({ body, tuning, memory: { trip } }: RunnerContext): Gizmo[] {
  if (!trip) return [];
  return [
    { shape: 'line', label: 'route', points: pointsAhead(body, trip, tuning.legs), lit: trip.path === 'complete' },
  ];
}
