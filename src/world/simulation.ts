import type { Facing, Shot } from '../body/index.js';
import type { Snapshot, TraceEntry } from '../brain/index.js';
import {
  hashOf,
  hookError,
  inArgument,
  type Memory,
  RandomStream,
  refuse,
  streamFor,
  Tape,
  TIME_SCALES,
} from '../core/index.js';
import type { Level } from '../level/index.js';
import { Buttons } from './buttons.js';
import { type Build, rebuilt } from './kind-spec.js';
import { LiveActor, type Origin } from './live-actor.js';
import { Roster } from './roster.js';
import { MOST_ACTORS, POSITIONS, SPEEDS } from './rules.js';
import type { SceneSpec } from './scene-spec.js';
import type { Setup } from './setup.js';
import { saveState, saveWorld } from './store.js';
import { runTick } from './tick.js';
import { type View, viewOf } from './view.js';
import type { Effect, Input, Outcome, Placement, TraceDetail, World, WorldListener, WorldSave } from './world.js';

const NO_INPUT: Input = Object.freeze({});
const NO_EFFECTS: readonly Effect[] = Object.freeze([]);

/** A world's state. It is also the context of its scene's rules. */
export class Simulation implements World {
  readonly scene: SceneSpec;
  readonly roster = new Roster();
  readonly buttons: Buttons;
  readonly memory: Memory;
  readonly random: RandomStream;
  tick = 0;
  outcome: Outcome | undefined = undefined;
  private scale = 1;
  private effects: Effect[] | undefined = undefined;
  private listeners: readonly WorldListener[] = [];
  private stepping = false;
  private fault: unknown;

  constructor(public setup: Setup) {
    const { scene, seed } = setup;
    this.scene = scene;
    this.buttons = new Buttons(scene.controls, scene.name);
    this.memory = scene.memory.create();
    this.random = new RandomStream(streamFor(seed, 'scene'));
  }

  get world(): World {
    return this;
  }

  get tuning(): object {
    return this.setup.tuning;
  }

  get level(): Level {
    return this.setup.level;
  }

  get seed(): number {
    return this.setup.seed;
  }

  get actors(): LiveActor[] {
    return this.roster.actors;
  }

  get hero(): LiveActor {
    return this.roster.actors[0];
  }

  get timeScale(): number {
    return this.scale;
  }

  set timeScale(scale: number) {
    this.scale = inArgument.number(scale, 'world › timeScale', TIME_SCALES);
  }

  begin(): void {
    this.runRule('start');
    this.throwFault();
  }

  step(input: Input = NO_INPUT): readonly Effect[] {
    this.expectRest('step');
    this.buttons.press(input);
    this.stepping = true;
    try {
      runTick(this);
    } finally {
      this.stepping = false;
    }
    this.throwFault();
    const effects = this.effects ?? NO_EFFECTS;
    this.effects = undefined;
    return effects;
  }

  /** Keeps an error from the user's code until the tick is over, so that the world is never left half stepped. */
  fail(error: unknown): void {
    this.fault ??= error;
  }

  runRule(name: keyof SceneSpec['rules']): unknown {
    try {
      return this.scene.rules[name]?.(this);
    } catch (error) {
      this.fail(hookError(this.scene.name, name, error));
      return undefined;
    }
  }

  hasLivingFoe(): boolean {
    return this.roster.opposing(this.hero.team).some(isLivingCreature);
  }

  spawn(kind: string, placement: Placement): LiveActor {
    const { x, y, set } = inArgument.record(placement, 'spawn', ['x', 'y', 'set']);
    const build = rebuilt(this.setup.build(kind), set, kind);
    return this.place(
      build,
      inArgument.number(x, 'spawn › x', POSITIONS),
      inArgument.number(y, 'spawn › y', POSITIONS),
      this.random.branch(),
    );
  }

  place(build: Build, x: number, y: number, randomState: number): LiveActor {
    const { kind } = build;
    const isHero = this.actors.length === 0;
    const origin = {
      team: kind.team ?? (isHero ? 'hero' : 'foe'),
      shooter: 0,
      touch: kind.isProjectile ? kind.name : 'contact',
    };
    const actor = this.create(build, origin, randomState);
    actor.facing = kind.facing ?? (isHero || x <= this.hero.x ? 1 : -1);
    return this.admit(actor, x, y);
  }

  fire(shooter: LiveActor, kind: string, shot: Shot): void {
    const build = this.setup.build(kind);
    const x = inArgument.number(shot.x ?? shooter.x, 'fire › x', POSITIONS);
    const y = inArgument.number(shot.y ?? shooter.y - (shooter.height - build.stats.height) / 2, 'fire › y', POSITIONS);
    const vx = inArgument.number(shot.vx ?? 0, 'fire › vx', SPEEDS);
    const vy = inArgument.number(shot.vy ?? 0, 'fire › vy', SPEEDS);
    const attack = shooter.brain?.attack ?? (shooter.spec.isProjectile ? shooter.origin.touch : kind);
    const origin = {
      team: build.kind.team ?? shooter.team,
      shooter: shooter.id,
      touch: build.kind.isProjectile ? attack : 'contact',
    };
    const actor = this.create(build, origin, build.program ? (shooter.brain ?? this).random.branch() : 0);
    actor.facing = shooter.facing;
    actor.move(vx, vy);
    this.admit(actor, x, y);
  }

  emit(type: Effect['type'], name: string, actor: LiveActor, facing: Facing = actor.facing): void {
    this.effects ??= [];
    this.effects.push({ type, name, actor: actor.id, x: actor.x, y: actor.y, facing });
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
      this.listeners.length > 0 ? actor.brain?.trace((entry) => this.report(actor, detailOf(entry))) : undefined;
  }

  report({ id, kind, x, y }: LiveActor, detail: TraceDetail): void {
    for (const listener of this.listeners) {
      try {
        listener({ tick: this.tick, actor: id, kind, ...detail, x, y });
      } catch (error) {
        this.fail(hookError(this.scene.name, 'a trace listener', error));
      }
    }
  }

  view(): View {
    return viewOf(this);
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
    const tape = Tape.record(this.scene, this.scene.name, over);
    tape.put(this.setup);
    tape.put(this.outcome);
    tape.putNumber(this.tick);
    tape.putNumber(this.scale);
    tape.putNumber(this.random.state);
    tape.putNumber(this.buttons.held);
    tape.putNumber(this.buttons.pressed);
    this.scene.memory.write(this.memory, tape);
    this.roster.write(tape);
    return tape;
  }

  rewind(snapshot: Snapshot): void {
    this.expectRest('rewind');
    const tape = Tape.play(this.scene, this.scene.name, snapshot);
    this.setup = tape.take();
    this.outcome = tape.take();
    this.tick = tape.takeNumber();
    this.scale = tape.takeNumber();
    this.random.state = tape.takeNumber() | 0;
    this.buttons.held = tape.takeNumber() | 0;
    this.buttons.pressed = tape.takeNumber() | 0;
    this.scene.memory.read(this.memory, tape);
    this.roster.read(tape, this);
    this.effects = undefined;
  }

  private create(build: Build, origin: Origin, randomState: number): LiveActor {
    if (this.actors.length >= MOST_ACTORS)
      refuse('argument', this.scene.name, `a world holds at most ${MOST_ACTORS} actors.`);
    return new LiveActor(this, this.roster.nextId++, build, origin, randomState);
  }

  private admit(actor: LiveActor, x: number, y: number): LiveActor {
    actor.teleport(x, y);
    this.roster.add(actor);
    this.watch(actor);
    this.report(actor, { event: 'spawn', name: actor.kind });
    actor.brain?.start();
    return actor;
  }

  private expectRest(method: string): void {
    if (this.stepping) refuse('argument', this.scene.name, `${method}() cannot be called during a step.`);
  }

  private throwFault(): void {
    const { fault } = this;
    if (fault === undefined) return;
    this.fault = undefined;
    throw fault;
  }
}

function isLivingCreature(actor: LiveActor): boolean {
  return !actor.spec.isProjectile && actor.isAlive();
}

function detailOf(entry: TraceEntry): TraceDetail {
  if (entry.type === 'transition') return { event: 'transition', name: entry.to, from: entry.from, cause: entry.cause };
  if (entry.type === 'drop') return { event: 'drop', name: entry.event, committed: entry.committed };
  return { event: entry.type, name: entry.name };
}
