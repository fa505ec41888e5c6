// The public `Props` and `Prop`, through which a user's code reads and changes a world's props.
import { checkOverrides, hypot, inArgument, refuse, type Settings } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Actor, PropMode, World } from '../world/index.js';
import type { WorldState } from '../world/internal.js';
import { shatter } from './contacts.js';
import { MAX_PROP_SPEED, MODES } from './kind.js';
import { changesForMode, POSITION_LIMITS, type PropState, type PropStore } from './store.js';
import type { PropSystem } from './system.js';
import { applyImpulse, throwProp } from './throwing.js';
import { isInsideWall } from './walls.js';

/** A rigid body in a world. Its position is its centre. Once it is removed, only its `id` can be used. */
export interface Prop extends Point {
  /**
   * A number that no other prop of this world ever has. To remember a prop, keep its id. Actors are counted separately.
   */
  readonly id: number;
  /** The name of its kind. */
  readonly kind: string;
  /** The prop's angle in radians, clockwise on screen. */
  readonly angle: number;
  /** The prop's speed to the right, in tiles a second. */
  readonly vx: number;
  /** The prop's speed down the screen, in tiles a second. */
  readonly vy: number;
  /** How fast the prop turns, in radians a second. */
  readonly spin: number;
  /** The prop's mass. An impulse is divided by it. */
  readonly mass: number;
  /** Whether the prop has come to rest. A sleeping prop is not simulated until something touches it. */
  readonly asleep: boolean;
  /**
   * How the prop moves. While the pointer holds the prop this is `kinematic`, and a new mode takes effect when the prop
   * is released.
   */
  mode: PropMode;
  /**
   * Divides an impulse by the prop's mass, adds the result to its velocity, and wakes it. This moves only a `dynamic`
   * or `upright` prop.
   */
  impulse(x: number, y: number): void;
  /**
   * Gives the prop an impulse. Until the prop comes to rest, it deals its `damage` to creatures that are not on the
   * thrower's team.
   */
  throw(x: number, y: number, by: Actor): void;
  /** Sets the prop's velocity, up to 400 tiles a second. This is how to move a `kinematic` prop. */
  move(vx: number, vy: number, spin?: number): void;
  /** Moves the prop's centre at once, without colliding with anything on the way. */
  teleport(x: number, y: number, angle?: number): void;
  /** Breaks the prop into pieces. Its kind must have `breaks`. */
  shatter(): void;
  /** Removes the prop from the world at once. */
  remove(): void;
}

/** Where a new prop's centre goes. */
export interface PropPlacement extends Point {
  /** The prop's angle in radians, clockwise on screen. Default 0. */
  readonly angle?: number;
  /** Values for tunables, for this prop alone. */
  readonly set?: Settings;
}

/** A world's props. The pieces of shattered props are not among them, and appear only in the world's view. */
export interface Props {
  /** Every prop, in order of id. */
  readonly all: readonly Prop[];
  /** The prop that the pointer is holding. */
  readonly held: Prop | undefined;
  /** Adds a prop of one of the scene's kinds. A place inside a wall is an error, so ask `world.fits` first. */
  add(kind: string, placement: PropPlacement): Prop;
  /** Returns whether the prop with an id is still in the world. */
  has(id: number): boolean;
  /** Returns the prop with an id. It throws if that prop has been removed, so ask `has` first. */
  get(id: number): Prop;
  /** Returns the prop at a point, if there is one. */
  at(point: Point): Prop | undefined;
}

const VELOCITY_LIMITS = { min: -MAX_PROP_SPEED, max: MAX_PROP_SPEED };
const ANGLE_LIMITS = { min: -1e4, max: 1e4 };
const IMPULSE_LIMITS = { min: -1e12, max: 1e12 };

/** Returns the props of a world whose scene has `physics`. */
export function propsOf(world: World): Props {
  const system = (world as World & WorldState)?.physics as PropSystem | undefined;
  if (!system) refuse('argument', 'propsOf', 'this is not a world whose scene has "physics".');
  const { store, drag } = system;
  const handle = (id: number | undefined): Prop | undefined => (id === undefined ? id : new PropHandle(system, id));
  return {
    get all() {
      return store.solids.map(({ prop }) => new PropHandle(system, prop.id));
    },
    get held() {
      return handle(drag.heldId);
    },
    add(name, placement) {
      const kind = store.kindNamed(name, 'argument', 'props › add');
      const place = `${name} › add`;
      const { x, y, angle = 0, set = {} } = inArgument.record(placement, place, ['x', 'y', 'angle', 'set']);
      const overrides = checkOverrides(kind.tunablesByName, set, name);
      const prop = store.create(kind, overrides, checkedPlacement(x, y, angle, place));
      if (isInsideWall(store.world, prop))
        refuse('argument', place, `at x ${x}, y ${y} it would be inside a wall. Ask world.fits() first.`);
      return new PropHandle(system, store.add(prop));
    },
    has: (id) => store.byId.get(id)?.piece === null,
    get: (id) => new PropHandle(system, wholeProp(store, id).id),
    at: (point) => handle(drag.propsAt(checkedPlacement(point?.x, point?.y, 0, 'props › at')).at(-1)?.id),
  };
}

/** Finds a prop by its id, and refuses the pieces of shattered props. */
function wholeProp(store: PropStore, id: number): PropState {
  const prop = store.get(id);
  return prop.piece ? refuse('argument', `prop ${id}`, 'it is a piece of a shattered one, and only for show.') : prop;
}

function checkedPlacement(x: unknown, y: unknown, angle: unknown, place: string): Pick<PropState, 'x' | 'y' | 'angle'> {
  return {
    x: inArgument.number(x, `${place} › x`, POSITION_LIMITS),
    y: inArgument.number(y, `${place} › y`, POSITION_LIMITS),
    angle: inArgument.number(angle, `${place} › angle`, ANGLE_LIMITS),
  };
}

/** The public `Prop`. A handle holds only an id, so it stays valid after a rewind. */
class PropHandle implements Prop {
  readonly #system: PropSystem;

  constructor(
    system: PropSystem,
    readonly id: number,
  ) {
    this.#system = system;
  }

  get #state(): PropState {
    return wholeProp(this.#system.store, this.id);
  }

  get kind(): string {
    return this.#state.kind.name;
  }

  get x(): number {
    return this.#state.x;
  }

  get y(): number {
    return this.#state.y;
  }

  get angle(): number {
    return this.#state.angle;
  }

  get vx(): number {
    return this.#state.vx;
  }

  get vy(): number {
    return this.#state.vy;
  }

  get spin(): number {
    return this.#state.spin;
  }

  get mass(): number {
    return this.#state.stats.mass;
  }

  get asleep(): boolean {
    return this.#state.asleep;
  }

  get mode(): PropMode {
    return this.#state.mode;
  }

  set mode(mode: PropMode) {
    const { store, drag } = this.#system;
    inArgument.oneOf(mode, this.#placeOf('mode'), MODES);
    if (drag.heldId === this.id) drag.setModeOnRelease(mode);
    else if (mode !== this.mode) store.updateAndWake(this.id, changesForMode(mode));
  }

  impulse(x: number, y: number): void {
    applyImpulse(this.#system.store, this.#state.id, this.#checkedImpulse(x, y, 'impulse'));
  }

  throw(x: number, y: number, by: Actor): void {
    const { store } = this.#system;
    const impulse = this.#checkedImpulse(x, y, 'throw');
    const thrower =
      store.world.actor(by?.id) ?? inArgument.wrong(by, this.#placeOf('throw › by'), 'an actor of this world');
    throwProp(store, this.id, impulse, thrower);
  }

  move(vx: number, vy: number, spin = this.spin): void {
    for (const [name, value] of Object.entries({ vx, vy, spin }))
      inArgument.number(value, this.#placeOf(`move › ${name}`), VELOCITY_LIMITS);
    inArgument.number(hypot(vx, vy), this.#placeOf('move › speed'), { max: MAX_PROP_SPEED });
    if (this.mode === 'static') refuse('argument', this.#placeOf('move'), 'it is static. Make it "kinematic" first.');
    this.#system.store.updateAndWake(this.id, { vx, vy, spin: this.mode === 'upright' ? 0 : spin });
  }

  teleport(x: number, y: number, angle = this.angle): void {
    this.#system.store.updateAndWake(this.id, checkedPlacement(x, y, angle, this.#placeOf('teleport')));
  }

  shatter(): void {
    if (!this.#state.stats.breaks) refuse('argument', this.#placeOf('shatter'), 'its kind has no "breaks".');
    shatter(this.#system.store, this.#state);
  }

  remove(): void {
    this.#system.store.remove(this.#state.id);
  }

  /** Names a member of this prop, for an error message. */
  #placeOf(member: string): string {
    return `${this.kind} ${this.id} › ${member}`;
  }

  #checkedImpulse(x: number, y: number, method: string): Point {
    return {
      x: inArgument.number(x, this.#placeOf(`${method} › x`), IMPULSE_LIMITS),
      y: inArgument.number(y, this.#placeOf(`${method} › y`), IMPULSE_LIMITS),
    };
  }
}
