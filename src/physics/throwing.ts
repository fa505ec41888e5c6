// Impulses, and thrown props that hurt what they hit.
import { hypot, toFlicks } from '../core/index.js';
import type { Point } from '../level/index.js';
import { overlaps } from '../level/internal.js';
import { type ActorState, hurt } from '../world/internal.js';
import { CONTACT_MARGIN, shapeOfActor } from './collision.js';
import { MAX_PROP_SPEED } from './kind.js';
import { isDynamic, type PropState, shapeOf } from './state.js';
import type { PropStore } from './store.js';

/** A throw ends once the prop has been slow for this long, which is enough to pass the top of an arc or to start falling. */
const SLOW_TIME = toFlicks(0.4);
const THROWER_CLEARANCE = 0.2;

export function applyImpulse(store: PropStore, id: number, { x, y }: Point): void {
  const prop = store.get(id);
  if (!isDynamic(prop)) return;
  const vx = prop.vx + x / prop.stats.mass;
  const vy = prop.vy + y / prop.stats.mass;
  const share = Math.min(MAX_PROP_SPEED / hypot(vx, vy), 1);
  store.edit(id, { vx: vx * share, vy: vy * share });
}

export function throwProp(store: PropStore, id: number, impulse: Point, thrower: ActorState): void {
  const prop = store.get(id);
  if (!isDynamic(prop)) return;
  applyImpulse(store, id, impulse);
  store.edit(id, {
    flight: {
      by: thrower.id,
      leaving: overlaps(shapeOf(prop), shapeOfActor(thrower), CONTACT_MARGIN),
      victims: [],
      slowFor: 0,
    },
  });
}

export function isHarmful({ flight, stats, vx, vy }: PropState): boolean {
  return flight !== null && stats.damage > 0 && hypot(vx, vy) >= stats.hurtSpeed;
}

/** `prop` is the prop as it was before the step, when it still had its speed. */
export function hitWithThrow(store: PropStore, prop: PropState, victim: ActorState): void {
  const flight = store.byId.get(prop.id)?.flight;
  if (!flight || !isHarmful(prop) || flight.victims.includes(victim.id)) return;
  const by = store.world.actor(flight.by);
  if (victim.team === by?.team) return;
  store.note(prop.id, { flight: { ...flight, victims: [...flight.victims, victim.id] } });
  hurt(victim, prop.kind.name, { damage: prop.stats.damage }, by);
}

/** Ends a throw that has slowed down, and lets a prop that is clear of its thrower collide with the thrower again. */
export function stepThrow(store: PropStore, prop: PropState, flicks: number): void {
  const { flight } = prop;
  if (!flight) return;
  const thrower = store.world.actor(flight.by);
  // Without some clearance, a prop that is thrown at a nearby wall would be caught between the thrower and that wall.
  const leaving =
    flight.leaving && thrower !== undefined && overlaps(shapeOf(prop), shapeOfActor(thrower), -THROWER_CLEARANCE);
  const slowFor = hypot(prop.vx, prop.vy) < prop.stats.hurtSpeed ? flight.slowFor + flicks : 0;
  const changes = { flight: slowFor >= SLOW_TIME && !leaving ? null : { ...flight, leaving, slowFor } };
  if (leaving === flight.leaving) store.note(prop.id, changes);
  else store.edit(prop.id, changes);
}
