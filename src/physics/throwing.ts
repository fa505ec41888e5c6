// Throwing props: impulses, the damage that a thrown prop does, and picking props up and throwing them with the
// pointer.
import { currentValue, hypot, type Tunable, toFlicks } from '../core/index.js';
import type { Point } from '../level/index.js';
import { overlaps, uprightShape } from '../level/internal.js';
import { type PropMode, TICKS_PER_SECOND } from '../world/index.js';
import { type ActorState, hurt } from '../world/internal.js';
import { CONTACT_MARGIN, shapeOfActor } from './collision.js';
import { MAX_PROP_SPEED } from './kind.js';
import { changesForMode, isDynamic, type PropState, type PropStore, shapeOf } from './store.js';

/**
 * A throw ends once the prop has been slow for this long, which is enough to pass the top of an arc or to start
 * falling.
 */
const SLOW_TIME = toFlicks(0.4);
const THROWER_CLEARANCE = 0.2;

export function applyImpulse(store: PropStore, id: number, { x, y }: Point): void {
  const prop = store.get(id);
  if (!isDynamic(prop)) return;
  const vx = prop.vx + x / prop.stats.mass;
  const vy = prop.vy + y / prop.stats.mass;
  const share = Math.min(MAX_PROP_SPEED / hypot(vx, vy), 1);
  store.updateAndWake(id, { vx: vx * share, vy: vy * share });
}

export function throwProp(store: PropStore, id: number, impulse: Point, thrower: ActorState): void {
  const prop = store.get(id);
  if (!isDynamic(prop)) return;
  applyImpulse(store, id, impulse);
  const leaving = overlaps(shapeOf(prop), shapeOfActor(thrower), CONTACT_MARGIN);
  store.updateAndWake(id, { flight: { by: thrower.id, leaving, victims: [], slowFor: 0 } });
}

/** Whether a prop has been thrown, and is moving fast enough to do damage. */
export function isHarmful({ flight, stats, vx, vy }: PropState): boolean {
  return flight !== null && stats.damage > 0 && hypot(vx, vy) >= stats.hurtSpeed;
}

/**
 * Hurts a creature that a harmful prop has touched, at most once in a throw. `prop` is the prop as it was before the
 * step, when it still had its speed.
 */
export function hitWithThrow(store: PropStore, prop: PropState, victim: ActorState): void {
  const flight = store.byId.get(prop.id)?.flight;
  if (!flight || flight.victims.includes(victim.id)) return;
  const thrower = store.world.actor(flight.by);
  if (victim.team === thrower?.team) return;
  store.update(prop.id, { flight: { ...flight, victims: [...flight.victims, victim.id] } });
  hurt(victim, prop.kind.name, { damage: prop.stats.damage }, thrower, prop);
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
  if (leaving === flight.leaving) store.update(prop.id, changes);
  else store.updateAndWake(prop.id, changes);
}

/** The impulse of a throw, for each tile a second of the pointer's speed. */
export const THROW_STRENGTH: Tunable = Object.freeze({ name: 'pointer.throw', value: 0.25, min: 0, max: 100 });
/** The pointer's speed is measured over this many ticks, because a mouse reports less evenly than the world steps. */
export const TRAIL_LENGTH = 6;
/** The top speed of a held prop. If it moved faster, it would pass into the bodies that it should push. */
const MAX_DRAG_SPEED = 40;

export interface HeldProp {
  readonly id: number;
  /** The mode that the prop gets back when it is released. */
  readonly mode: PropMode;
  /** The vector from the pointer to the prop's centre. */
  readonly offset: Point;
}

/** The pointer's hold on a prop, from the press that picks the prop up to the release that throws it. */
export class PointerDrag {
  hold: HeldProp | null = null;
  /** Where the pointer has been on the last few ticks since it was pressed, with the latest last. */
  trail: readonly Point[] = [];

  constructor(private readonly store: PropStore) {}

  get heldId(): number | undefined {
    return this.hold && this.store.byId.has(this.hold.id) ? this.hold.id : undefined;
  }

  propsAt({ x, y }: Point): PropState[] {
    return this.store.solids
      .filter(({ shape }) => overlaps(uprightShape(x, y, 0, 0), shape, 0))
      .map(({ prop }) => prop);
  }

  setModeOnRelease(mode: PropMode): void {
    this.hold &&= { ...this.hold, mode };
  }

  /** Picks a prop up when the pointer is pressed, and throws it when the pointer is released. */
  step(pointer: Point | undefined): void {
    if (this.heldId === undefined) this.hold = null;
    if (!pointer) this.release();
    else if (this.trail.length === 0) this.pickUp(pointer);
    if (pointer) this.trail = [...this.trail, pointer].slice(-TRAIL_LENGTH);
    else if (this.trail.length > 0) this.trail = [];
  }

  /** The move that the held prop would make toward the pointer in `seconds`, if nothing were in its way. */
  moveTowardPointer({ x, y }: PropState, seconds: number): Point {
    const { offset } = this.hold as HeldProp;
    const pointer = this.trail[this.trail.length - 1];
    const [dx, dy] = [pointer.x + offset.x - x, pointer.y + offset.y - y];
    const limit = (move: number): number => Math.sign(move) * Math.min(Math.abs(move), MAX_DRAG_SPEED * seconds);
    // Each axis has its own limit, so that the prop slides along a wall at full speed even if the pointer is far behind
    // that wall.
    return hypot(dx, dy) < 1e-4 ? { x: 0, y: 0 } : { x: limit(dx), y: limit(dy) };
  }

  private pickUp(pointer: Point): void {
    const prop = this.propsAt(pointer).findLast(({ stats }) => stats.pickable);
    if (!prop) return;
    this.hold = { id: prop.id, mode: prop.mode, offset: { x: prop.x - pointer.x, y: prop.y - pointer.y } };
    this.store.updateAndWake(prop.id, changesForMode('kinematic'));
  }

  private release(): void {
    const { hold, trail, store } = this;
    if (!hold) return;
    this.hold = null;
    const [first, last] = [trail[0], trail[trail.length - 1]];
    const strength = currentValue(THROW_STRENGTH, store.world.setup.overrides) as number;
    const scale = (strength * TICKS_PER_SECOND) / Math.max(trail.length - 1, 1);
    store.updateAndWake(hold.id, { vx: 0, vy: 0, ...changesForMode(hold.mode) });
    throwProp(store, hold.id, { x: (last.x - first.x) * scale, y: (last.y - first.y) * scale }, store.world.hero);
  }
}
