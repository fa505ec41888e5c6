// The public `World`, which is also the `LiveGame` that the lab and the timeline play. Its methods check their arguments,
// and then call the tick, the storage, a system or a feature.

import type { Noise } from '../../body/index.js';
import type { Snapshot } from '../../brain/index.js';
import {
  hashOf,
  immediateResult,
  inArgument,
  type Memory,
  merged,
  mix,
  type Overrides,
  type OwnSnapshot,
  ownSnapshot,
  RandomStream,
  refuse,
  SnapshotBuffer,
  streamFor,
  TIME_SCALE_LIMITS,
} from '../../core/index.js';
import {
  Buttons,
  checkedPoint,
  type Editor,
  type Keyframe,
  type LiveGame,
  type LiveGameActor,
  type Lookahead,
  PERSPECTIVES,
  type Staging,
  sizeOf,
} from '../../game/internal.js';
import type { Level, Point } from '../../level/index.js';
import { FLICKS_PER_TICK, MAX_TICK, PLACEMENT_LIMITS } from '../constants.js';
import { checkedItem } from '../definitions/items.js';
import { type TunedKind, withOwnSettings } from '../definitions/kind.js';
import { checkedLevel, type SceneSpec, type Setup } from '../definitions/scene.js';
import { WorldBullets } from '../features/bullets/host.js';
import { addDrop, removeDrop } from '../features/gear.js';
import { audibleNoises, NoiseCache } from '../features/noises.js';
import { checkedSky, isDay } from '../features/sky.js';
import { SURROUNDING_FIELDS } from '../features/tables.js';
import { TokenCache } from '../features/tokens.js';
import { ActorList } from '../state/actor-list.js';
import { EMPTY, initialValues } from '../state/fields.js';
import {
  type ActorState,
  changeSurroundings,
  type MotionStrategy,
  type Origin,
  PendingEvents,
  type PhysicsPlugin,
  type PhysicsState,
  type Surroundings,
  type WorldHost,
  type WorldState,
} from '../state/state.js';
import { type LevelCopy, NO_TILE_CHANGES } from '../state/tile-changes.js';
import { record, replayOfKeyframes } from '../storage/recording.js';
import { saveState, saveWorld } from '../storage/save.js';
import { readWorld, writeWorld } from '../storage/snapshot.js';
import { stateKeyOf } from '../storage/state-key.js';
import { connectBrainTrace } from '../systems/events.js';
import { setHealth } from '../systems/health.js';
import { askSceneRule, runKindRule, throwDeferredError } from '../systems/hooks.js';
import { setTiles, updateLevel } from '../systems/levels.js';
import { MOTION_STRATEGIES, setPerspective } from '../systems/perspective.js';
import { spawn } from '../systems/spawning.js';
import { switchKind } from '../systems/tuning.js';
import { changeLevel, prepareEdits } from '../tick/edits.js';
import { runTick } from '../tick/tick.js';
import type * as Public from '../types.js';
import { WorldActor } from './actor.js';
import { WorldStaging } from './staging.js';
import { viewOf } from './view.js';

const NO_INPUT: Public.Input = Object.freeze({});

/** Makes a world that has no actors yet. */
export function createWorld(setup: Setup): Simulation {
  return new Simulation(setup);
}

export class Simulation implements Public.World, LiveGame, WorldState {
  scene!: SceneSpec;
  motion: MotionStrategy;
  readonly actorList = new ActorList<ActorState>();
  buttons!: Buttons;
  heroCount!: number;
  memory!: Memory;
  readonly random: RandomStream;
  physics: PhysicsState | undefined;
  bullets: WorldBullets | undefined;
  readonly host: WorldHost | undefined = undefined;
  surroundings: Surroundings;
  level: Level;
  levelCopy: LevelCopy | undefined = undefined;
  tick = 0;
  rawTimeScale = 1;
  outcome: Public.Outcome | undefined = undefined;
  inputChecksum = 0;
  rewoundTo: Snapshot | undefined = undefined;
  listeners: readonly Public.WorldListener[] = [];
  snapshots = 0;
  readonly noiseCache = new NoiseCache();
  readonly tokenCache = new TokenCache();
  isStepping = false;
  effects: Public.Effect[] | undefined = undefined;
  readonly events = new PendingEvents();
  readonly postponed: (() => void)[] = [];
  postponedRounds = 0;
  deferredError: unknown;
  readonly staging: Staging = new WorldStaging(this);
  readonly editor: Editor | undefined;

  constructor(public setup: Setup) {
    const { scene, seed, level } = setup;
    this.motion = MOTION_STRATEGIES[scene.perspective];
    this.random = new RandomStream(streamFor(seed, 'scene'));
    this.level = level;
    this.surroundings = merged(
      { enteredLevel: undefined, tileChanges: NO_TILE_CHANGES },
      initialValues(SURROUNDING_FIELDS),
    );
    updateLevel(this);
    this.useScene(scene);
    this.editor = scene.editorOf?.(this);
  }

  /** Makes the parts of the world whose shape depends on its scene. */
  private useScene(scene: SceneSpec): void {
    this.scene = scene;
    this.buttons = Buttons.of(scene);
    this.heroCount = scene.heroes.length;
    this.memory = scene.memory.create();
    this.physics = (scene.physics as PhysicsPlugin | undefined)?.attach(this);
    this.bullets = scene.hasPatterns ? new WorldBullets(this) : undefined;
  }

  // What it was started with

  /** A scene's rules are given the world itself as their context, and that context has a `world`. */
  get world(): Public.World {
    return this;
  }

  get definition(): SceneSpec {
    return this.scene;
  }

  get seed(): number {
    return this.setup.seed;
  }

  get overrides(): Overrides {
    return this.setup.overrides;
  }

  get tuning(): Readonly<Record<string, unknown>> {
    return this.setup.tuning;
  }

  // Stepping

  get timeScale(): number {
    return this.rawTimeScale;
  }

  set timeScale(scale: number) {
    if (scale !== this.rawTimeScale)
      this.rawTimeScale = inArgument.number(scale, 'world › timeScale', TIME_SCALE_LIMITS);
  }

  get tickFlicks(): number {
    return Math.round(FLICKS_PER_TICK * this.rawTimeScale);
  }

  get pointer(): Point | undefined {
    return this.buttons.pointer;
  }

  step(
    input: Public.Input | readonly Public.Input[] = NO_INPUT,
    edits?: readonly Public.Edit[],
  ): readonly Public.Effect[] {
    this.expectBetweenTicks('step');
    if (this.tick === MAX_TICK) refuse('argument', this.scene.name, 'this world has used all of its ticks.');
    const applyEdits = edits && edits.length !== 0 ? prepareEdits(this, edits) : undefined;
    this.buttons.press(input);
    const { held, pointer } = this.buttons;
    const otherInput = applyEdits || pointer ? streamFor(JSON.stringify([edits ?? [], pointer])) : 1;
    this.inputChecksum = mix(this.inputChecksum + held + otherInput);
    if (this.heroCount > 1) this.addOtherHeroesToChecksum();
    this.tick++;
    this.postponedRounds = 0;
    this.isStepping = true;
    try {
      const count = this.actors.length;
      // A search between ticks, as for a gizmo, must not leave an index that this tick would use.
      this.actorList.invalidatePositions();
      applyEdits?.();
      runTick(this, count);
    } finally {
      this.isStepping = false;
    }
    throwDeferredError(this);
    const effects = this.effects ?? EMPTY;
    this.effects = undefined;
    return effects;
  }

  // Actors

  get actors(): readonly WorldActor[] {
    return this.actorList.actors as WorldActor[];
  }

  get hero(): WorldActor {
    return this.actors[0];
  }

  get heroes(): readonly WorldActor[] {
    return this.actors.slice(0, this.heroCount);
  }

  actor(id: number): WorldActor | undefined {
    return this.actorList.find(id) as WorldActor | undefined;
  }

  createActor(id: number, tunedKind: TunedKind, origin: Origin, randomState = 0): WorldActor {
    return new WorldActor(this, id, tunedKind, origin, randomState);
  }

  spawn(kind: string, placement: Public.Placement): WorldActor {
    const given = inArgument.record(placement, 'spawn', ['x', 'y', 'set']);
    const tunedKind = withOwnSettings(this.setup.tunedKind(kind), given.set, kind);
    const x = inArgument.number(given.x, 'spawn › x', PLACEMENT_LIMITS);
    const y = inArgument.number(given.y, 'spawn › y', PLACEMENT_LIMITS);
    const spot = tunedKind.spec.isProjectile
      ? { x, y }
      : this.motion.freeSpotNear(this.level, { x, y }, tunedKind.stats);
    if (!spot) refuse('argument', 'spawn', `a ${kind} at x ${x}, y ${y} would be inside a wall.`);
    return spawn(this, tunedKind, spot, this.random.branch()) as WorldActor;
  }

  fits(kind: string, at: Point): boolean {
    if (this.physics && this.scene.props.includes(kind)) return this.physics.fits(kind, at);
    return this.motion.freeSpotNear(this.level, at, this.setup.tunedKind(kind).stats) !== undefined;
  }

  // The level and its surroundings

  get perspective(): Public.Perspective {
    return this.motion.perspective;
  }

  set perspective(perspective: Public.Perspective) {
    if (inArgument.oneOf(perspective, 'world › perspective', PERSPECTIVES) !== this.perspective)
      this.bullets?.pool.clear();
    setPerspective(this, perspective);
  }

  get enteredLevel(): Level | undefined {
    return this.surroundings.enteredLevel;
  }

  setTile(column: number, row: number, tile: string): void {
    this.bullets?.pool.forgetWalls();
    setTiles(this, [[column, row, tile]]);
  }

  changeLevel(level: Level): void {
    changeLevel(this, checkedLevel(level, 'changeLevel'));
  }

  get sky(): Public.Sky {
    return this.surroundings.sky;
  }

  set sky(sky: Public.Sky) {
    changeSurroundings(this, { sky: checkedSky(sky, inArgument, 'world › sky') });
  }

  get isDay(): boolean {
    return isDay(this.sky);
  }

  get noises(): readonly Noise[] {
    return audibleNoises(this);
  }

  get drops(): readonly Public.Drop[] {
    return this.surroundings.drops;
  }

  drop(item: Public.Item, at: Point): void {
    addDrop(this, checkedPoint(at, inArgument, 'drop'), checkedItem(item, inArgument, 'drop.item'));
  }

  take(drop: Public.Drop): void {
    removeDrop(this, drop);
  }

  // Looking at it

  view(area?: Public.Rect): Public.View {
    const view = viewOf(this, area);
    if (!this.isStepping) throwDeferredError(this);
    return view;
  }

  gizmos(id?: number): Public.Gizmo[] {
    const actors = id === undefined ? this.actors : [this.actor(id)];
    const shapes = actors.flatMap((actor) =>
      actor?.isAlive() ? (immediateResult(runKindRule(actor, 'gizmos'), `${actor.kind} › gizmos`) ?? []) : [],
    );
    throwDeferredError(this);
    return shapes as Public.Gizmo[];
  }

  trace(listener: Public.WorldListener): () => void {
    const setListeners = (listeners: readonly Public.WorldListener[]): void => {
      this.listeners = listeners;
      for (const actor of this.actors) connectBrainTrace(actor);
    };
    setListeners([...this.listeners, inArgument.callback(listener, 'world › trace')]);
    return () => setListeners(this.listeners.filter((each) => each !== listener));
  }

  // Saving and rewinding

  hash(): string {
    this.expectBetweenTicks('hash');
    return hashOf(saveState(this));
  }

  save(): Public.WorldSave {
    this.expectBetweenTicks('save');
    return saveWorld(this, createWorld);
  }

  snapshot(over?: Snapshot): Snapshot {
    this.expectBetweenTicks('snapshot');
    const buffer = SnapshotBuffer.startWriting(this.scene, this.scene.name, over);
    writeWorld(this, buffer);
    return buffer;
  }

  rewind(snapshot: Snapshot): void {
    this.expectBetweenTicks('rewind');
    readWorld(this, SnapshotBuffer.startReading(this.scene, this.scene.name, snapshot));
    if (this.rewoundTo) this.snapshot(this.rewoundTo);
  }

  [ownSnapshot](): OwnSnapshot {
    const { setup } = this;
    const snapshot = this.snapshot();
    return { restore: () => this.rewindToVersion(setup, snapshot), key: () => this.hash() };
  }

  /**
   * Takes the state of a snapshot that may be of another version of the scene, whose setup is given. An actor whose kind
   * has the same name in that version stays the same object, and so does its brain. No hook runs.
   */
  rewindToVersion(setup: Setup, snapshot: Snapshot): void {
    const { scene } = setup;
    if (scene !== this.scene) {
      this.setup = setup;
      this.useScene(scene);
      this.actorList.invalidateMembers();
      for (const actor of this.actors)
        if (scene.kindsByName.has(actor.kind)) switchKind(actor, setup.tunedKind(actor.kind));
    }
    this.rewind(snapshot);
  }

  // The rest of `LiveGame`

  lookahead(): Lookahead {
    return { game: this.copy(), enter() {}, leave() {} };
  }

  record(): Public.Recorder & { stop(): void } {
    const stop = (): void => {
      this.rewoundTo = undefined;
    };
    return { ...record(this), stop };
  }

  replayOf(keyframes: readonly Keyframe[]): Public.Replay {
    return replayOfKeyframes(this.copy(), keyframes);
  }

  sizeOf(snapshot: Snapshot, counted: WeakSet<object>): number {
    return sizeOf(snapshot, counted);
  }

  stateKey(context: number): number {
    return stateKeyOf(this, context);
  }

  reseed(random: RandomStream, { redrawsWaits = false } = {}): void {
    this.random.state = random.branch();
    for (const { brain } of this.actors) if (brain) brain.random.state = random.branch();
    if (redrawsWaits) for (const { brain } of this.actors) brain?.program.behaviour.redrawWaits(brain);
  }

  waypoint(): Point | undefined {
    const waypoint = askSceneRule(this, 'waypoint') as Point | undefined;
    throwDeferredError(this);
    return waypoint;
  }

  healthOf(actor: LiveGameActor): number {
    return actor.health;
  }

  setHealth(id: number, health: number): void {
    const actor = this.actor(id);
    if (actor) setHealth(actor, health);
  }

  /** Returns another world in the same state, or in that of a snapshot. It has no listeners. */
  copy(snapshot = this.snapshot()): Simulation {
    const copy = createWorld(this.setup);
    copy.rewind(snapshot);
    return copy;
  }

  private addOtherHeroesToChecksum(): void {
    for (const { held, pointer } of this.buttons.others)
      this.inputChecksum = mix(this.inputChecksum + held + (pointer ? streamFor(JSON.stringify(pointer)) : 1));
  }

  private expectBetweenTicks(method: string): void {
    if (this.isStepping) refuse('argument', this.scene.name, `${method}() cannot be called during a step.`);
  }
}
