import { hypot, toFlicks } from '../core/index.js';
import type { Point } from '../level/index.js';
import { overlaps } from '../level/internal.js';
import type { LiveActor } from '../world/internal.js';
import { bodyOf, TOUCH } from './bodies.js';
import { TOP_SPEED } from './kind.js';
import { isDynamic, type PropState, shapeOf } from './state.js';
import type { PropStore } from './store.js';

/** Long enough to get over the top of an arc, or to start falling from rest. */
const SLOW_TIME = toFlicks(0.4);
const ELBOW_ROOM = 0.2;

export function impel(store: PropStore, id: number, { x, y }: Point): void {
  const prop = store.get(id);
  if (!isDynamic(prop)) return;
  const vx = prop.vx + x / prop.figures.mass;
  const vy = prop.vy + y / prop.figures.mass;
  const share = Math.min(TOP_SPEED / hypot(vx, vy), 1);
  store.edit(id, { vx: vx * share, vy: vy * share });
}

export function launch(store: PropStore, id: number, impulse: Point, thrower: LiveActor): void {
  const prop = store.get(id);
  if (!isDynamic(prop)) return;
  impel(store, id, impulse);
  store.edit(id, {
    flight: { by: thrower.id, leaving: overlaps(shapeOf(prop), bodyOf(thrower), TOUCH), victims: [], slowFor: 0 },
  });
}

export function isHarmful({ flight, figures, vx, vy }: PropState): boolean {
  return flight !== null && figures.damage > 0 && hypot(vx, vy) >= figures.hurtSpeed;
}

/** `prop` is as it was before it struck, when it still had its speed. */
export function strike(store: PropStore, prop: PropState, victim: LiveActor): void {
  const flight = store.byId.get(prop.id)?.flight;
  if (!flight || !isHarmful(prop) || flight.victims.includes(victim.id)) return;
  const by = store.world.actor(flight.by);
  if (victim.team === by?.team) return;
  store.note(prop.id, { flight: { ...flight, victims: [...flight.victims, victim.id] } });
  victim.hurt({ attack: prop.kind.name, damage: prop.figures.damage, by });
}

/** Ends a throw that has slowed down, and lets one that has left its thrower meet him again. */
export function followFlight(store: PropStore, prop: PropState, flicks: number): void {
  const { flight } = prop;
  if (!flight) return;
  const thrower = store.world.actor(flight.by);
  // Without room to spare, one that is fired point-blank would be caught between him and the wall.
  const leaving = flight.leaving && thrower !== undefined && overlaps(shapeOf(prop), bodyOf(thrower), -ELBOW_ROOM);
  const slowFor = hypot(prop.vx, prop.vy) < prop.figures.hurtSpeed ? flight.slowFor + flicks : 0;
  const changes = { flight: slowFor >= SLOW_TIME && !leaving ? null : { ...flight, leaving, slowFor } };
  if (leaving === flight.leaving) store.note(prop.id, changes);
  else store.edit(prop.id, changes);
}
