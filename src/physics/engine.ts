import type {
  ColliderDesc,
  EventQueue,
  World as RapierWorld,
  RigidBody,
} from '@dimforge/rapier2d-deterministic-compat';
import type { Point } from '../level/index.js';
import type { Shape } from '../level/internal.js';
import { GRAVITY, type LiveActor, type Simulation } from '../world/internal.js';
import { bodyOf } from './bodies.js';
import { borderSlabs, platformSlabs, wallSlabs } from './ground.js';
import { type Image, type Mirror, thaw } from './image.js';
import { groupsOfActor, groupsOfProp, PLATFORM_GROUPS, WALL_GROUPS } from './layers.js';
import { rapier } from './rapier.js';
import type { Pose, PropState } from './state.js';

/** The furthest that a body looks ahead for contacts, so that it neither sinks in nor passes through: a tick at top speed. */
const LOOK_AHEAD = 7;
/** A mirror is this much smaller than its actor on each side, so that an actor who only touches a prop does not move it. */
const INSET = 0.02;
/** A mirror that is further than this from where its actor began the tick has been left behind by a teleport. */
const ASTRAY = 0.5;
const WALL_FRICTION = 10;

/** A mirror is made anew when this changes. */
function buildOf({ layer, width, height }: LiveActor): string {
  return `${layer} ${width} ${height}`;
}

/** Rapier's copy of a world. Props are known here by their ids, and actors' mirrors by theirs negated. */
export class Engine {
  private readonly events: EventQueue = new (rapier().EventQueue)(true);

  private constructor(
    private readonly space: RapierWorld,
    private readonly mirrors: Map<number, Mirror>,
    /** Of the walls and the tuning that it was built for. */
    readonly signature: string,
  ) {}

  static build({ level, isTopDown }: Simulation, signature: string): Engine {
    const { World, RigidBodyDesc, ColliderDesc } = rapier();
    const space = new World({ x: 0, y: isTopDown ? 0 : GRAVITY });
    // After a restore, a collider without a body would claim the first one.
    const ground = space.createRigidBody(RigidBodyDesc.fixed());
    const fix = (collider: ColliderDesc, { x, y }: Point, groups: number): unknown =>
      space.createCollider(collider.setTranslation(x, y).setFriction(WALL_FRICTION).setCollisionGroups(groups), ground);
    const boxOf = ({ halfWidth, halfHeight }: Shape): ColliderDesc => ColliderDesc.cuboid(halfWidth, halfHeight);
    for (const slab of [...wallSlabs(level), ...borderSlabs(level, isTopDown)]) fix(boxOf(slab), slab, WALL_GROUPS);
    for (const slab of isTopDown ? [] : platformSlabs(level)) fix(boxOf(slab), slab, PLATFORM_GROUPS);
    return new Engine(space, new Map(), signature);
  }

  static restore(image: Image): Engine | undefined {
    const space = thaw(image);
    return space && new Engine(space, new Map(image.mirrors.map((mirror) => [mirror.key, mirror])), image.signature);
  }

  /** Sound only straight after a step. */
  freeze(): Image {
    return { bytes: this.space.takeSnapshot(), mirrors: [...this.mirrors.values()], signature: this.signature };
  }

  free(): void {
    this.events.free();
    this.space.free();
  }

  /** Brings the bodies up to date, for a step of `seconds`. */
  tell(world: Simulation, props: readonly PropState[], actors: readonly LiveActor[], seconds: number): void {
    const kinds = new Map([
      ...props.map(({ id, kind }) => [id, kind.name] as const),
      ...actors.map((actor) => [-actor.id, buildOf(actor)] as const),
    ]);
    const gone = [...this.mirrors.values()].filter(({ key, kind }) => kinds.get(key) !== kind);
    if (gone.length > 0 || props.some(({ edited }) => edited)) this.renewSweeper();
    for (const { key, handle } of gone) {
      this.space.removeRigidBody(this.space.getRigidBody(handle));
      this.mirrors.delete(key);
    }
    for (const prop of props) {
      if (!this.mirrors.has(prop.id)) this.update(this.createProp(prop, world.isTopDown), prop, world);
      else if (prop.edited) this.update(this.body(prop.id), prop, world);
    }
    for (const actor of actors) this.follow(actor, seconds);
  }

  /** Sets the velocity of a kinematic prop for this step. */
  drive(id: number, vx: number, vy: number): void {
    const body = this.body(id);
    const now = body.linvel();
    if (vx !== 0 || vy !== 0 || now.x !== 0 || now.y !== 0) body.setLinvel({ x: vx, y: vy }, true);
  }

  /** Returns the pairs that pressed on each other. */
  step(seconds: number): [number, number][] {
    const { space, events } = this;
    space.timestep = seconds;
    space.step(events);
    const colliders: number[][] = [];
    events.drainContactForceEvents((event) => colliders.push([event.collider1(), event.collider2()]));
    if (colliders.length === 0) return [];
    const keys = new Map([...this.mirrors.values()].map(({ key, handle }) => [handle, key]));
    const keyOf = (collider: number): number => keys.get(space.getCollider(collider).parent()?.handle ?? -1) ?? 0;
    return colliders.map(([a, b]) => [keyOf(a), keyOf(b)]);
  }

  isAsleep(id: number): boolean {
    return this.body(id).isSleeping();
  }

  poseOf(id: number): Pose {
    const body = this.body(id);
    const [place, velocity] = [body.translation(), body.linvel()];
    // Adding 0 turns -0 into 0, as a save does.
    return {
      x: place.x + 0,
      y: place.y + 0,
      angle: body.rotation() + 0,
      vx: velocity.x + 0,
      vy: velocity.y + 0,
      spin: body.angvel() + 0,
    };
  }

  /** Rapier's CCD caches the fixed bodies. It panics on one that has gone, and no snapshot holds that cache. */
  private renewSweeper(): void {
    this.space.ccdSolver.free();
    this.space.ccdSolver = new (rapier().CCDSolver)();
  }

  private body(key: number): RigidBody {
    return this.space.getRigidBody((this.mirrors.get(key) as Mirror).handle);
  }

  private adopt(key: number, kind: string, body: RigidBody, collider: ColliderDesc): RigidBody {
    const { Min, Max } = rapier().CoefficientCombineRule;
    this.space.createCollider(collider.setFrictionCombineRule(Min).setRestitutionCombineRule(Max), body);
    this.mirrors.set(key, { key, kind, handle: body.handle });
    return body;
  }

  private createProp({ id, kind, figures, piece }: PropState, isTopDown: boolean): RigidBody {
    const { RigidBodyDesc, ColliderDesc, ActiveEvents } = rapier();
    const { width, height, radius, mass, friction, bounce, drag } = figures;
    const body = RigidBodyDesc.dynamic()
      // Look-ahead would take speed from a bounce, so that kind is swept instead. Two swept bodies can miss each other.
      .setCcdEnabled(bounce > 0 && !piece)
      .setSoftCcdPrediction(bounce > 0 ? 0 : LOOK_AHEAD)
      .setLinearDamping(isTopDown ? drag : 0)
      .setAngularDamping(isTopDown ? drag : 0);
    const collider = (radius === undefined ? ColliderDesc.cuboid(width / 2, height / 2) : ColliderDesc.ball(radius))
      .setMass(mass)
      .setFriction(friction)
      .setRestitution(bounce)
      .setActiveEvents(piece ? ActiveEvents.NONE : ActiveEvents.CONTACT_FORCE_EVENTS);
    return this.adopt(id, kind.name, this.space.createRigidBody(body), collider);
  }

  private update(body: RigidBody, prop: PropState, world: Simulation): void {
    const { Dynamic, Fixed, KinematicVelocityBased } = rapier().RigidBodyType;
    const type = { dynamic: Dynamic, upright: Dynamic, static: Fixed, kinematic: KinematicVelocityBased }[prop.mode];
    body.setBodyType(type, true);
    body.lockRotations(prop.mode === 'upright', true);
    body.setTranslation({ x: prop.x + 0, y: prop.y + 0 }, true);
    body.setRotation(prop.angle + 0, true);
    body.setLinvel({ x: prop.vx + 0, y: prop.vy + 0 }, true);
    body.setAngvel(prop.spin + 0, true);
    body.collider(0).setCollisionGroups(groupsOfProp(world, prop));
    body.wakeUp();
  }

  private follow(actor: LiveActor, seconds: number): void {
    const from = bodyOf(actor, { x: actor.fromX, y: actor.fromY });
    const to = bodyOf(actor);
    const body = this.mirrors.has(-actor.id) ? this.body(-actor.id) : this.createMirror(actor, from);
    let at: Point = body.translation();
    if (Math.abs(at.x - from.x) + Math.abs(at.y - from.y) > ASTRAY) {
      at = { x: from.x, y: from.y };
      body.setTranslation(at, true);
    }
    // What is left by rounding to 32 bits must not keep it awake.
    const speed = (gap: number): number => (Math.abs(gap) < 1e-3 ? 0 : gap / seconds);
    this.drive(-actor.id, speed(to.x - at.x), speed(to.y - at.y));
  }

  private createMirror(actor: LiveActor, { x, y, halfWidth, halfHeight }: Shape): RigidBody {
    const { RigidBodyDesc, ColliderDesc } = rapier();
    const inset = (half: number): number => Math.max(half - INSET, half / 2);
    const body = RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y).setSoftCcdPrediction(LOOK_AHEAD);
    const collider = ColliderDesc.cuboid(inset(halfWidth), inset(halfHeight))
      .setFriction(0)
      .setCollisionGroups(groupsOfActor(actor));
    return this.adopt(-actor.id, buildOf(actor), this.space.createRigidBody(body), collider);
  }
}
