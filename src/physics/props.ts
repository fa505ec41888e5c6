import { checkOverrides, hypot, inArgument, refuse, type Settings } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { Actor, PropMode, World } from '../world/index.js';
import type { Simulation } from '../world/internal.js';
import { impel, launch } from './flight.js';
import { MODES, TOP_SPEED } from './kind.js';
import { isBuried } from './room.js';
import { shatter } from './shatter.js';
import { inMode, PLACES, type PropState } from './state.js';
import type { PropStore } from './store.js';
import type { PropSystem } from './system.js';

/** A rigid body in a world. Its position is its centre. Once it is removed, any use but of its `id` is an error. */
export interface Prop extends Point {
  /** Never used twice in a world. Remember props by this. They are counted apart from actors. */
  readonly id: number;
  readonly kind: string;
  /** In radians, clockwise on screen. */
  readonly angle: number;
  readonly vx: number;
  readonly vy: number;
  /** In radians a second. */
  readonly spin: number;
  readonly mass: number;
  /** Whether it has come to rest. It then costs nothing, until it is touched. */
  readonly asleep: boolean;
  /** While the pointer holds it, it is `kinematic`, and a mode that is set waits for its release. */
  mode: PropMode;
  /** Changes its velocity by an impulse over its mass, and wakes it. Only a `dynamic` or `upright` one moves. */
  impulse(x: number, y: number): void;
  /** The same, and until it comes to rest it deals its `damage` to those of other teams than the thrower's. */
  throw(x: number, y: number, by: Actor): void;
  /** Sets its velocity, at up to 400 tiles a second. This is how a `kinematic` one is moved. */
  move(vx: number, vy: number, spin?: number): void;
  /** Puts its centre there, without meeting what lies between. */
  teleport(x: number, y: number, angle?: number): void;
  /** Bursts a prop whose kind `breaks`. */
  shatter(): void;
  remove(): void;
}

/** Where a new prop's centre goes. */
export interface PropPlacement extends Point {
  /** In radians, clockwise on screen. Default 0. */
  readonly angle?: number;
  /** Tunables for this one alone. */
  readonly set?: Settings;
}

/** A world's props. Pieces of shattered ones are only in its view. */
export interface Props {
  /** In order of id. */
  readonly all: readonly Prop[];
  /** What the pointer holds. */
  readonly held: Prop | undefined;
  /** Makes one of the scene's kinds. A place inside a wall is an error, so ask `world.fits` first. */
  add(kind: string, placement: PropPlacement): Prop;
  has(id: number): boolean;
  /** One that has gone is an error, so ask `has` first. */
  get(id: number): Prop;
  /** The prop under a point, if there is one. */
  at(point: Point): Prop | undefined;
}

const SPEEDS = { min: -TOP_SPEED, max: TOP_SPEED };
const ANGLES = { min: -1e4, max: 1e4 };
const IMPULSES = { min: -1e12, max: 1e12 };

/** The props of a world whose scene has `physics`. */
export function propsOf(world: World): Props {
  const system = (world as Simulation)?.physics as PropSystem | undefined;
  if (!system) refuse('argument', 'propsOf', 'this is not a world whose scene has "physics".');
  const { store, grip } = system;
  const handle = (id: number | undefined): Prop | undefined => (id === undefined ? id : new Handle(system, id));
  return {
    get all() {
      return store.solids.map(({ prop }) => new Handle(system, prop.id));
    },
    get held() {
      return handle(grip.heldId);
    },
    add(name, placement) {
      const kind = store.kindNamed(name, 'argument', 'props › add');
      const { x, y, angle = 0, set = {} } = inArgument.record(placement, `${name} › add`, ['x', 'y', 'angle', 'set']);
      const draft = store.draft(
        kind,
        checkOverrides(kind.byName, set, name),
        checkedPlace(x, y, angle, `${name} › add`),
      );
      if (isBuried(store.world, draft))
        refuse('argument', `${name} › add`, `at x ${x}, y ${y} it would be inside a wall. Ask world.fits() first.`);
      return new Handle(system, store.add(draft));
    },
    has: (id) => store.byId.get(id)?.piece === null,
    get: (id) => new Handle(system, wholeProp(store, id).id),
    at: (point) => handle(grip.propsAt(checkedPlace(point?.x, point?.y, 0, 'props › at')).at(-1)?.id),
  };
}

function wholeProp(store: PropStore, id: number): PropState {
  const prop = store.get(id);
  return prop.piece ? refuse('argument', `prop ${id}`, 'it is a piece of a shattered one, and only for show.') : prop;
}

function checkedPlace(x: unknown, y: unknown, angle: unknown, place: string): Pick<PropState, 'x' | 'y' | 'angle'> {
  return {
    x: inArgument.number(x, `${place} › x`, PLACES),
    y: inArgument.number(y, `${place} › y`, PLACES),
    angle: inArgument.number(angle, `${place} › angle`, ANGLES),
  };
}

/** It holds only an id, so it stays right through a rewind. */
class Handle implements Prop {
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
    return this.#state.figures.mass;
  }

  get asleep(): boolean {
    return this.#state.asleep;
  }

  get mode(): PropMode {
    return this.#state.mode;
  }

  set mode(mode: PropMode) {
    const { store, grip } = this.#system;
    inArgument.oneOf(mode, this.#at('mode'), MODES);
    if (grip.heldId === this.id) grip.releaseAs(mode);
    else if (mode !== this.mode) store.edit(this.id, inMode(mode));
  }

  impulse(x: number, y: number): void {
    impel(this.#system.store, this.#state.id, this.#checkedImpulse(x, y, 'impulse'));
  }

  throw(x: number, y: number, by: Actor): void {
    const { store } = this.#system;
    const impulse = this.#checkedImpulse(x, y, 'throw');
    const thrower = store.world.actor(by?.id) ?? inArgument.wrong(by, this.#at('throw › by'), 'an actor of this world');
    launch(store, this.id, impulse, thrower);
  }

  move(vx: number, vy: number, spin = this.spin): void {
    for (const [name, value] of Object.entries({ vx, vy, spin }))
      inArgument.number(value, this.#at(`move › ${name}`), SPEEDS);
    inArgument.number(hypot(vx, vy), this.#at('move › speed'), { max: TOP_SPEED });
    if (this.mode === 'static') refuse('argument', this.#at('move'), 'it is static. Make it "kinematic" first.');
    this.#system.store.edit(this.id, { vx, vy, spin: this.mode === 'upright' ? 0 : spin });
  }

  teleport(x: number, y: number, angle = this.angle): void {
    this.#system.store.edit(this.id, checkedPlace(x, y, angle, this.#at('teleport')));
  }

  shatter(): void {
    if (!this.#state.figures.breaks) refuse('argument', this.#at('shatter'), 'its kind has no "breaks".');
    shatter(this.#system.store, this.#state);
  }

  remove(): void {
    this.#system.store.remove(this.#state.id);
  }

  #at(member: string): string {
    return `${this.kind} ${this.id} › ${member}`;
  }

  #checkedImpulse(x: number, y: number, method: string): Point {
    return {
      x: inArgument.number(x, this.#at(`${method} › x`), IMPULSES),
      y: inArgument.number(y, this.#at(`${method} › y`), IMPULSES),
    };
  }
}
