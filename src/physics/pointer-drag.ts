// Picking props up with the pointer, dragging them, and throwing them.
import { currentValue, hypot, type Tunable } from '../core/index.js';
import type { Point } from '../level/index.js';
import { overlaps, uprightShape } from '../level/internal.js';
import { type PropMode, TICKS_PER_SECOND } from '../world/index.js';
import { inMode, type PropState } from './state.js';
import type { PropStore } from './store.js';
import { throwProp } from './throwing.js';

/** The impulse of a throw, for each tile a second of the pointer's speed. */
export const THROW: Tunable = Object.freeze({ name: 'pointer.throw', value: 0.25, min: 0, max: 100 });
/** The pointer's speed is measured over this many ticks, because a mouse reports less evenly than the world steps. */
export const TRAIL_LENGTH = 6;
/** The top speed of a held prop. If it moved faster, it would pass into the bodies that it should push. */
const FOLLOW_SPEED = 40;

export interface Hold {
  readonly id: number;
  /** The mode that the prop gets back when it is released. */
  readonly mode: PropMode;
  /** The vector from the pointer to the prop's centre. */
  readonly offset: Point;
}

export class PointerDrag {
  hold: Hold | null = null;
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

  releaseAs(mode: PropMode): void {
    this.hold &&= { ...this.hold, mode };
  }

  /** Picks a prop up when the pointer is pressed, and throws it when the pointer is released. */
  step(pointer: Point | undefined): void {
    if (this.heldId === undefined) this.hold = null;
    if (!pointer) this.release();
    else if (this.trail.length === 0) this.pickUp(pointer);
    if (pointer || this.trail.length > 0) this.trail = pointer ? [...this.trail, pointer].slice(-TRAIL_LENGTH) : [];
  }

  /** The move that the held prop would make toward the pointer in `seconds`, if nothing were in its way. */
  pull({ x, y }: PropState, seconds: number): Point {
    const { offset } = this.hold as Hold;
    const pointer = this.trail[this.trail.length - 1];
    const [dx, dy] = [pointer.x + offset.x - x, pointer.y + offset.y - y];
    const limit = (move: number): number => Math.sign(move) * Math.min(Math.abs(move), FOLLOW_SPEED * seconds);
    // Each axis has its own limit, so that the prop slides along a wall at full speed even if the pointer is far behind the wall.
    return hypot(dx, dy) < 1e-4 ? { x: 0, y: 0 } : { x: limit(dx), y: limit(dy) };
  }

  private pickUp(pointer: Point): void {
    const prop = this.propsAt(pointer).findLast(({ stats }) => stats.pickable);
    if (!prop) return;
    this.hold = { id: prop.id, mode: prop.mode, offset: { x: prop.x - pointer.x, y: prop.y - pointer.y } };
    this.store.edit(prop.id, inMode('kinematic'));
  }

  private release(): void {
    const { hold, trail, store } = this;
    if (!hold) return;
    this.hold = null;
    const [first, last] = [trail[0], trail[trail.length - 1]];
    const strength = currentValue(THROW, store.world.setup.overrides) as number;
    const scale = (strength * TICKS_PER_SECOND) / Math.max(trail.length - 1, 1);
    store.edit(hold.id, { vx: 0, vy: 0, ...inMode(hold.mode) });
    throwProp(store, hold.id, { x: (last.x - first.x) * scale, y: (last.y - first.y) * scale }, store.world.hero);
  }
}
