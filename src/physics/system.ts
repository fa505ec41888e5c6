import { checkOverrides, hashOf, inArgument, merged, refuse, type SnapshotBuffer, toSeconds } from '../core/index.js';
import type { Box, Level, Point, Spawn } from '../level/index.js';
import { type ObstructedLevel, placeOfSpawn } from '../level/internal.js';
import type { PropView } from '../world/index.js';
import { type Attachment, freeSpotNear, type LiveActor, type Simulation } from '../world/internal.js';
import { Engine } from './engine.js';
import { Grip } from './grip.js';
import { platformSlabs, wallSlabs } from './ground.js';
import { loadImage, saveImage } from './image.js';
import { checkLayers, layersMeet } from './layers.js';
import type { Catalogue } from './plugin.js';
import { remembering } from './remembering.js';
import { digOut, hasRoom, isBuried } from './room.js';
import { loadProps, saveProps } from './saving.js';
import { runOfActor } from './shoving.js';
import { EngineSlot } from './slot.js';
import { inMode, isDynamic, MOST_PROPS, PLACES, type PropState, shapeOf } from './state.js';
import { stepProps } from './stepping.js';
import { PropStore } from './store.js';
import { checkTriggers } from './touches.js';

/** A piece keeps its colour for this share of its life, and then fades. */
const UNFADED = 0.4;

/** The props of one world, as the world sees them. */
export class PropSystem implements Attachment {
  readonly store: PropStore;
  readonly grip: Grip;
  private readonly slot = new EngineSlot();
  private readonly signature = remembering<string>();
  private readonly levels = remembering<Map<string, ObstructedLevel>>();

  constructor(
    private readonly world: Simulation,
    catalogue: Catalogue,
  ) {
    checkLayers(world);
    for (const kind of catalogue.kinds.values()) checkTriggers(world, kind);
    this.store = new PropStore(world, catalogue);
    this.grip = new Grip(this.store);
  }

  prepare(level: Level, spawns: readonly Spawn[]): () => void {
    if (spawns.length > MOST_PROPS)
      refuse('level', level.name, `it has ${spawns.length} props, and the limit is ${MOST_PROPS}.`);
    const drafts = spawns.map((spawn) => this.draftFor(level, spawn));
    return () => {
      this.store.clear();
      for (const draft of drafts) this.store.add(draft);
    };
  }

  fits(kind: string, at: Point): boolean {
    const { store } = this;
    const x = inArgument.number(at?.x, 'fits › x', PLACES);
    const y = inArgument.number(at.y, 'fits › y', PLACES);
    return hasRoom(store, shapeOf(store.draft(store.kindNamed(kind, 'argument', 'fits'), {}, { x, y })));
  }

  retune(): void {
    const { store, grip } = this;
    for (const { id, kind, set, piece, figures: old } of store.list()) {
      const figures = store.figuresFor(kind, set, piece);
      store.note(id, { figures });
      if (figures.mode === old.mode || piece) continue;
      if (id === grip.heldId) grip.releaseAs(figures.mode);
      else store.edit(id, inMode(figures.mode));
    }
  }

  step(flicks: number): void {
    this.grip.heed(this.world.pointer);
    this.digOutBuried();
    if (flicks > 0 && this.store.byId.size > 0) stepProps(this.store, this.grip, this.runningEngine(), flicks);
    // A held prop can squeeze another into the floor, and no tick may end so.
    this.digOutBuried();
  }

  private digOutBuried(): void {
    for (const prop of this.store.list()) if (isBuried(this.world, prop)) digOut(this.store, prop);
  }

  levelFor(actor: LiveActor): Level {
    const { world } = this;
    const { solids } = this.store;
    const { pushes } = actor.build.stats;
    const levels = this.levels([solids, world.level, world.setup], () => new Map());
    const key = `${pushes} ${actor.layer}`;
    const level =
      levels.get(key) ??
      merged(world.level, {
        obstacles: solids
          .filter(({ prop }) => layersMeet(world, prop.kind.layer, actor.layer))
          .map(({ prop, shape }) => ({ shape, isPushable: pushes && isDynamic(prop) })),
      });
    levels.set(key, level);
    return level;
  }

  clearRun(actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number {
    return runOfActor(this.store, actor, box, axis, move);
  }

  view(): PropView[] {
    return this.store.list().map((prop) => {
      const { id, kind, x, y, angle, mode, asleep, piece, figures } = prop;
      const { width, height, mass, pickable, radius, lifetime } = figures;
      const opacity = piece ? Math.min((1 - toSeconds(prop.age) / lifetime) / (1 - UNFADED), 1) : 1;
      const shape = radius === undefined ? 'box' : 'ball';
      const held = id === this.grip.heldId;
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
    buffer.write(this.grip.hold);
    buffer.write(this.grip.trail);
    buffer.write(this.slot.frozen);
  }

  read(buffer: SnapshotBuffer): void {
    this.store.read(buffer);
    this.grip.hold = buffer.read();
    this.grip.trail = buffer.read();
    this.slot.frozen = buffer.read();
  }

  save(): object {
    return saveProps(this.store, this.grip);
  }

  load(data: unknown, engine: unknown, place: string): void {
    loadProps(this.store, this.grip, data, place);
    this.slot.frozen = loadImage(engine, data as object);
  }

  saveEngine(): object | null {
    const image = this.slot.frozen;
    return image ? saveImage(image, this.save()) : null;
  }

  /** New walls, figures, layers or perspective get a new engine, which the props are then told to afresh. */
  private runningEngine(): Engine {
    const { world, store } = this;
    const { setup, level, isTopDown } = world;
    const signature = this.signature([setup, level, isTopDown], () => {
      const figures = [...store.catalogue.kinds.values()].map((kind) => store.figuresFor(kind, {}));
      return hashOf([
        figures,
        world.scene.layers,
        world.tuning.layers,
        wallSlabs(level),
        platformSlabs(level),
        level.width,
        level.height,
        isTopDown,
      ]);
    });
    return this.slot.run(signature, () => Engine.build(world, signature));
  }

  /** From the side it stands on the bottom of its tile, and from above it is centred on it. */
  private draftFor(level: Level, spawn: Spawn): PropState {
    const { store, world } = this;
    const where = placeOfSpawn(level, spawn);
    const { kind, set: shared } = store.catalogue.cast[spawn.type];
    const set = { ...shared, ...checkOverrides(kind.byName, spawn.set ?? {}, where) };
    const { width, height } = store.figuresFor(kind, set);
    const x = inArgument.number(spawn.x, `${where} › x`, PLACES);
    const y = inArgument.number(spawn.y, `${where} › y`, PLACES);
    const bottoms = world.isTopDown ? [y - 0.5 + height / 2, y, y - 1 + height] : [y];
    const feet =
      bottoms.map((bottom) => freeSpotNear(level, false, { x, y: bottom }, { width, height })).find(Boolean) ??
      refuse(
        'level',
        where,
        `the ${kind.name} is ${width} wide and ${height} high, and would be inside a wall. Give it more room.`,
      );
    return store.draft(kind, set, { x: feet.x, y: feet.y - height / 2 });
  }
}
