// The records that systems and features work on. The classes in facades/ hold them, and add the public methods.
import type { BrainHost, RunningBrain } from '../../brain/internal.js';
import {
  hypot,
  inSave,
  loadTime,
  type Memory,
  merged,
  type RandomStream,
  type Snapshot,
  type SnapshotBuffer,
  saveTime,
} from '../../core/index.js';
import type { Buttons } from '../../game/internal.js';
import type { Box, ClipBox, Level, Point, Spawn } from '../../level/index.js';
import type { KindSpec, TunedKind } from '../definitions/kind.js';
import type { PhysicsDefinition, SceneSpec, Setup, Size } from '../definitions/scene.js';
import type { Stats } from '../definitions/stats.js';
import type {
  Actor,
  DefenceResult,
  Effect,
  Load,
  Outcome,
  Perspective,
  PropView,
  Status,
  WorldListener,
} from '../types.js';
import type { ActorList, ListedActor } from './actor-list.js';
import { type CombatState, NO_COMBAT, withCombatChanges } from './combat-fields.js';
import { type ACTOR_FIELDS, type BASE_EXTRA_FIELDS, type Field, RIGHTWARD, type ValuesOf } from './fields.js';
import type { LevelCopy, TileChanges } from './tile-changes.js';

export type ActorFields = ValuesOf<typeof ACTOR_FIELDS>;

/** Where an actor came from. It is replaced only when a projectile is reflected. */
export interface Origin {
  readonly team: string;
  /** The id of the actor that fired it, or 0. */
  readonly shooter: number;
  /** The name of the attack that a touch of its body counts as. */
  readonly contactAttack: string;
  /** What its shooter gave it to do on a hit, in place of its kind's own values. */
  readonly load: Load | undefined;
}

/** The public members that the systems read too. They are worked out from the fields. */
type ActorGetters = Pick<Actor, 'kind' | 'width' | 'height' | 'depth' | 'level' | 'facing' | 'z' | 'heading' | 'gaze'> &
  Pick<Actor, 'health' | 'thinking' | 'invulnerable' | 'staggered'>;

export interface ActorState
  extends BrainHost,
    ActorFields,
    Readonly<ActorGetters>,
    Omit<ListedActor, keyof ActorFields> {
  readonly world: WorldState;
  spec: KindSpec;
  tunedKind: TunedKind;
  readonly stats: Stats;
  origin: Origin;
  brain: RunningBrain | undefined;
  /** An actor that needs none of these fields, as in a duel, has none and pays nothing for them. */
  extras: Extras | undefined;
  /** Returns the extras, and first makes them if the actor has none. */
  ensureExtras(): Extras;
  isAlive(): boolean;

  // These have a meaning only within a tick, so no snapshot or save holds them.
  fromX: number;
  fromY: number;
  wasHurt: boolean;
  /** The `Blocked` flags of the sides on which its last move was stopped. */
  blockedSides: number;
  stopTracing: (() => void) | undefined;

  // Features supply these, so that the systems need not know of any feature.
  readonly mount: ActorState | undefined;
  /** Multiplies the velocity that the actor's brain has asked for. */
  readonly speedFactor: number;
  afflict(status: Status): void;
  damageAfterArmour(damage: number): number;
}

/** The values of an actor's extras. Each feature that has such fields adds them to this interface. */
export interface ExtraFields extends ValuesOf<typeof BASE_EXTRA_FIELDS> {
  combat: CombatState | undefined;
}

export type Extras = ExtraFields & ExtrasBase;

/** The part of an actor's extras that is not a plain field of the table. */
export class ExtrasBase {
  /** Its height before this tick's move. */
  fromZ: number;
  headingX: number;
  headingY: number;
  /** The heading is made into a point only when it is asked for, because a crowd turns on every tick. */
  private headingPoint: Point | undefined;

  constructor() {
    // V8 reserves room in the object for each assignment here, and the table's fields then fit in that room too.
    this.fromZ = 0;
    this.headingX = 1;
    this.headingY = 0;
    this.headingPoint = RIGHTWARD;
  }

  get heading(): Point {
    this.headingPoint ??= Object.freeze({ x: this.headingX, y: this.headingY });
    return this.headingPoint;
  }

  set heading(heading: Point) {
    this.setHeading(heading.x, heading.y);
    this.headingPoint = heading;
  }

  setHeading(x: number, y: number): void {
    this.headingX = x;
    this.headingY = y;
    this.headingPoint = undefined;
  }

  /** An actor that stops keeps the heading that it had. */
  headAlong(vx: number, vy: number): void {
    const speed = hypot(vx, vy);
    if (speed > 1e-9) this.setHeading(vx / speed, vy / speed);
  }
}

export function combatOf({ extras }: ActorState): CombatState {
  return extras?.combat ?? NO_COMBAT;
}

export function changeCombat(actor: ActorState, changes: Partial<CombatState>): void {
  actor.ensureExtras().combat = withCombatChanges(combatOf(actor), changes);
}

/** How much time passes for an actor's body in some of the world's time. None passes during hit-stop. */
export function bodyFlicks(actor: ActorState, worldFlicks: number): number {
  const combat = actor.extras?.combat;
  const flicks = combat ? Math.max(worldFlicks - combat.hitStopFor, 0) : worldFlicks;
  return Math.round(flicks * actor.rawTimeScale);
}

/** How much time passes for an actor's brain in some of the world's time. None passes while it is staggered or not thinking. */
export function brainFlicks(actor: ActorState, worldFlicks: number): number {
  return actor.staggered || !actor.thinking ? 0 : bodyFlicks(actor, worldFlicks);
}

export interface WorldState {
  readonly scene: SceneSpec;
  setup: Setup;
  motion: MotionStrategy;
  readonly actorList: ActorList<ActorState>;
  readonly buttons: Buttons;
  /** The scene's own memory. */
  readonly memory: Memory;
  readonly random: RandomStream;
  readonly physics: PhysicsState | undefined;
  /** Only a world that runs inside another engine has a host. Its heroes are then puppets, which that engine moves. */
  readonly host: WorldHost | undefined;
  surroundings: Surroundings;
  tick: number;
  rawTimeScale: number;
  outcome: Outcome | undefined;
  /** A checksum of the inputs so far. It tells a recorder whether a rewind went into the recorder's own past. */
  inputChecksum: number;
  /**
   * The world as its last rewind left it, if it is being recorded. The recorder compares the world with this, to notice a
   * change made since. It is not the game's own snapshot, because the game may write over that.
   */
  rewoundTo: Snapshot | undefined;
  listeners: readonly WorldListener[];
  /** How many snapshots have been taken of this world. A list that was made since the last one is shared with none. */
  snapshots: number;

  // These have a meaning only within a tick, so no snapshot or save holds them.
  isStepping: boolean;
  effects: Effect[] | undefined;
  readonly events: PendingEvents;
  /** The work that waits for the end of the tick. */
  readonly postponed: (() => void)[];
  /** How many rounds of postponed work this tick has had. */
  postponedRounds: number;
  /** The first error that the user's code has thrown in this tick. */
  deferredError: unknown;

  // These are worked out from the fields.
  /** The level with its changed tiles. `updateLevel` sets this. */
  level: Level;
  /** The copy of the level into which the changed tiles are written. It is made at the first change. */
  levelCopy: LevelCopy | undefined;
  readonly actors: readonly ActorState[];
  /** The first hero. */
  readonly hero: ActorState;
  readonly heroes: readonly ActorState[];
  readonly heroCount: number;
  /** How much time a tick covers, at the world's time scale. */
  readonly tickFlicks: number;
  actor(id: number): ActorState | undefined;

  /** Makes an actor that is not yet in the list. */
  createActor(id: number, tunedKind: TunedKind, origin: Origin, randomState?: number): ActorState;
}

export type QueuedEvent = readonly [name: string, payload: unknown];

/** The events that brains are told of once all of a tick's hits have landed. */
export class PendingEvents {
  queues: Map<ActorState, QueuedEvent[]> | undefined = undefined;
  /** The actors that have been sent an alert in this tick. */
  alerted: Set<ActorState> | undefined = undefined;
  isAnyActorHurt = false;
  /** While this is true, an event that is sent between ticks waits in its queue. */
  isDelivering = false;
}

/** Singles out one enemy, so that the lab can study it. Other enemies hurt nobody, and the fight has no outcome. */
export interface AttackFilter {
  readonly actor: number;
  /** The attacks that hurt nobody, whoever makes them. */
  readonly muted: readonly string[];
}

const attackFilter: Field<AttackFilter | null> = {
  initial: null,
  savedAs: 'spotlight',
  load(data, place) {
    if (data === null) return null;
    const { actor, muted } = inSave.record(data, place);
    return {
      actor: inSave.number(actor, `${place}.actor`, { integer: true }),
      muted: inSave.list(muted, `${place}.muted`).map((name) => inSave.text(name, `${place}.muted`)),
    };
  },
};

/** How long the level's platforms have been moving, in flicks. It stays 0 in a level that has none. */
const platformTime: Field<number> = {
  initial: 0,
  save: (flicks) => (flicks === 0 ? undefined : saveTime(flicks)),
  load: (data, place) => loadTime(data ?? 0, place),
};

/** The fields of a world's surroundings. The features add more rows, and features/tables.ts joins them. */
export const BASE_SURROUNDING_FIELDS = { attackFilter, platformTime };

/** The values of those fields. Each feature that has such fields adds them to this interface. */
export interface SurroundingFields extends ValuesOf<typeof BASE_SURROUNDING_FIELDS> {}

/**
 * All of a world that is not an actor. It is replaced and never changed, so a snapshot holds only one reference to it. The
 * noises and the tokens are changed in place, but only while no snapshot shares them.
 */
export interface Surroundings extends Readonly<SurroundingFields> {
  /** The level that `changeLevel` last brought, as it was then. */
  readonly enteredLevel: Level | undefined;
  /** How the tiles differ from those of `enteredLevel`, or else from those that the world began with. */
  readonly tileChanges: TileChanges;
}

export function changeSurroundings(world: WorldState, changes: Partial<Surroundings>): void {
  world.surroundings = merged(world.surroundings, changes);
}

/**
 * All that differs between a side view and a top-down view. A world holds one of the two strategies. In a side view a
 * position is the middle of a body's feet. From above it is the middle of a footprint.
 */
export interface MotionStrategy {
  readonly perspective: Perspective;
  /** Whether things fall down the screen. Where they do not, they have a height `z`, and the level is walled all round. */
  readonly hasGravity: boolean;
  /** How far an actor's position is above the bottom of the tile that it spawns in. */
  readonly spawnOffset: number;

  /** How much room a body takes along y. */
  sizeAlongY(depth: number, height: number): number;
  /** How far the bottom of a body's box is below its position. */
  offsetToBottom(depth: number): number;
  /** How far the middle of a body's box is above its position. */
  offsetToMiddle(height: number): number;
  /** The point itself if a body fits there, or a point just beside it that is clear of the walls. */
  freeSpotNear(level: Level, point: Point, size: Size): Point | undefined;
  /** Whether any part of a creature's body is in a solid tile, or beyond a wall of the level. */
  isInWall(creature: ActorState): boolean;
  /** Whether an actor that has just been put somewhere stands on the floor. */
  isOnFloor(actor: ActorState): boolean;

  /** Turns an actor along a velocity, beyond making it face left or right. */
  turnAlong(actor: ActorState, vx: number, vy: number): void;
  /** Gives a new projectile its height and its upward speed. */
  launch(projectile: ActorState, z: number, vz: number): void;
  /** These are given flicks and not seconds, because V8 may allocate a fraction that is passed to a function. */
  moveCreature(creature: ActorState, flicks: number): void;
  moveProjectile(projectile: ActorState, flicks: number): void;

  hitboxCentre(owner: ActorState, box: ClipBox): Point;
  /** Whether no wall keeps an attacker's hitboxes from a victim, at a time from 0 to 1 in this tick's moves. */
  canStrike(attacker: ActorState, victim: ActorState, time: number): boolean;
  /** The direction in which a hit at such a time throws its victim, as a vector of length 1. */
  hitDirection(attacker: ActorState, victim: ActorState, time: number): Point;
  knockBack(victim: ActorState, direction: Point, speed: number): void;
}

/** A hit that a world offers to the game that controls a puppet. */
export interface PuppetHit {
  readonly attack: string;
  readonly damage: number;
  readonly tags?: readonly string[];
  readonly attacker?: ActorState;
  readonly direction?: Point;
}

/** How a game has taken a hit. Without a `result` the hit has landed. The other values are those of a defence. */
export interface PuppetAnswer {
  readonly result?: DefenceResult;
  readonly attackerPoise?: number;
  readonly hitStop?: number;
}

/** What the systems ask of `foekit/host`, and what they tell it. */
export interface WorldHost {
  /** Whether dead creatures stay until the game removes them. */
  readonly keepsDead: boolean;
  /** Whether an actor is in the fight. The game's code can switch a sprite off or destroy it in the middle of a tick. */
  isInFight(actor: ActorState): boolean;
  /** Has the game take a hit for a puppet. Returns undefined if the game turns the hit down. */
  offerHit(puppet: ActorState, hit: PuppetHit): PuppetAnswer | undefined;
  /** The health that the game gives a puppet now. */
  healthOf(puppet: ActorState): number;
  /** Gets a sprite ready for the next actor. Returns false if the game has none, and then nothing is fired. */
  prepareToFire(shooter: ActorState, kind: string): boolean;
  /** Is called when an actor has joined the world or has become another kind, before any of its code runs. */
  onAdded(actor: ActorState): void;
  onRemoved(actor: ActorState): void;
  /** A hosted world gives each effect to its host at once, and does not collect them. */
  onEffect(effect: Effect): void;
}

/** All that the world knows of `foekit/physics`, so that it need not load any of it. */
export interface PhysicsPlugin extends PhysicsDefinition {
  attach(world: WorldState): PhysicsState;
}

/** The props of one world. */
export interface PhysicsState {
  /** Checks a level's spawns, and returns a function that replaces all props with them. */
  prepare(level: Level, spawns: readonly Spawn[]): () => void;
  /** Whether a prop of a kind would be clear of walls and other props at a point. */
  fits(kind: string, at: Point): boolean;
  /** Is called when the tunables have changed. */
  retune(): void;
  /** Runs after the actors have moved, and before hits are found. */
  step(flicks: number): void;
  /** The level, with the props that this actor meets as obstacles. */
  levelFor(actor: ActorState): Level;
  /** How much of a move along one axis an actor can make before a prop stops it. */
  clearDistance(actor: ActorState, box: Box, axis: 'x' | 'y', move: number): number;
  view(): PropView[];
  write(buffer: SnapshotBuffer): void;
  read(buffer: SnapshotBuffer): void;
  /** The props as plain data, which is hashed. */
  save(): object;
  /** The engine's own data, with which a restored world goes on exactly. It is not hashed, and a save opens without it. */
  saveEngine(): object | null;
  load(data: unknown, engine: unknown, place: string): void;
}
