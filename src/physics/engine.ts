// Keeps Rapier's bodies in sync with a world's props and actors, and limits how many Rapier worlds are in memory.
import type {
  ColliderDesc,
  PhysicsHooks,
  World as RapierWorld,
  RigidBody,
  RigidBodyDesc,
} from '@dimforge/rapier2d-deterministic-compat';
import type { Point } from '../level/index.js';
import { type PlatformTrack, platformTracksOf, type Shape } from '../level/internal.js';
import { type ActorState, GRAVITY, type WorldState } from '../world/internal.js';
import { groupsOfActor, groupsOfProp, PLATFORM_GROUPS, shapeOfActor, WALL_GROUPS } from './collision.js';
import { type BodyHandle, type EngineSnapshot, restoreRapierWorld } from './engine-snapshot.js';
import { rapier } from './rapier.js';
import type { Pose, PropState } from './store.js';
import { shapeOfRectangle, slopeOutlines } from './surfaces.js';
import { borderSlabs, platformSlabs, wallSlabs } from './walls.js';

/**
 * How far a body looks ahead for contacts, so that it neither sinks into them nor passes through them. This is the
 * distance of one tick at top speed.
 */
const LOOK_AHEAD = 7;
/**
 * An actor's Rapier body is this much smaller on each side, so that an actor who only touches a prop does not move it.
 */
const INSET = 0.02;
/** If an actor's Rapier body is farther than this from where the actor began the tick, the actor has teleported. */
const MAX_LAG = 0.5;
const WALL_FRICTION = 10;
/** A one-way moving platform holds a prop whose middle is above it by at least this share of the prop's shorter half. */
const LEAST_CLEARANCE = 0.75;

/** A moving platform's key lies between two whole numbers, so that no prop or actor has it. */
function keyOfPlatform({ index }: PlatformTrack): number {
  return index + 0.5;
}

function shapeKeyOfPlatform({ definition: { width, height, solid } }: PlatformTrack): string {
  return `${width} ${height} ${solid}`;
}

/** An actor's Rapier body is made again whenever this text changes. */
function shapeKeyOf({ layer, width, height, depth }: ActorState): string {
  return depth === width ? `${layer} ${width} ${height}` : `${layer} ${width} ${height} ${depth}`;
}

/** Rapier's copy of a world. The key of a prop's body is its id, and the key of an actor's body is its id negated. */
export class PhysicsEngine {
  private readonly events = new (rapier().EventQueue)(true);
  /** Decides which props the one-way moving platforms hold in the coming step, if the level has such platforms. */
  private hooks: PhysicsHooks | undefined = undefined;

  private constructor(
    private readonly rapierWorld: RapierWorld,
    private readonly handles: Map<number, BodyHandle>,
    /** A hash of the walls and the tuning that this engine was built for. */
    readonly signature: string,
  ) {}

  static build({ level, motion: { hasGravity } }: WorldState, signature: string): PhysicsEngine {
    const { World, RigidBodyDesc, ColliderDesc } = rapier();
    const rapierWorld = new World({ x: 0, y: hasGravity ? GRAVITY : 0 });
    // The walls need their own body, because a restore makes Rapier attach any collider that has no body to the first
    // body.
    const ground = rapierWorld.createRigidBody(RigidBodyDesc.fixed());
    const addWall = (collider: ColliderDesc, { x, y }: Point, groups: number): unknown =>
      rapierWorld.createCollider(
        collider.setTranslation(x, y).setFriction(WALL_FRICTION).setCollisionGroups(groups),
        ground,
      );
    const boxOf = ({ halfWidth, halfHeight }: Shape): ColliderDesc => ColliderDesc.cuboid(halfWidth, halfHeight);
    for (const slab of [...wallSlabs(level), ...borderSlabs(level, hasGravity)])
      addWall(boxOf(slab), slab, WALL_GROUPS);
    for (const outline of slopeOutlines(level)) {
      const [origin] = outline;
      const hull = ColliderDesc.convexHull(
        new Float32Array(outline.flatMap(({ x, y }) => [x - origin.x, y - origin.y])),
      );
      if (hull) addWall(hull, origin, WALL_GROUPS);
    }
    for (const slab of hasGravity ? platformSlabs(level) : []) addWall(boxOf(slab), slab, PLATFORM_GROUPS);
    return new PhysicsEngine(rapierWorld, new Map(), signature);
  }

  static restore(snapshot: EngineSnapshot): PhysicsEngine | undefined {
    const rapierWorld = restoreRapierWorld(snapshot);
    const handles = new Map(snapshot.handles.map((each) => [each.key, each]));
    return rapierWorld && new PhysicsEngine(rapierWorld, handles, snapshot.signature);
  }

  /** Rapier's snapshots are correct only if they are taken straight after a step. */
  takeSnapshot(): EngineSnapshot {
    return { bytes: this.rapierWorld.takeSnapshot(), handles: [...this.handles.values()], signature: this.signature };
  }

  free(): void {
    this.events.free();
    this.rapierWorld.free();
  }

  /** Adds, removes and moves Rapier's bodies to match the props and actors, before a step of `seconds`. */
  updateBodies(world: WorldState, props: readonly PropState[], actors: readonly ActorState[], seconds: number): void {
    const platforms = platformTracksOf(world.level);
    const shapeKeys = new Map([
      ...platforms.map((platform) => [keyOfPlatform(platform), shapeKeyOfPlatform(platform)] as const),
      ...props.map(({ id, kind }) => [id, kind.name] as const),
      ...actors.map((actor) => [-actor.id, shapeKeyOf(actor)] as const),
    ]);
    const stale = [...this.handles.values()].filter(({ key, shapeKey }) => shapeKeys.get(key) !== shapeKey);
    if (stale.length > 0 || props.some(({ edited }) => edited)) this.resetCcdSolver();
    for (const { key, handle } of stale) {
      this.rapierWorld.removeRigidBody(this.rapierWorld.getRigidBody(handle));
      this.handles.delete(key);
    }
    for (const prop of props) {
      const isNew = !this.handles.has(prop.id);
      if (isNew) this.createPropBody(prop, world.motion.hasGravity);
      if (isNew || prop.edited) this.copyPropToBody(prop, world);
    }
    for (const actor of actors) this.followActor(actor, seconds);
    for (const platform of platforms) this.followPlatform(platform, world.level.time ?? 0, seconds);
    this.hooks = this.oneWayHooks(world, props, seconds);
  }

  /** Sets the velocity of a kinematic body for this step. A body that is at rest and stays at rest is not woken. */
  setVelocity(key: number, vx: number, vy: number): void {
    const body = this.bodyFor(key);
    const now = body.linvel();
    if (vx !== 0 || vy !== 0 || now.x !== 0 || now.y !== 0) body.setLinvel({ x: vx, y: vy }, true);
  }

  /** Steps Rapier, and returns the keys of each pair of bodies that pressed on each other. */
  step(seconds: number): [number, number][] {
    const { rapierWorld, events } = this;
    rapierWorld.timestep = seconds;
    rapierWorld.step(events, this.hooks);
    const colliders: number[][] = [];
    events.drainContactForceEvents((event) => colliders.push([event.collider1(), event.collider2()]));
    if (colliders.length === 0) return [];
    const keys = new Map([...this.handles.values()].map(({ key, handle }) => [handle, key]));
    const keyOf = (collider: number): number => keys.get(rapierWorld.getCollider(collider).parent()?.handle ?? -1) ?? 0;
    return colliders.map(([a, b]) => [keyOf(a), keyOf(b)]);
  }

  isAsleep(id: number): boolean {
    return this.bodyFor(id).isSleeping();
  }

  poseOf(id: number): Pose {
    const body = this.bodyFor(id);
    const [position, velocity] = [body.translation(), body.linvel()];
    // Adding 0 turns -0 into 0, as a save does.
    return {
      x: position.x + 0,
      y: position.y + 0,
      angle: body.rotation() + 0,
      vx: velocity.x + 0,
      vy: velocity.y + 0,
      spin: body.angvel() + 0,
    };
  }

  /**
   * Rapier's continuous collision detection keeps a cache of the fixed bodies. Rapier panics if a cached body has been
   * removed, and its snapshots leave that cache out.
   */
  private resetCcdSolver(): void {
    this.rapierWorld.ccdSolver.free();
    this.rapierWorld.ccdSolver = new (rapier().CCDSolver)();
  }

  private bodyFor(key: number): RigidBody {
    return this.rapierWorld.getRigidBody((this.handles.get(key) as BodyHandle).handle);
  }

  private addBody(key: number, shapeKey: string, description: RigidBodyDesc, collider: ColliderDesc): void {
    const { Min, Max } = rapier().CoefficientCombineRule;
    const body = this.rapierWorld.createRigidBody(description);
    this.rapierWorld.createCollider(collider.setFrictionCombineRule(Min).setRestitutionCombineRule(Max), body);
    this.handles.set(key, { key, shapeKey, handle: body.handle });
  }

  private createPropBody({ id, kind, stats, piece }: PropState, hasGravity: boolean): void {
    const { RigidBodyDesc, ColliderDesc, ActiveEvents } = rapier();
    const { width, height, radius, mass, friction, bounce, drag } = stats;
    const body = RigidBodyDesc.dynamic()
      // Looking ahead would slow a bounce, so a bouncy prop uses continuous collision detection instead. Two bodies
      // that both use it can miss each other.
      .setCcdEnabled(bounce > 0 && !piece)
      .setSoftCcdPrediction(bounce > 0 ? 0 : LOOK_AHEAD)
      .setLinearDamping(hasGravity ? 0 : drag)
      .setAngularDamping(hasGravity ? 0 : drag);
    const collider = (radius === undefined ? ColliderDesc.cuboid(width / 2, height / 2) : ColliderDesc.ball(radius))
      .setMass(mass)
      .setFriction(friction)
      .setRestitution(bounce)
      .setActiveEvents(piece ? ActiveEvents.NONE : ActiveEvents.CONTACT_FORCE_EVENTS);
    this.addBody(id, kind.name, body, collider);
  }

  private copyPropToBody(prop: PropState, world: WorldState): void {
    const body = this.bodyFor(prop.id);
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

  /** Gives an actor's Rapier body the velocity that takes it to where the actor has moved in this tick. */
  private followActor(actor: ActorState, seconds: number): void {
    const from = shapeOfActor(actor, { x: actor.fromX, y: actor.fromY });
    const to = shapeOfActor(actor);
    if (!this.handles.has(-actor.id)) this.createActorBody(actor, from);
    this.moveBetween(-actor.id, from, to, seconds);
  }

  /** Gives a platform's Rapier body the velocity with which the platform has moved in the `seconds` before `time`. */
  private followPlatform(platform: PlatformTrack, time: number, seconds: number): void {
    const key = keyOfPlatform(platform);
    const [from, to] = [time - seconds, time].map((each) => shapeOfRectangle(platform.blockAt(each)));
    if (!this.handles.has(key)) {
      const { RigidBodyDesc, ColliderDesc, ActiveHooks } = rapier();
      const collider = ColliderDesc.cuboid(from.halfWidth, from.halfHeight)
        .setFriction(WALL_FRICTION)
        .setCollisionGroups(WALL_GROUPS)
        .setActiveHooks(platform.definition.solid ? ActiveHooks.NONE : ActiveHooks.FILTER_CONTACT_PAIRS);
      const body = RigidBodyDesc.kinematicVelocityBased().setTranslation(from.x, from.y);
      this.addBody(key, shapeKeyOfPlatform(platform), body, collider);
    }
    this.moveBetween(key, from, to, seconds);
  }

  /** Rapier cannot be asked anything during a step, so the hooks read only what is known before it. */
  private oneWayHooks(
    { level, motion }: WorldState,
    props: readonly PropState[],
    seconds: number,
  ): PhysicsHooks | undefined {
    const oneWay = platformTracksOf(level).filter(({ definition }) => !definition.solid);
    if (oneWay.length === 0) return undefined;
    const handleOf = (key: number): number => (this.handles.get(key) as BodyHandle).handle;
    const before = (level.time ?? 0) - seconds;
    const tops = new Map(oneWay.map((platform) => [handleOf(keyOfPlatform(platform)), platform.blockAt(before).top]));
    const bottoms = new Map(
      props.map(({ id, y, stats }) => [handleOf(id), y + (LEAST_CLEARANCE * Math.min(stats.width, stats.height)) / 2]),
    );
    const { COMPUTE_IMPULSE } = rapier().SolverFlags;
    const holds = (platform: number, prop: number): boolean =>
      motion.hasGravity && (bottoms.get(prop) ?? Infinity) <= (tops.get(platform) ?? -Infinity);
    return {
      filterContactPair: (_a, _b, first, second) =>
        holds(first, second) || holds(second, first) ? COMPUTE_IMPULSE : null,
      filterIntersectionPair: () => true,
    };
  }

  private moveBetween(key: number, from: Point, to: Point, seconds: number): void {
    const body = this.bodyFor(key);
    let at: Point = body.translation();
    if (Math.abs(at.x - from.x) + Math.abs(at.y - from.y) > MAX_LAG) {
      at = { x: from.x, y: from.y };
      body.setTranslation(at, true);
    }
    // A tiny gap comes from Rapier's rounding to 32 bits, and must not keep the body awake.
    const speed = (gap: number): number => (Math.abs(gap) < 1e-3 ? 0 : gap / seconds);
    this.setVelocity(key, speed(to.x - at.x), speed(to.y - at.y));
  }

  private createActorBody(actor: ActorState, { x, y, halfWidth, halfHeight }: Shape): void {
    const { RigidBodyDesc, ColliderDesc } = rapier();
    const inset = (half: number): number => Math.max(half - INSET, half / 2);
    const body = RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y).setSoftCcdPrediction(LOOK_AHEAD);
    const collider = ColliderDesc.cuboid(inset(halfWidth), inset(halfHeight))
      .setFriction(0)
      .setCollisionGroups(groupsOfActor(actor));
    this.addBody(-actor.id, shapeKeyOf(actor), body, collider);
  }
}

/**
 * WebAssembly's memory is freed only by finalizers, and a busy loop never lets them run. So only this many engines are
 * kept, and the others are turned into snapshots.
 */
const MAX_LIVE_ENGINES = 128;
/** The caches that hold a running engine, with the least recently used first. */
const liveCaches = new Set<EngineCache>();

/** Holds one world's engine, its snapshot, or both. Each is made from the other only when it is needed. */
export class EngineCache {
  private engine: PhysicsEngine | undefined = undefined;
  private saved: EngineSnapshot | undefined = undefined;

  get snapshot(): EngineSnapshot | undefined {
    this.saved ??= this.engine?.takeSnapshot();
    return this.saved;
  }

  set snapshot(saved: EngineSnapshot | undefined) {
    if (!saved || saved !== this.saved) this.freeEngine();
    this.saved = saved;
  }

  /**
   * Returns the engine, which the caller must step at once. If it was made for another `signature`, `build` makes a new
   * one.
   */
  acquire(signature: string, build: () => PhysicsEngine): PhysicsEngine {
    const { saved } = this;
    if (this.engine?.signature !== signature) this.freeEngine();
    this.engine ??= (saved?.signature === signature ? PhysicsEngine.restore(saved) : undefined) ?? build();
    this.saved = undefined;
    liveCaches.delete(this);
    liveCaches.add(this);
    if (liveCaches.size > MAX_LIVE_ENGINES) liveCaches.values().next().value?.suspend();
    return this.engine;
  }

  private suspend(): void {
    this.saved = this.snapshot;
    this.freeEngine();
  }

  private freeEngine(): void {
    this.engine?.free();
    this.engine = undefined;
    liveCaches.delete(this);
  }
}
