import type { Snapshot } from '../brain/index.js';
import {
  foekitError,
  hashOf,
  hookError,
  inArgument,
  mix,
  type Overrides,
  type OwnSnapshot,
  ownSnapshot,
  type RandomStream,
  refuse,
  SnapshotBuffer,
  streamFor,
} from '../core/index.js';
import {
  type Editor,
  type Keyframe,
  type LiveGame,
  type LiveGameActor,
  type Lookahead,
  type Staging,
  sizeOf,
} from '../game/internal.js';
import type { Level, Point } from '../level/index.js';
import { freeSpotNear } from './actors/footprint.js';
import type { LiveActor } from './actors/live-actor.js';
import { place } from './actors/spawning.js';
import { WorldEditor } from './editor.js';
import { type KindRule, rebuilt } from './kinds/kind-spec.js';
import { PERSPECTIVES, type Perspective, switchPerspective } from './perspective.js';
import type { Attachment } from './plugin.js';
import { LAST_TICK, MOST_ACTORS, SPOTS } from './rules.js';
import { changeLevel } from './scenes/casting.js';
import type { SceneSpec } from './scenes/scene-spec.js';
import { WorldStaging } from './staging.js';
import { stateKeyOf } from './state-key.js';
import { prepareEdits } from './step/edits.js';
import { Mail } from './step/mail.js';
import { runTick } from './step/tick.js';
import { type Recorder, record } from './stored/recorder.js';
import { type Replay, replayOfKeyframes } from './stored/replay-file.js';
import { saveState, saveWorld } from './stored/store.js';
import { type Gizmo, type Rect, type View, viewOf } from './view.js';
import type { Edit, Effect, Input, Placement, TraceDetail, World, WorldListener, WorldSave } from './world.js';
import { WorldState } from './world-state.js';

const NO_INPUT: Input = Object.freeze({});
const NO_EFFECTS: readonly Effect[] = Object.freeze([]);
/** Enough for each actor to set off the next. */
const MOST_ROUNDS = MOST_ACTORS;
const ENDLESS = "become, changeLevel or a projectile's die brings on another without end. Put a timer in that cycle.";

/** A running world. It is also the context of its scene's rules. */
export class Simulation extends WorldState implements World, LiveGame {
  readonly mail: Mail = new Mail(this);
  readonly physics: Attachment | undefined = this.scene.physics?.attach(this);
  readonly staging: Staging = new WorldStaging(this);
  readonly editor: Editor = new WorldEditor(this);
  isStepping = false;
  private effects: Effect[] | undefined = undefined;
  private listeners: readonly WorldListener[] = [];
  private readonly postponed: (() => void)[] = [];
  /** Of postponed work, in this tick. */
  private rounds = 0;
  private fault: unknown;

  get world(): World {
    return this;
  }

  get definition(): SceneSpec {
    return this.scene;
  }

  get overrides(): Overrides {
    return this.setup.overrides;
  }

  get enteredLevel(): Level | undefined {
    return this.surroundings.entered;
  }

  get perspective(): Perspective {
    return this.isTopDown ? 'top-down' : 'side';
  }

  set perspective(perspective: Perspective) {
    if (inArgument.oneOf(perspective, 'world › perspective', PERSPECTIVES) !== this.perspective)
      switchPerspective(this);
  }

  changeLevel(level: Level): void {
    changeLevel(this, level);
  }

  begin(): void {
    this.runRule('start');
    this.throwFault();
  }

  step(input: Input = NO_INPUT, edits?: readonly Edit[]): readonly Effect[] {
    this.expectRest('step');
    if (this.tick === LAST_TICK) refuse('argument', this.scene.name, 'this world has used all of its ticks.');
    const edit = edits && edits.length !== 0 ? prepareEdits(this, edits) : undefined;
    this.buttons.press(input);
    const { held, pointer } = this.buttons;
    this.trail = mix(this.trail + held + (edit || pointer ? streamFor(JSON.stringify([edits ?? [], pointer])) : 1));
    this.tick++;
    this.rounds = 0;
    this.isStepping = true;
    try {
      const present = this.actors.length;
      // A search between ticks, as for a gizmo, must leave nothing that this one could go by.
      this.roster.moved();
      edit?.();
      runTick(this, present);
    } finally {
      this.isStepping = false;
    }
    this.throwFault();
    const effects = this.effects ?? NO_EFFECTS;
    this.effects = undefined;
    return effects;
  }

  spawn(kind: string, placement: Placement): LiveActor {
    const { x, y, set } = inArgument.record(placement, 'spawn', ['x', 'y', 'set']);
    const build = rebuilt(this.setup.build(kind), set, kind);
    const wanted = { x: inArgument.number(x, 'spawn › x', SPOTS), y: inArgument.number(y, 'spawn › y', SPOTS) };
    const spot = build.kind.isProjectile ? wanted : freeSpotNear(this.level, this.isTopDown, wanted, build.stats);
    if (!spot) refuse('argument', 'spawn', `a ${kind} at x ${x}, y ${y} would be inside a wall.`);
    return place(this, build, spot.x, spot.y, this.random.branch());
  }

  fits(kind: string, at: Point): boolean {
    if (this.physics && this.scene.props.includes(kind)) return this.physics.fits(kind, at);
    return freeSpotNear(this.level, this.isTopDown, at, this.setup.build(kind).stats) !== undefined;
  }

  /** Keeps an error from the user's code until the tick is over, so that the world is never left half stepped. */
  fail(error: unknown): void {
    this.fault ??= error;
  }

  throwFault(): void {
    const { fault } = this;
    if (fault === undefined) return;
    this.fault = undefined;
    throw fault;
  }

  guarded<T>(place: string, name: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.fail(hookError(place, name, error));
      return undefined;
    }
  }

  runRule(name: keyof SceneSpec['rules']): unknown {
    return this.guarded(this.scene.name, name, () => this.scene.rules[name]?.(this));
  }

  runKindRule(actor: LiveActor, name: KindRule, detail?: unknown): unknown {
    // Not through `guarded`, whose closure would be made for every actor on every tick.
    const { rules } = actor.spec;
    try {
      return (name === 'step' ? rules.step : rules[name])?.(
        actor.brain ?? { body: actor, tuning: {}, memory: {}, random: this.random },
        detail,
      );
    } catch (error) {
      this.fail(hookError(actor.kind, name, error));
      return undefined;
    }
  }

  /** Does some work at the end of the tick, or at once between ticks. */
  afterTick(work: () => void): void {
    if (this.isStepping) this.postponed.push(work);
    else work();
  }

  get hasPostponed(): boolean {
    return this.postponed.length > 0;
  }

  /** Also whatever that work postpones, as when one mine sets off the next. */
  runPostponed(): void {
    while (this.hasPostponed) {
      const round = this.postponed.splice(0);
      if (++this.rounds > MOST_ROUNDS) {
        this.fail(foekitError('hook', this.scene.name, ENDLESS));
        return;
      }
      for (const work of round) {
        try {
          work();
        } catch (error) {
          this.fail(error);
        }
      }
    }
  }

  emit(
    type: Effect['type'],
    name: string,
    { id, x, y, facing }: Pick<LiveActor, 'id' | 'x' | 'y' | 'facing'>,
    more?: Partial<Effect>,
  ): void {
    this.effects ??= [];
    const effect = { type, name, actor: id, x, y, facing };
    this.effects.push(more ? Object.assign(effect, more) : effect);
  }

  gizmos(id?: number): Gizmo[] {
    const shapes = (id === undefined ? this.actors : [this.actor(id)]).flatMap((actor) =>
      actor?.isAlive() ? ((this.runKindRule(actor, 'gizmos') ?? []) as Gizmo[]) : [],
    );
    this.throwFault();
    return shapes;
  }

  trace(listener: WorldListener): () => void {
    const listen = (listeners: readonly WorldListener[]): void => {
      this.listeners = listeners;
      for (const actor of this.actors) this.watch(actor);
    };
    listen([...this.listeners, inArgument.function(listener, 'world › trace')]);
    return () => listen(this.listeners.filter((each) => each !== listener));
  }

  /** Passes an actor's brain's trace on, but only while someone listens. */
  watch(actor: LiveActor): void {
    actor.stopTracing?.();
    actor.stopTracing =
      this.listeners.length > 0 ? actor.brain?.trace(({ time: _, ...deed }) => this.report(actor, deed)) : undefined;
  }

  report({ id, kind, x, y }: LiveActor, detail: TraceDetail): void {
    for (const listener of this.listeners) {
      this.guarded(this.scene.name, 'a trace listener', () =>
        listener({ tick: this.tick, actor: id, kind, ...detail, x, y }),
      );
    }
  }

  view(area?: Rect): View {
    const view = viewOf(this, area);
    if (!this.isStepping) this.throwFault();
    return view;
  }

  hash(): string {
    this.expectRest('hash');
    return hashOf(saveState(this));
  }

  save(): WorldSave {
    this.expectRest('save');
    return saveWorld(this);
  }

  snapshot(over?: Snapshot): Snapshot {
    this.expectRest('snapshot');
    const buffer = SnapshotBuffer.startWriting(this.scene, this.scene.name, over);
    this.write(buffer);
    this.roster.write(buffer);
    this.physics?.write(buffer);
    return buffer;
  }

  rewind(snapshot: Snapshot): void {
    this.expectRest('rewind');
    const buffer = SnapshotBuffer.startReading(this.scene, this.scene.name, snapshot);
    this.read(buffer);
    this.roster.read(buffer, this);
    this.physics?.read(buffer);
    this.effects = undefined;
  }

  [ownSnapshot](): OwnSnapshot {
    const snapshot = this.snapshot();
    return { restore: () => this.rewind(snapshot), key: () => this.hash() };
  }

  /** Another world in the same state, which nobody listens to. */
  copy(): Simulation {
    const copy = new Simulation(this.setup);
    copy.rewind(this.snapshot());
    return copy;
  }

  lookahead(): Lookahead {
    return { game: this.copy(), enter() {}, leave() {} };
  }

  record(): Recorder {
    return record(this);
  }

  replayOf(keyframes: readonly Keyframe[]): Replay {
    return replayOfKeyframes(this.copy(), keyframes);
  }

  sizeOf(snapshot: Snapshot, counted: WeakSet<object>): number {
    return sizeOf(snapshot, counted);
  }

  stateKey(context: number): number {
    return stateKeyOf(this, context);
  }

  reseed(random: RandomStream): void {
    this.random.state = random.branch();
    for (const { brain } of this.actors) if (brain) brain.random.state = random.branch();
  }

  waypoint(): Point | undefined {
    const waypoint = this.runRule('waypoint') as Point | undefined;
    this.throwFault();
    return waypoint;
  }

  healthOf(actor: LiveGameActor): number {
    return actor.health;
  }

  setHealth(id: number, health: number): void {
    this.actor(id)?.setHealth(health);
  }

  private expectRest(method: string): void {
    if (this.isStepping) refuse('argument', this.scene.name, `${method}() cannot be called during a step.`);
  }
}
