// Everything that the lab and the timeline need from a game, beyond its public interface. A member that only some games
// can provide is optional.

import type { Facing } from '../body/index.js';
import type { Description, Settings, Snapshot } from '../brain/index.js';
import type { Program, RunningBrain } from '../brain/internal.js';
import {
  foekitError,
  inArgument,
  type Losses,
  type Overrides,
  type RandomStream,
  type Tunables,
} from '../core/index.js';
import type { Clip, Level, Point } from '../level/index.js';
import type { BulletQueries } from './bullets.js';
import type { HeldInput } from './buttons.js';
import type {
  Effect,
  Game,
  GameActor,
  GameBotConfig,
  GameListener,
  GameStartOptions,
  Gizmo,
  Input,
  Rect,
  ReplayResult,
  RunningGame,
} from './game.js';

/** A change that is made to a world from outside the game. Replays record edits. */
export type Edit =
  /** Gives tunables new values. */
  | { readonly set: Settings }
  /** Runs one of the scene's actions, with a payload of plain data. */
  | { readonly action: string; readonly payload?: unknown }
  /** Stops the brain of the actor with this id for good, and leaves its body standing. */
  | { readonly park: number };

/** A replay in any of the stored formats. */
export interface StoredReplay {
  readonly format: string;
  readonly version: number;
  readonly source?: string;
}

/** Everything that one tick received from outside: its input and its edits. */
export interface RecordedTick extends HeldInput {
  readonly edits: readonly Edit[] | undefined;
}

/** A snapshot in a fight's history, and the recorded ticks from there to the next keyframe. */
export interface Keyframe {
  readonly snapshot: Snapshot;
  readonly steps: readonly RecordedTick[];
  /** Whether a replay should check the state here. The other keyframes mark ticks at which play was paused. */
  readonly isCheckpoint: boolean;
  /** The world as this tick's step left it, if it has been changed since. `snapshot` then has the change. */
  readonly beforeChange?: Snapshot;
}

export interface FightSetup extends GameStartOptions {
  /** `level` and `spawn` replace a scene's level and cast. A user's own game refuses both. */
  readonly level?: Level;
  readonly spawn?: Readonly<Record<string, string>>;
}

/** Callbacks that follow a replay as it is played. */
export interface ReplayFollower {
  /** Plays one recorded tick. */
  step(game: LiveGame, input: Input, edits: readonly Edit[]): readonly Effect[];
  /**
   * Receives the fight when the replay begins, and must close the fight later. It is called again, with a `reason`,
   * whenever a world has differed from the recording and continues from a recorded save.
   */
  resume?(game: LiveGame, reason: string | undefined): void;
  /** Called after each checkpoint. The replay waits for a returned promise, so that a page can stay responsive. */
  onCheckpoint?(): Promise<void> | undefined;
}

/** Called before each tick, so that a watchdog can tell a long job from an endless loop. */
export type Heartbeat = (seed: number, tick: number) => void;

/** A game's definition, as the tools see it. */
export interface GameSpec extends Omit<Game, 'start' | 'bots'> {
  readonly ticksPerSecond: number;
  readonly allTunables: Tunables;
  /** The kind and the controls of each hero. Only a scene lists its heroes, and only a scene can have several. */
  readonly heroes?: readonly { readonly kind: string; readonly controls: readonly string[] }[];
  /** Each bot takes the running game that `start` returns. */
  readonly bots: readonly GameBotConfig<never>[];
  /** A scene knows its kinds before it starts. A user's game has no catalog, and its kinds are found by playing. */
  readonly catalog?: Catalog;
  /** The tunables of a scene that belong to none of its kinds. In a user's game, no tunable belongs to a kind. */
  readonly ownTunables?: Tunables;
  start(options?: FightSetup): Promise<LiveGame>;
  /** Continues a fight from a save. Only a scene has saves. */
  restore?(save: unknown): Promise<LiveGame>;
  playReplay(replay: unknown, follower?: ReplayFollower): Promise<ReplayResult>;
  /** The same game, whose fights call `heartbeat` as they start and step. */
  withHeartbeat(heartbeat: Heartbeat): GameSpec;
}

/** What a scene can report about its kinds without being played. */
export interface Catalog {
  /** The names of the kinds of actor and prop. */
  readonly names: readonly string[];
  /** The team that a kind has, if it declares one. */
  teamOf(kind: string): string | undefined;
  /** The kinds of a kind's parts at any depth, and the kinds that those can become. */
  partKindsOf(kind: string): readonly string[];
  /** Whether the scene has a kind only as a part of others. */
  isOnlyPart(kind: string): boolean;
  /** Describes the kinds that have a brain, as they are with these values of the tunables. */
  brains(set: Settings): KindWithBrain[];
  /** How many spawns the level has. */
  countSpawns(setup: FightSetup): number;
  /** The settings that let the hero survive any single hit, if the hero has such tunables. */
  toughHeroSettings(): Settings;
}

export interface KindWithBrain {
  readonly name: string;
  readonly isHero: boolean;
  /** Whether this is the hero, a kind that the hero fires or turns into, or an ally. */
  readonly isOnHerosSide: boolean;
  readonly isProjectile: boolean;
  /** The kinds that have this one as a part, at any depth. */
  readonly owners: readonly string[];
  readonly clips: Readonly<Record<string, Clip>>;
  readonly description: Description;
}

export interface LiveGameActor extends GameActor {
  readonly brain: RunningBrain | undefined;
  readonly boss: boolean;
  readonly owner?: LiveGameActor;
  /** The actor that fired or summoned it. Only a world reports this and the next two. */
  readonly summoner?: LiveGameActor;
  /** From above, the size of its footprint along y. */
  readonly depth?: number;
  /** The name of the first hitbox that it is showing as a ground marker or a warning line. */
  readonly warning?: string;
  readonly projectile: boolean;
  readonly onFloor: boolean;
  /** Whether the actor holds on to a ladder. Only a world reports this. */
  readonly climbing?: boolean;
  /** Whether the actor cannot be hit at present. Not every game reports this. */
  readonly dodging?: boolean;
  /** The actor that has grabbed it. Not every game reports this. */
  readonly heldBy?: LiveGameActor;
  /** The way that it faces. Not every game reports this. */
  readonly facing?: Facing;
  /** The active states of its brain, or of the game's own state machine, outer ones first. */
  readonly states: readonly string[];
}

/** A fight in progress, as the tools see it. */
export interface LiveGame extends RunningGame {
  readonly definition: GameSpec;
  /** The tunables that have been given other values. */
  readonly overrides: Overrides;
  readonly hero: LiveGameActor;
  /** Every hero, in order. Only a world lists them. */
  readonly heroes?: readonly LiveGameActor[];
  /** If this is one hero's view of a world with several, the index of that hero in `heroes`. */
  readonly heroIndex?: number;
  readonly actors: readonly LiveGameActor[];
  /** The level that the hero entered most recently, if the hero has left the first level. */
  readonly enteredLevel?: Level;
  /** The ways to set up a situation, which only foekit's world has. */
  readonly staging?: Staging;
  /** The ways to change a fight while it runs and to look inside it, which only foekit's world has. */
  readonly editor?: Editor;
  /** The ways to check that rewinding is exact, for a game whose state foekit does not control. */
  readonly verifier?: Verifier;

  /** Only a world takes edits. */
  step(input?: Input, edits?: readonly Edit[]): readonly Effect[];
  /** Only a world writes over an old snapshot. */
  snapshot(over?: Snapshot): Snapshot;
  actor(id: number): LiveGameActor | undefined;
  /** The present health of an actor that was read on an earlier tick. */
  healthOf(actor: LiveGameActor): number;
  /** Where the game wants the hero to go next. */
  waypoint(): Point | undefined;
  /**
   * Reseeds every random stream that foekit knows of, so that the fight takes another course. With `redrawsWaits`, each
   * brain also draws again the waits of random length that are running. A replay cannot record that.
   */
  reseed(random: RandomStream, options?: { readonly redrawsWaits?: boolean }): void;
  /**
   * Hashes the state for a search. Two states with the same future have the same key, if the whole number `context` is
   * also the same. The key is undefined if the state cannot be read.
   */
  stateKey(context: number): number | undefined;
  lookahead(): Lookahead;
  /** Starts to record from the present tick. Rewinding a world costs more until `stop` is called. */
  record(): { step: LiveGame['step']; replay(): StoredReplay; stop?(): void };
  /** Makes a replay from keyframes of this fight, up to its outcome. The fight stays at its present tick. */
  replayOf(keyframes: readonly Keyframe[]): StoredReplay;
  /** Roughly how many bytes a snapshot holds, apart from the objects that have been `counted` before. */
  sizeOf(snapshot: Snapshot, counted: WeakSet<object>): number;
  /** Asks a user's game to draw its present state. */
  draw?(): void;
  /** Converts a position in the page's window to tiles, if a user's game supports that. */
  pointAt?(clientX: number, clientY: number): Point | undefined;
  /** Turns the sound of a game of the user's own off or on. */
  mute?(isMuted: boolean): void;
  /** Frees what a game of the user's own holds. */
  close?(): void;
  /**
   * Runs work that reloads the enemies of a user's game, and reads the game again. Earlier snapshots must not be used
   * afterwards, and the fight can no longer be played again from its start.
   */
  applyEdit?(reload: () => Losses): Losses;

  /** Sets an actor's health without a hit. */
  setHealth?(id: number, health: number): void;
  /** Puts an actor somewhere else at once. */
  place?(id: number, at: Point): void;
}

/** A fight in foekit's world. */
export interface StagedGame extends LiveGame {
  readonly staging: Staging;
  rewind(snapshot: Snapshot): void;
}

export function isStaged(game: LiveGame): game is StagedGame {
  return game.staging !== undefined;
}

/** Lets a bot try possible futures, without changing the real fight or calling its listeners. */
export interface Lookahead {
  /** A copy of the fight as it was when the lookahead was made, or the fight itself if it cannot be copied. */
  readonly game: LiveGame;
  /** Call this before using `game`. */
  enter(): void;
  /** Brings back the real fight. `since` is a snapshot from its past, or from the tick at which `enter` was called. */
  leave(since: Snapshot): void | Promise<void>;
}

/** Two runs with the same inputs that had different results. */
export interface Mismatch {
  /** Whether the second run began with a rewind, or with a new start of the game. */
  readonly after: 'rewind' | 'restart';
  readonly tick: number;
  /** The kind of the first actor that differs, if one does. */
  readonly kind: string | undefined;
  /** Names the first field that differs, the likely cause, and the fix. */
  readonly message: string;
}

/** Makes the error for a mismatch. `mismatchIn` reads the mismatch back from the error. */
export function mismatchError(game: string, mismatch: Mismatch): Error {
  return Object.assign(foekitError('definition', game, mismatch.message), { mismatch });
}

export function mismatchIn(error: unknown): Mismatch | undefined {
  return (error as { mismatch?: Mismatch } | undefined)?.mismatch;
}

/** Checks that a user's game rewinds and restarts exactly. */
export interface Verifier {
  /** Messages that say what the tools cannot do in this game, and how to make it possible. */
  readonly notes: readonly string[];
  /** About how many times longer a search takes than in a scene. */
  readonly searchCost: number;
  /** If this is false, the game is rewound by restarting it and replaying. */
  readonly usesSnapshots: boolean;
  /** Whether the game has a random generator of its own, which `reseed` reaches but whose draws cannot be seen. */
  readonly hasOwnGenerator: boolean;
  /** Makes `confirm` also check the inputs that led to the present moment, because a result depends on them. */
  relyOnPresent(): void;
  /**
   * Plays the fight so far again in a new start of the game. It throws if that run differs, or if any rewind has
   * differed.
   */
  confirm(): Promise<void>;
  /** Plays the fight so far again, after a new start and after rewinds. The fight must not be used afterwards. */
  findMismatch(): Promise<Mismatch | undefined>;
  /**
   * If a snapshot has proved inexact, this starts the same fight again in a mode that rewinds by restarting and
   * replaying.
   */
  startWithoutSnapshots(trace: GameListener | undefined): Promise<LiveGame> | undefined;
}

/** The ways in which the inspector changes a world while it runs, and looks inside it. */
export interface Editor {
  /** The level and the cast that the world was started with, with which a reload starts it again if it must. */
  startOptions: Pick<FightSetup, 'level' | 'spawn'>;
  /** Throws if a step would refuse these edits. */
  checkEdits(edits: readonly Edit[]): void;
  /** Throws if a version of the scene would refuse these values, as when they make a kind invalid. */
  checkTuning(scene: GameSpec, overrides: Overrides): void;
  /** Loads whatever another version of the scene needs, so that `migrate` can be called. */
  prepare(scene: GameSpec): Promise<void> | undefined;
  /** The name that one of this world's tunables has in another version of the scene. */
  tunableNameIn(scene: GameSpec, name: string): string;
  /** Copies the present state into a world of another version of the scene. This world is not changed. */
  migrate(scene: GameSpec, overrides: Overrides, setup: Pick<FightSetup, 'level' | 'spawn'>): Migration;
  /** The program that an actor's brain would get from these values, unless the actor has values of its own. */
  programWith(id: number, overrides: Overrides): Program | undefined;
  detailsOf(id: number): ActorDetails;
  /** An actor's debug shapes. It throws if the kind's code throws. */
  gizmosOf(id: number): readonly Gizmo[];
}

/** A fight under a new version of its scene. */
export interface Migration {
  readonly game: LiveGame;
  /** Whether the fight could not continue, and so has been restarted. */
  readonly isFresh: boolean;
  /** A sentence for each thing that was not kept. */
  readonly losses: readonly string[];
}

/** What a world knows about an actor, beyond what every game reports. */
export interface ActorDetails {
  readonly facing: Facing;
  readonly clips: readonly { readonly name: string; readonly frame: number; readonly time: number }[];
  /** The actor's statuses, with `invulnerable`, `staggered` and `hit-stop` while those apply. */
  readonly statuses: readonly string[];
  readonly gear: readonly string[];
  readonly hitboxes: readonly (ShapeDetails & {
    readonly state: 'open' | 'warning' | 'closed';
    readonly tags: readonly string[];
  })[];
  /** It is empty for a kind that has no `hurtboxes`. */
  readonly hurtboxes: readonly (ShapeDetails & { readonly multiplier: number })[];
  readonly defences: readonly { readonly name: string; readonly effect: string; readonly isActive: boolean }[];
  readonly poise: { readonly left: number; readonly max: number } | undefined;
  readonly holding: GameActor | undefined;
  readonly parts: readonly { readonly name: string; readonly actor: GameActor; readonly isAttached: boolean }[];
  /** The hero that it goes for. */
  readonly hero: GameActor;
}

/** A circle's width is its diameter. A beam's width is its length, and its height is its thickness. */
export interface ShapeDetails {
  readonly name: string;
  readonly form: 'box' | 'circle' | 'beam';
  readonly width: number;
  readonly height: number;
}

/** What messages and the inspector call an actor. */
export function actorName({ kind, id }: Pick<GameActor, 'kind' | 'id'>): string {
  return `${kind} ${id}`;
}

/** Where the hero and an enemy stand. In side view, both are on the same floor. */
export interface StagedPositions {
  readonly hero: Point;
  readonly enemy: Point;
}

/**
 * The ways in which a tool can rearrange a world, to study one thing in it. An enemy that is moved, isolated or parked
 * includes its parts, and the id of a part stands for its whole there.
 */
export interface Staging {
  /** The same staging, with another of the world's heroes as "the hero". */
  forHero(index: number): Staging;
  /** Stops every other hero, so that nothing hits him and no enemy chooses him. */
  suspendOtherHeroes(): void;
  /** The speed of game time. It is 1, unless something has slowed time down or sped it up. */
  readonly timeScale: number;
  readonly hasPhysics: boolean;
  /** The bullets of patterns, if any of the scene's kinds has a pattern. */
  readonly bullets: BulletQueries | undefined;
  /** A count that rises whenever an actor or a prop is made. */
  countCreated(): number;
  isHeroStriking(): boolean;
  /** Whether an actor is in the world, has health, and is not about to be removed. */
  isAlive(id: number): boolean;
  /** An actor, followed by its living parts at any depth. It is empty if the actor has left the world. */
  withParts(id: number): readonly LiveGameActor[];
  /** Where a blow would now hurt an actor most, as a position like the actor's own. It is undefined if none would hurt. */
  weakSpotOf(id: number): Point | undefined;
  /** The box around each ground marker and warning line that an actor shows. */
  warningsOf(id: number): readonly Rect[];
  guardOf(id: number): GuardState;
  /** The names of all the hero's defences. */
  readonly heroDefences: readonly string[];
  setHeroDefence(name: string, isRaised: boolean): void;
  /** Removes every actor except the hero. */
  leaveHeroAlone(): void;
  /** Lets a fight continue after it has been won or lost. */
  clearOutcome(): void;

  /** The id of an actor of this kind. If the level has none, one is added where there is room. */
  findOrSpawn(kind: string): number | undefined;
  /** Removes every actor except the hero and one enemy, and makes the `muted` attacks harmless. */
  isolate(enemyId: number, muted?: readonly string[]): void;
  /**
   * Finds the place with the most room for the hero and an enemy, `distance` apart. The hero is in the open, or against
   * a wall if `isCornered`.
   */
  findPositions(enemyId: number, distance: number, isCornered: boolean): StagedPositions | undefined;
  /** Puts the hero and an enemy in position, face to face, with the hero unhurt and at rest. */
  position(enemyId: number, positions: StagedPositions): void;
  /**
   * Notes what the hero is doing: his brain, his hitboxes and his combat state. Returns a function that puts him back so at
   * another moment of the fight, and frees him from any grab.
   */
  noteHero(): () => void;
  /** Moves the hero to a spot, if the hero fits there and would not fall out of the level or into a hazard. */
  moveHeroIfSafe(spot: Point): void;
  /** Gives the hero so much health that no hit is fatal. */
  makeHeroUnkillable(): void;
  /** Makes the hero dodge, so that no attack can land. */
  makeHeroDodge(): void;
  /** Ends the hero's dodging and invulnerability, so that the next attack lands. */
  makeHeroVulnerable(): void;
  /** The ways in which an actor can do harm at present. Those of its parts are left out. */
  threatOf(id: number): Threat;
  /** Hits an enemy on the hero's behalf, past any defence. Without `force` or `poise`, the usual knockback or loss of poise applies. */
  hurt(enemyId: number, blow: { attack: string; damage: number; force?: number; poise?: number }): void;
  /** Whether anything that was fired or summoned can still hurt the hero. The `attackers` kinds do not count. */
  hasHazard(attackers: ReadonlySet<string>): boolean;
  /** The edits that park an enemy, and the creatures of the `attackers` kinds that have been summoned. */
  editsToPark(enemyId: number, attackers: ReadonlySet<string>): Edit[];
  /** The state in the form of a save, with every field filled in. */
  savedState(): SavedState;
}

/** How an actor stands toward hits at present. */
export interface GuardState {
  /** The names of the defences that are in force. */
  readonly defences: readonly string[];
  readonly hasSuperArmour: boolean;
  readonly hasPoise: boolean;
  readonly isStaggered: boolean;
  readonly isInHitStop: boolean;
}

export interface Threat {
  readonly hasOpenHitbox: boolean;
  readonly hasHarmfulBody: boolean;
  /** The ids of the projectiles and creatures that the actor has fired or summoned, and that are still in the world. */
  readonly fired: readonly number[];
}

export interface SavedActor {
  readonly id: number;
  readonly kind: string;
  readonly shooter: number;
}

export interface SavedState {
  readonly memory: unknown;
  readonly actors: readonly SavedActor[];
}

export function isGame(value: unknown): value is GameSpec {
  const game = value as Partial<GameSpec> | undefined;
  return typeof game?.start === 'function' && typeof game.playReplay === 'function';
}

/** Checks the first argument of a tool. */
export function checkedGame(value: unknown, tool: string): GameSpec {
  return isGame(value)
    ? value
    : inArgument.wrong(value, tool, 'a scene made by scene(), or a game made by defineGame()');
}

/**
 * Plays a replay, given as an object or as JSON text, and checks it against the game's present rules. The result says
 * where the fight first differs from the recording. After a difference, a scene continues from the recorded state, and
 * a game of your own continues from its own state.
 *
 * @example
 * ```ts
 * import { playReplay } from 'foekit/game';
 * import { duel } from 'foekit/scenes';
 * import { record } from 'foekit/world';
 *
 * const recorder = record(await duel.start({ seed: 7 }));
 * for (let tick = 0; tick < 60; tick++) recorder.step({ right: true });
 *
 * const { ok, divergence } = await playReplay(duel, recorder.replay());
 * console.log(ok ? 'The fight is the same.' : divergence?.reason);
 * ```
 */
export async function playReplay<Running extends RunningGame>(
  game: Game<Running>,
  replay: unknown,
): Promise<ReplayResult> {
  return checkedGame(game, 'playReplay').playReplay(replay);
}

/**
 * Starts a fight, runs `work` on it, and closes it. In a user's game, the result is returned only after a new start has
 * played the same way. If a snapshot proves inexact, `work` runs again without snapshots.
 */
export async function playVerified<Result>(
  definition: GameSpec,
  setup: FightSetup,
  work: (game: LiveGame) => Result | Promise<Result>,
  onRetry?: () => void,
): Promise<Result> {
  let game = await definition.start(setup);
  for (;;) {
    const { verifier } = game;
    try {
      const result = await work(game);
      await verifier?.confirm();
      game.close?.();
      return result;
    } catch (error) {
      game.close?.();
      const again = verifier?.startWithoutSnapshots(setup.trace);
      if (!again) throw error;
      onRetry?.();
      game = await again;
    }
  }
}

/**
 * The body of a foe in a user's engine has its kind's clips under this key. The user's game reports only the foe's brain, so
 * this is how the lab learns which events that brain will get, and when.
 */
export const CLIPS_OF_BODY = Symbol.for('foekit.clips');
