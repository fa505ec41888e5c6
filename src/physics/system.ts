// Connects a world to its props. The world calls the methods of `PhysicsState`, and the other files do the work.
import { checkOverrides, hashOf, inArgument, merged, refuse, type SnapshotBuffer, toSeconds } from '../core/index.js';
import type { Box, Level, Point, Spawn } from '../level/index.js';
import { type ObstructedLevel, placeOfSpawn } from '../level/internal.js';
import type { PropView } from '../world/index.js';
import { type ActorState, type PhysicsState, SIDE_VIEW, type WorldState } from '../world/internal.js';
import { checkLayers, layersCollide } from './collision.js';
import { checkTriggers } from './contacts.js';
import { EngineCache, PhysicsEngine } from './engine.js';
import { loadEngineSnapshot, saveEngineSnapshot } from './engine-snapshot.js';
import type { SceneProps } from './kind.js';
import { clearDistanceOfActor } from './pushing.js';
import { loadProps, saveProps } from './saving.js';
import { stepProps } from './stepping.js';
import {
  changesForMode,
  isDynamic,
  lastResultCache,
  MAX_PROPS,
  POSITION_LIMITS,
  type PropState,
  PropStore,
  shapeOf,
} from './store.js';
import { slopeOutlines } from './surfaces.js';
import { PointerDrag } from './throwing.js';
import { hasRoom, isInsideWall, moveOutOfWall, platformSlabs, wallSlabs } from './walls.js';

/** A piece is opaque for this share of its lifetime, and then fades. */
const OPAQUE_SHARE = 0.4;

/** The props of one world, behind the interface that the world calls. */
export class PropSystem implements PhysicsState {
  readonly store: PropStore;
  readonly drag: PointerDrag;
  private readonly engineCache = new EngineCache();
  private readonly cachedSignature = lastResultCache<string>();
  private readonly cachedLevels = lastResultCache<Map<string, ObstructedLevel>>();

  constructor(
    private readonly world: WorldState,
    sceneProps: SceneProps,
  ) {
    checkLayers(world);
    for (const kind of sceneProps.kinds.values()) checkTriggers(world, kind);
    this.store = new PropStore(world, sceneProps);
    this.drag = new PointerDrag(this.store);
  }

  prepare(level: Level, spawns: readonly Spawn[]): () => void {
    if (spawns.length > MAX_PROPS)
      refuse('level', level.name, `it has ${spawns.length} props, and the limit is ${MAX_PROPS}.`);
    const props = spawns.map((spawn) => this.propForSpawn(level, spawn));
    return () => {
      this.store.clear();
      for (const prop of props) this.store.add(prop);
    };
  }

  fits(kind: string, at: Point): boolean {
    const { store } = this;
    const x = inArgument.number(at?.x, 'fits › x', POSITION_LIMITS);
    const y = inArgument.number(at.y, 'fits › y', POSITION_LIMITS);
    return hasRoom(store, shapeOf(store.create(store.kindNamed(kind, 'argument', 'fits'), {}, { x, y })));
  }

  retune(): void {
    const { store, drag } = this;
    for (const { id, kind, set, piece, stats: old } of store.list()) {
      const stats = store.statsFor(kind, set, piece);
      store.update(id, { stats });
      if (stats.mode === old.mode || piece) continue;
      if (id === drag.heldId) drag.setModeOnRelease(stats.mode);
      else store.updateAndWake(id, changesForMode(stats.mode));
    }
  }

  step(flicks: number): void {
    this.drag.step(this.world.buttons.pointer);
    this.movePropsOutOfWalls();
    if (flicks > 0 && this.store.byId.size > 0) stepProps(this.store, this.drag, this.runningEngine(), flicks);
    // A held prop can squeeze another into the floor, and a tick must not end with a prop in a wall.
    this.movePropsOutOfWalls();
  }

  private movePropsOutOfWalls(): void {
    for (const prop of this.store.list()) if (isInsideWall(this.world, prop)) moveOutOfWall(this.store, prop);
  }

  levelFor(actor: ActorState): Level {
    const { world } = this;
    const { solids } = this.store;
    const { pushes } = actor.stats;
    const levels = this.cachedLevels([solids, world.level, world.setup], () => new Map());
    const key = `${pushes} ${actor.layer}`;
    const level =
      levels.get(key) ??
      merged(world.level, {
        obstacles: solids
          .filter(({ prop }) => layersCollide(world, prop.kind.layer, actor.layer))
          .map(({ prop, shape }) => ({ shape, isPushable: pushes && isDynamic(prop) })),
      });
    levels.set(key, level);
    if (level.platforms) level.time = world.level.time;
    return level;
  }

  clearDistance(actor: ActorState, box: Box, axis: 'x' | 'y', move: number): number {
    return clearDistanceOfActor(this.store, actor, box, axis, move);
  }

  view(): PropView[] {
    return this.store.list().map((prop) => {
      const { id, kind, x, y, angle, mode, asleep, piece, stats } = prop;
      const { width, height, mass, pickable, radius, lifetime } = stats;
      const opacity = piece ? Math.min((1 - toSeconds(prop.age) / lifetime) / (1 - OPAQUE_SHARE), 1) : 1;
      const shape = radius === undefined ? 'box' : 'ball';
      const held = id === this.drag.heldId;
      return {
        id,
        kind: kind.name,
        x,
        y,
        angle,
        width,
        height,
        mass,
        mode,
        asleep,
        pickable,
        shape,
        held,
        opacity,
        piece,
      };
    });
  }

  write(buffer: SnapshotBuffer): void {
    this.store.write(buffer);
    buffer.write(this.drag.hold);
    buffer.write(this.drag.trail);
    buffer.write(this.engineCache.snapshot);
  }

  read(buffer: SnapshotBuffer): void {
    this.store.read(buffer);
    this.drag.hold = buffer.read();
    this.drag.trail = buffer.read();
    this.engineCache.snapshot = buffer.read();
  }

  save(): object {
    return saveProps(this.store, this.drag);
  }

  load(data: unknown, engine: unknown, place: string): void {
    loadProps(this.store, this.drag, data, place);
    this.engineCache.snapshot = loadEngineSnapshot(engine, data as object);
  }

  saveEngine(): object | null {
    const snapshot = this.engineCache.snapshot;
    return snapshot ? saveEngineSnapshot(snapshot, this.save()) : null;
  }

  /** If the walls, tuning, layers or perspective have changed, a new engine is built, and the props are added to it. */
  private runningEngine(): PhysicsEngine {
    const { world, store } = this;
    const { setup, level, motion } = world;
    const signature = this.cachedSignature([setup, level, motion], () => {
      const stats = [...store.sceneProps.kinds.values()].map((kind) => store.statsFor(kind, {}));
      const walls = [wallSlabs(level), platformSlabs(level), level.width, level.height];
      // Slopes are added only if there are any, so that the signatures in older saves still match.
      return hashOf([
        stats,
        world.scene.layers,
        setup.tuning.layers,
        ...walls,
        ...slopeOutlines(level),
        !motion.hasGravity,
      ]);
    });
    return this.engineCache.acquire(signature, () => PhysicsEngine.build(world, signature));
  }

  /** In a side view a prop stands on the bottom of its spawn's tile. In a top-down view it is centred on that tile. */
  private propForSpawn(level: Level, spawn: Spawn): PropState {
    const { store, world } = this;
    const place = placeOfSpawn(level, spawn);
    const { kind, set: shared } = store.sceneProps.cast[spawn.type];
    const set = { ...shared, ...checkOverrides(kind.tunablesByName, spawn.set ?? {}, place) };
    const { width, height } = store.statsFor(kind, set);
    const x = inArgument.number(spawn.x, `${place} › x`, POSITION_LIMITS);
    const y = inArgument.number(spawn.y, `${place} › y`, POSITION_LIMITS);
    const bottoms = world.motion.hasGravity ? [y] : [y - 0.5 + height / 2, y, y - 1 + height];
    const spots = bottoms.map((bottom) => SIDE_VIEW.freeSpotNear(level, { x, y: bottom }, { width, height }));
    const problem = `the ${kind.name} is ${width} wide and ${height} high, and would be inside a wall.`;
    const feet = spots.find(Boolean) ?? refuse('level', place, `${problem} Give it more room.`);
    return store.create(kind, set, { x: feet.x, y: feet.y - height / 2 });
  }
}
