import { currentValue, hypot, type Tunable } from '../core/index.js';
import type { Point } from '../level/index.js';
import { overlaps, uprightShape } from '../level/internal.js';
import { type PropMode, TICKS_PER_SECOND } from '../world/index.js';
import { launch } from './flight.js';
import { inMode, type PropState } from './state.js';
import type { PropStore } from './store.js';

/** The impulse of a throw, for each tile a second of the pointer's speed. */
export const THROW: Tunable = Object.freeze({ name: 'pointer.throw', value: 0.25, min: 0, max: 100 });
/** The pointer's speed is taken over its last few ticks, as it reports less evenly than the world steps. */
export const TRAIL_LENGTH = 6;
/** Any faster, and what is held would pass into what it should shove. */
const FOLLOW_SPEED = 40;

export interface Hold {
  readonly id: number;
  /** The mode to give back. */
  readonly mode: PropMode;
  /** From the pointer to the prop's centre. */
  readonly offset: Point;
}

/** What the pointer does to props. */
export class Grip {
  hold: Hold | null = null;
  /** Where it has been since it was pressed, the latest last. */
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

  /** Picks up, or lets go. */
  heed(pointer: Point | undefined): void {
    if (this.heldId === undefined) this.hold = null;
    if (!pointer) this.release();
    else if (this.trail.length === 0) this.pickUp(pointer);
    if (pointer || this.trail.length > 0) this.trail = pointer ? [...this.trail, pointer].slice(-TRAIL_LENGTH) : [];
  }

  /** The move toward the pointer that what is held wants to make in `seconds`. */
  pull({ x, y }: PropState, seconds: number): Point {
    const { offset } = this.hold as Hold;
    const pointer = this.trail[this.trail.length - 1];
    const [dx, dy] = [pointer.x + offset.x - x, pointer.y + offset.y - y];
    const limit = (move: number): number => Math.sign(move) * Math.min(Math.abs(move), FOLLOW_SPEED * seconds);
    // Each axis has its own limit, so that it slides along a wall at full speed however far behind that the pointer is.
    return hypot(dx, dy) < 1e-4 ? { x: 0, y: 0 } : { x: limit(dx), y: limit(dy) };
  }

  private pickUp(pointer: Point): void {
    const prop = this.propsAt(pointer).findLast(({ figures }) => figures.pickable);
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
    launch(store, hold.id, { x: (last.x - first.x) * scale, y: (last.y - first.y) * scale }, store.world.hero);
  }
}
