import { slot } from 'foekit';
import type { Sighting } from 'foekit/body';
import { pointsAhead, type Trip, travel } from 'foekit/nav';
import type { Actor, Gizmo } from 'foekit/world';

export const RUNNER_MEMORY = { trip: slot<Trip | null>(null) };

interface Context {
  readonly body: Actor;
  readonly tuning: { readonly legs: { readonly speed: number; readonly jumpSpeed: number } };
  readonly memory: { readonly quarry: Sighting | null; readonly sees: boolean; trip: Trip | null };
}

/** The hooks of an action or a goal that runs and jumps to the hero, or to where he was last known to be. */
export const chasing = {
  update({ body, tuning, memory, dt }: Context & { readonly dt: number }): void {
    const target = memory.sees ? body.hero : (memory.quarry ?? body);
    memory.trip = travel(body, memory.trip, target, tuning.legs, dt);
  },
  exit({ body, memory }: Context): void {
    memory.trip = null;
    body.move(0);
  },
} as const;

export function routeGizmos({ body, tuning, memory: { trip } }: Context): Gizmo[] {
  if (!trip) return [];
  return [
    { shape: 'line', label: 'route', points: pointsAhead(body, trip, tuning.legs), lit: trip.path === 'complete' },
  ];
}
