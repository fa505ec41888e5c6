// A world that runs inside another engine, for `foekit/host`. It has no scene of the user's. Kinds join it as they are added,
// its heroes are puppets, and each tick comes in two halves, so that the engine's own colliders can run in between.
import type { SoundOptions } from '../../body/index.js';
import type { Program } from '../../brain/internal.js';
import { getOwn, inArgument, type OwnSnapshot, ownSnapshot, refuse, toSeconds, unknownName } from '../../core/index.js';
import { CLIPS_OF_BODY } from '../../game/internal.js';
import type { Level, Point } from '../../level/index.js';
import { checkedTile } from '../../level/internal.js';
import { FLICKS_PER_TICK } from '../constants.js';
import { creature, type KindSpec, specOf, type TunedKind, tuneKind, withDependencies } from '../definitions/kind.js';
import { compileScene, type SceneSpec, Setup } from '../definitions/scene.js';
import { isHero } from '../state/relations.js';
import type { ActorState, Origin, WorldHost } from '../state/state.js';
import { drainHealth } from '../systems/damage.js';
import { updateLevel } from '../systems/levels.js';
import { spawn } from '../systems/spawning.js';
import { finishTick, startTick, tickBodies, tickBrains } from '../tick/tick.js';
import type { Input, Perspective } from '../types.js';
import { WorldActor } from './actor.js';
import { Simulation } from './world.js';

/** What the public world and its actors tell their host, beyond what the systems do. */
export interface HostedWorldHost extends WorldHost {
  /** What the player holds on this tick, and what he held on the one before. */
  readonly input: Input;
  readonly lastInput: Input;
  onSound(actor: ActorState, name: string, options: SoundOptions): void;
  onLoopsChanged(actor: ActorState): void;
  /** Runs a call of `move` that is made outside a step, so that the host can keep the sprite's velocity in step with it. */
  aroundMove(actor: ActorState, move: () => void, setsVy: boolean): void;
  setTile(column: number, row: number, tile: string): void;
}

export interface HostedWorldOptions {
  readonly perspective: Perspective;
  readonly heroCount: number;
  readonly level: Level;
  readonly seed: number;
}

/** The name that errors give a hosted world. */
const NAME = 'foes';
const HOW_TO_JOIN = 'A kind joins the game through foes.add(), or through the "fires" or "becomes" of another.';

/** The kinds of a hosted world. Two of them may share a name, so a kind's own dependencies are looked at first. */
class HostedSetup extends Setup {
  private readonly tunedBySpec = new WeakMap<KindSpec, TunedKind>();

  override tunedKind(name: string, asker?: KindSpec): TunedKind {
    const own = asker?.name === name ? asker : asker?.dependencies.find((each) => each.name === name);
    const { kindsByName } = this.scene;
    const spec =
      own ??
      kindsByName.get(name) ??
      refuse('argument', asker?.name ?? NAME, `${unknownName('kind', name, kindsByName.keys())} ${HOW_TO_JOIN}`);
    const tunedKind = this.tunedBySpec.get(spec) ?? tuneKind(spec, {});
    this.tunedBySpec.set(spec, tunedKind);
    return tunedKind;
  }
}

function hostedScene({ perspective, heroCount, level }: HostedWorldOptions): SceneSpec {
  const hero = creature({ name: 'hero', width: 1, height: 2, health: 1 });
  const otherHeroes = Object.fromEntries(Array.from({ length: heroCount - 1 }, (_, i) => [String(i), hero]));
  const scene = compileScene({ name: NAME, perspective, level, hero, otherHeroes, cast: {}, outcome() {} });
  // Any kind may join later, so the world skips none of the work that only some kinds need.
  const needs = { hasShapedHitboxes: true, hasClipHitboxes: true, hasClipEvents: true, hasPatterns: true };
  return { ...scene, ...needs } as SceneSpec;
}

export class HostedWorld extends Simulation {
  /** The kinds that the game has named itself, and not only through the kinds that depend on them. */
  readonly included = new WeakSet<KindSpec>();
  /** How much time the present step covers, before the world's time scale. */
  private stepFlicks = FLICKS_PER_TICK;
  /** The rest of the tick, from when `startTick` returns until `finishTick` is called. */
  private restOfTick: (() => void) | undefined = undefined;

  constructor(
    options: HostedWorldOptions,
    override readonly host: HostedWorldHost,
  ) {
    super(new HostedSetup(hostedScene(options), options.level, options.seed, {}));
  }

  /** Adds the puppets. Their host then gives each of them its place and size. */
  addPuppets(): void {
    const tunedKind = this.setup.tunedKind('hero');
    for (let i = 0; i < this.heroCount; i++) spawn(this, tunedKind, { x: 0, y: 0 }, 0);
  }

  /** Lets a kind, and every kind that it depends on, be found by name. Returns the kind with its default tuning. */
  include(kind: unknown, place: string, isFromGame = true): TunedKind {
    const spec = specOf(kind, place);
    if (isFromGame) this.included.add(spec);
    const byName = this.scene.kindsByName as Map<string, KindSpec>;
    for (const each of withDependencies([spec])) byName.set(each.name, each);
    return this.setup.tunedKind(spec.name, spec);
  }

  /** Call this when the host has made a new level. Changes to the tiles of the present one need no call. */
  useLevel(level: Level): void {
    this.setup = new HostedSetup(this.scene, level, this.seed, {});
    updateLevel(this);
  }

  override createActor(id: number, tunedKind: TunedKind, origin: Origin, randomState = 0): HostedActor {
    return new HostedActor(this, id, tunedKind, origin, randomState);
  }

  /** Makes an actor that is never in the world, to stand in where no actor is to blame. */
  createNobody(): HostedActor {
    const tunedKind = tuneKind(specOf(creature({ name: 'nobody', width: 1, height: 1, health: 1 }), NAME), {});
    const origin = { team: 'foe', shooter: 0, contactAttack: 'contact', load: undefined };
    return Object.assign(this.createActor(0, tunedKind, origin), { isReleased: true, expiresIn: 0 });
  }

  get stepSeconds(): number {
    return toSeconds(this.stepFlicks);
  }

  override get pointer(): Point | undefined {
    return this.host.input.pointer;
  }

  override get tickFlicks(): number {
    return Math.round(this.stepFlicks * this.rawTimeScale);
  }

  get isInTick(): boolean {
    return this.isStepping || this.restOfTick !== undefined;
  }

  /**
   * Has every actor think and move. Until `finishTick`, the world then takes calls as it does between two ticks.
   *
   * @param beforeMoves Is called when every actor has thought, and none has moved.
   */
  startTick(stepFlicks: number, beforeMoves: () => void): void {
    const count = this.actors.length;
    this.stepFlicks = stepFlicks;
    this.tick++;
    this.postponedRounds = 0;
    this.whileStepping(() => {
      const flicks = startTick(this, count);
      const riders = tickBrains(this.actors, count, flicks);
      beforeMoves();
      const inCombat = tickBodies(this.actors, count, flicks);
      this.restOfTick = () => finishTick(this, flicks, riders, inCombat);
    });
  }

  finishTick(): void {
    const { restOfTick } = this;
    this.restOfTick = undefined;
    if (restOfTick) this.whileStepping(restOfTick);
  }

  override step(): never {
    return refuse('argument', NAME, 'the game steps this world. Call update() or step() on the foes.');
  }

  override changeLevel(): never {
    return refuse('argument', NAME, "the level is the game's own, so changeLevel() cannot replace it.");
  }

  override setTile(column: number, row: number, tile: string): void {
    checkedTile(this.level, column, row, tile);
    this.host.setTile(column, row, tile);
  }

  /** The host and the game hold on to actors and brains, so a rewind must bring back the very same objects. */
  override [ownSnapshot](): OwnSnapshot {
    const own = super[ownSnapshot]();
    const actors = this.actors.map((actor) => ({ actor, spec: actor.spec, brain: actor.brain }));
    const programs = this.actors.map(({ brain }) => brain?.program);
    const restore = (): void => {
      // A brain may have been reloaded since.
      for (const [i, { brain }] of actors.entries())
        if (brain && brain.program.behaviour !== programs[i]?.behaviour) brain.switchProgram(programs[i] as Program);
      this.actorList.replaceAll(actors.map(({ actor, ...kind }) => Object.assign(actor, kind)));
      own.restore();
    };
    return { ...own, restore };
  }

  private whileStepping(work: () => void): void {
    this.actorList.invalidatePositions();
    this.isStepping = true;
    try {
      work();
    } finally {
      this.isStepping = false;
    }
  }
}

export class HostedActor extends WorldActor {
  declare readonly world: HostedWorld;
  /** The game has let go of its sprite. The actor leaves the world's list only before the next tick. */
  isReleased = false;
  /** What the game knows the actor as. The host sets this. */
  foe: unknown = undefined;

  get [CLIPS_OF_BODY](): KindSpec['clips'] {
    return this.spec.clips;
  }

  override get summoner(): HostedActor | undefined {
    const summoner = super.summoner as HostedActor | undefined;
    return summoner?.isReleased ? undefined : summoner;
  }

  override get health(): number {
    return this.rawHealth;
  }

  /** A puppet's health is its game's. A loss is offered to the game as a hit, and a gain is ignored. */
  override set health(health: number) {
    if (!isHero(this)) super.health = health;
    else if (inArgument.number(health, 'hero › health') < this.health) drainHealth(this, 'drain', this.health - health);
  }

  override move(vx: number, vy?: number): void {
    if (this.world.isStepping) super.move(vx, vy);
    else this.moveOutsideStep(vx, vy);
  }

  /** This is apart from `move`, which runs on every tick and so must hold no closure. */
  private moveOutsideStep(vx: number, vy: number | undefined): void {
    this.world.host.aroundMove(this, () => super.move(vx, vy), vy !== undefined);
  }

  // The game does not declare its controls, so one that it leaves out of its input is simply not held.

  override held(control: string): boolean {
    return getOwn(this.world.host.input, control) === true;
  }

  override pressed(control: string): boolean {
    return this.held(control) && getOwn(this.world.host.lastInput, control) !== true;
  }

  override get pointer(): Point | undefined {
    return this.world.pointer;
  }

  override sound(name: string, options: SoundOptions = {}): void {
    super.sound(name, options);
    this.world.host.onSound(this, name, options);
  }

  override startLoop(sound: string): void {
    super.startLoop(sound);
    this.world.host.onLoopsChanged(this);
  }

  override stopLoop(sound: string): void {
    super.stopLoop(sound);
    this.world.host.onLoopsChanged(this);
  }
}
