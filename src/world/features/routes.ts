// Patrol routes. An actor keeps its route and how far along it has come, and its brain does the walking.
import { inSave } from '../../core/index.js';
import type { PatrolRoute, Point } from '../../level/index.js';
import { checkedRoute } from '../definitions/routes.js';
import { type Field, numberField, type ValuesOf } from '../state/fields.js';
import type { ActorState } from '../state/state.js';

const route: Field<Required<PatrolRoute> | undefined> = {
  initial: undefined,
  omitted: null,
  save: (value) => (value ? { points: value.points.map(({ x, y }) => ({ x, y })), loop: value.loop } : null),
  load: (data, place) => (data === null ? undefined : checkedRoute(data, inSave, place)),
};

export const ROUTE_FIELDS = {
  route,
  /** How many waypoints the actor has passed in this round of its route. A round includes the way back. */
  routeStep: numberField(0, { min: 0, integer: true }),
};

declare module '../state/state.js' {
  interface ExtraFields extends ValuesOf<typeof ROUTE_FIELDS> {}
}

function stepsInRound({ points, loop }: PatrolRoute): number {
  return loop ? points.length : Math.max(2 * points.length - 2, 1);
}

export function waypointOf({ extras }: ActorState): Point | undefined {
  if (!extras?.route) return undefined;
  const { points } = extras.route;
  const steps = stepsInRound(extras.route);
  const step = extras.routeStep % steps;
  return points[step < points.length ? step : steps - step];
}

export function passWaypoint({ extras }: ActorState): void {
  if (extras?.route) extras.routeStep = (extras.routeStep + 1) % stepsInRound(extras.route);
}
