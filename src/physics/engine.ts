// Keeps Rapier's bodies in step with a world's props and actors.
import type {
  ColliderDesc,
  EventQueue,
  World as RapierWorld,
  RigidBody,
} from '@dimforge/rapier2d-deterministic-compat';
import type { Point } from '../level/index.js';
import type { Shape } from '../level/internal.js';
import { type ActorState, GRAVITY, type WorldState } from '../world/internal.js';
import { groupsOfActor, groupsOfProp, PLATFORM_GROUPS, shapeOfActor, WALL_GROUPS } from './collision.js';
import { type BodyHandle, type EngineSnapshot, restoreRapierWorld } from './engine-snapshot.js';
import { rapier } from './rapier.js';
import type { Pose, PropState } from './state.js';
import { borderSlabs, platformSlabs, wallSlabs } from './walls.js';

/** How far a body looks ahead for contacts, so that it neither sinks in nor passes through. It is one tick at top speed. */
const LOOK_AHEAD = 7;
/** An actor's Rapier body is this much smaller on each side, so that an actor who only touches a prop does not move it. */
const INSET = 0.02;
/** If an actor's Rapier body is farther than this from where the actor began the tick, the actor has teleported. */
const MAX_LAG = 0.5;
const WALL_FRICTION = 10;

/** An actor's Rapier body is made again whenever this text changes. */
function shapeKeyOf({ layer, width, height }: ActorState): string {
  return `${layer} ${width} ${height}`;
}

/** Rapier's copy of a world. The key of a prop's body is its id, and the key of an actor's body is its id negated. */
export class Engine {
  private readonly events: EventQueue = new (rapier().EventQueue)(true);

  private constructor(
    private readonly rapierWorld: RapierWorld,
    private readonly mirrors: Map<number, BodyHandle>,
    /** A hash of the walls and the tuning that this engine was built for. */
    readonly signature: string,
  ) {}

  static build({ level, motion: { hasGravity } }: WorldState, signature: string): Engine {
    const { World, RigidBodyDesc, ColliderDesc } = rapier();
    const rapierWorld = new World({ x: 0, y: hasGravity ? GRAVITY : 0 });
    // The walls need a body of their own, because after a restore Rapier attaches a collider with no body to the first body.
    const ground = rapierWorld.createRigidBody(RigidBodyDesc.fixed());
    const fix = (collider: ColliderDesc, { x, y }: Point, groups: number): unknown =>
      rapierWorld.createCollider(
        collider.setTranslation(x, y).setFriction(WALL_FRICTION).setCollisionGroups(groups),
        ground,
      );
    const boxOf = ({ halfWidth, halfHeight }: Shape): ColliderDesc => ColliderDesc.cuboid(halfWidth, halfHeight);
    for (const slab of [...wallSlabs(level), ...borderSlabs(level, hasGravity)]) fix(boxOf(slab), slab, WALL_GROUPS);
    for (const slab of hasGravity ? platformSlabs(level) : []) fix(boxOf(slab), slab, PLATFORM_GROUPS);
    return new Engine(rapierWorld, new Map(), signature);
  }

  static restore(snapshot: EngineSnapshot): Engine | undefined {
    const rapierWorld = restoreRapierWorld(snapshot);
    return (
      rapierWorld &&
      new Engine(rapierWorld, new Map(snapshot.mirrors.map((mirror) => [mirror.key, mirror])), snapshot.signature)
    );
  }

  /** Rapier's snapshots are correct only if they are taken straight after a step. */
  takeSnapshot(): EngineSnapshot {
    return { bytes: this.rapierWorld.takeSnapshot(), mirrors: [...this.mirrors.values()], signature: this.signature };
  }

  free(): void {
    this.events.free();
    this.rapierWorld.free();
  }

  /** Brings the bodies up to date, for a step of `seconds`. */
  updateBodies(world: WorldState, props: readonly PropState[], actors: readonly ActorState[], seconds: number): void {
    const kinds = new Map([
      ...props.map(({ id, kind }) => [id, kind.name] as const),
      ...actors.map((actor) => [-actor.id, shapeKeyOf(actor)] as const),
    ]);
    const gone = [...this.mirrors.values()].filter(({ key, kind }) => kinds.get(key) !== kind);
    if (gone.length > 0 || props.some(({ edited }) => edited)) this.resetCcdSolver();
    for (const { key, handle } of gone) {
      this.rapierWorld.removeRigidBody(this.rapierWorld.getRigidBody(handle));
      this.mirrors.delete(key);
    }
    for (const prop of props) {
      if (!this.mirrors.has(prop.id)) this.update(this.createProp(prop, world.motion.hasGravity), prop, world);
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

  /** Returns the keys of each pair of bodies that pressed on each other. */
  step(seconds: number): [number, number][] {
    const { rapierWorld, events } = this;
    rapierWorld.timestep = seconds;
    rapierWorld.step(events);
    const colliders: number[][] = [];
    events.drainContactForceEvents((event) => colliders.push([event.collider1(), event.collider2()]));
    if (colliders.length === 0) return [];
    const keys = new Map([...this.mirrors.values()].map(({ key, handle }) => [handle, key]));
    const keyOf = (collider: number): number => keys.get(rapierWorld.getCollider(collider).parent()?.handle ?? -1) ?? 0;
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

  /** Rapier's continuous collision detection caches the fixed bodies. It panics if one has gone, and snapshots omit that cache. */
  private resetCcdSolver(): void {
    this.rapierWorld.ccdSolver.free();
    this.rapierWorld.ccdSolver = new (rapier().CCDSolver)();
  }

  private body(key: number): RigidBody {
    return this.rapierWorld.getRigidBody((this.mirrors.get(key) as BodyHandle).handle);
  }

  private register(key: number, kind: string, body: RigidBody, collider: ColliderDesc): RigidBody {
    const { Min, Max } = rapier().CoefficientCombineRule;
    this.rapierWorld.createCollider(collider.setFrictionCombineRule(Min).setRestitutionCombineRule(Max), body);
    this.mirrors.set(key, { key, kind, handle: body.handle });
    return body;
  }

  private createProp({ id, kind, stats, piece }: PropState, hasGravity: boolean): RigidBody {
    const { RigidBodyDesc, ColliderDesc, ActiveEvents } = rapier();
    const { width, height, radius, mass, friction, bounce, drag } = stats;
    const body = RigidBodyDesc.dynamic()
      // Looking ahead would slow a bounce, so a bouncy prop is swept instead. Two swept bodies can miss each other.
      .setCcdEnabled(bounce > 0 && !piece)
      .setSoftCcdPrediction(bounce > 0 ? 0 : LOOK_AHEAD)
      .setLinearDamping(hasGravity ? 0 : drag)
      .setAngularDamping(hasGravity ? 0 : drag);
    const collider = (radius === undefined ? ColliderDesc.cuboid(width / 2, height / 2) : ColliderDesc.ball(radius))
      .setMass(mass)
      .setFriction(friction)
      .setRestitution(bounce)
      .setActiveEvents(piece ? ActiveEvents.NONE : ActiveEvents.CONTACT_FORCE_EVENTS);
    return this.register(id, kind.name, this.rapierWorld.createRigidBody(body), collider);
  }

  private update(body: RigidBody, prop: PropState, world: WorldState): void {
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

  private follow(actor: ActorState, seconds: number): void {
    const from = shapeOfActor(actor, { x: actor.fromX, y: actor.fromY });
    const to = shapeOfActor(actor);
    const body = this.mirrors.has(-actor.id) ? this.body(-actor.id) : this.createActorBody(actor, from);
    let at: Point = body.translation();
    if (Math.abs(at.x - from.x) + Math.abs(at.y - from.y) > MAX_LAG) {
      at = { x: from.x, y: from.y };
      body.setTranslation(at, true);
    }
    // The error from rounding to 32 bits must not keep the body awake.
    const speed = (gap: number): number => (Math.abs(gap) < 1e-3 ? 0 : gap / seconds);
    this.drive(-actor.id, speed(to.x - at.x), speed(to.y - at.y));
  }

  private createActorBody(actor: ActorState, { x, y, halfWidth, halfHeight }: Shape): RigidBody {
    const { RigidBodyDesc, ColliderDesc } = rapier();
    const inset = (half: number): number => Math.max(half - INSET, half / 2);
    const body = RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y).setSoftCcdPrediction(LOOK_AHEAD);
    const collider = ColliderDesc.cuboid(inset(halfWidth), inset(halfHeight))
      .setFriction(0)
      .setCollisionGroups(groupsOfActor(actor));
    return this.register(-actor.id, shapeKeyOf(actor), this.rapierWorld.createRigidBody(body), collider);
  }
}

/** WebAssembly's memory is freed only by finalizers, which a busy loop never lets run. So the number of engines is limited. */
const MAX_LIVE_ENGINES = 128;
/** The caches that hold a running engine, with the least recently used first. */
const live = new Set<EngineCache>();

/** Holds one world's engine, its snapshot, or both. Each is made from the other only when it is needed. */
export class EngineCache {
  private engine: Engine | undefined = undefined;
  private saved: EngineSnapshot | undefined = undefined;

  get snapshot(): EngineSnapshot | undefined {
    this.saved ??= this.engine?.takeSnapshot();
    return this.saved;
  }

  set snapshot(saved: EngineSnapshot | undefined) {
    if (!saved || saved !== this.saved) this.drop();
    this.saved = saved;
  }

  /** Returns the engine, which the caller must step at once. If it was made for another `signature`, `build` makes a new one. */
  run(signature: string, build: () => Engine): Engine {
    const { saved } = this;
    if (this.engine?.signature !== signature) this.drop();
    this.engine ??= (saved?.signature === signature ? Engine.restore(saved) : undefined) ?? build();
    this.saved = undefined;
    live.delete(this);
    live.add(this);
    if (live.size > MAX_LIVE_ENGINES) live.values().next().value?.suspend();
    return this.engine;
  }

  private suspend(): void {
    this.saved = this.snapshot;
    this.drop();
  }

  private drop(): void {
    this.engine?.free();
    this.engine = undefined;
    live.delete(this);
  }
}
