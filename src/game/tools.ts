// All that the lab and the timeline ask of a game, beyond its public interface. What not every game can do is optional.
import type { Facing } from '../body/index.js';
import type { Description, Settings, Snapshot } from '../brain/index.js';
import type { Program, RunningBrain } from '../brain/internal.js';
import { foekitError, inArgument, type Overrides, type RandomStream, type Tunables } from '../core/index.js';
import type { Clip, Level, Point } from '../level/index.js';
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
  ReplayResult,
  RunningGame,
} from './game.js';

/** A change from outside the game. */
export type Edit =
  /** New values for tunables. */
  | { readonly set: Settings }
  /** One of the scene's actions, with plain data for it. */
  | { readonly action: string; readonly payload?: unknown }
  /** Stops the brain of the actor with this id for good, and leaves its body standing. */
  | { readonly park: number };

/** A replay in any of the stored formats. */
export interface StoredReplay {
  readonly format: string;
  readonly version: number;
  readonly source?: string;
}

/** All that one tick took from outside. */
export interface RecordedTick extends HeldInput {
  readonly edits: readonly Edit[] | undefined;
}

/** A snapshot in a fight's history, and the steps from there to the next one. */
export interface Keyframe {
  readonly snapshot: Snapshot;
  readonly steps: readonly RecordedTick[];
  /** Whether a replay should check the state here. The other keyframes mark where play stood still. */
  readonly isCheckpoint: boolean;
}

export interface FightSetup extends GameStartOptions {
  /** Only a scene takes another level, or another cast. */
  readonly level?: Level;
  readonly spawn?: Readonly<Record<string, string>>;
}

/** Follows a replay as it is played. */
export interface ReplayFollower {
  /** Plays one recorded tick. */
  step(game: LiveGame, input: Input, edits: readonly Edit[]): readonly Effect[];
  /**
   * Is given the fight when the replay begins, and is then responsible for closing it. A world is given again, with a
   * `reason`, whenever it has differed from the recording and goes on from a recorded save.
   */
  resume?(game: LiveGame, reason: string | undefined): void;
  /** Is called after each checkpoint, so that a page can stay responsive. */
  onCheckpoint?(): Promise<void> | undefined;
}

/** Is told of each tick before it is played, so that a watchdog can tell a long job from an endless loop. */
export type Heartbeat = (seed: number, tick: number) => void;

/** A game's definition, as the tools see it. */
export interface GameSpec extends Omit<Game, 'start' | 'bots'> {
  readonly ticksPerSecond: number;
  readonly allTunables: Tunables;
  /** Each takes the running game that `start` returns. */
  readonly bots: readonly GameBotConfig<never>[];
  /** A scene knows its kinds before it starts. In another game they are only found by playing. */
  readonly catalog?: Catalog;
  /** The tunables of a scene that belong to none of its kinds. In another game, no tunable belongs to a kind. */
  readonly ownTunables?: Tunables;
  start(options?: FightSetup): Promise<LiveGame>;
  /** Goes on from a save. Only a scene has saves. */
  restore?(save: unknown): Promise<LiveGame>;
  playReplay(replay: unknown, follower?: ReplayFollower): Promise<ReplayResult>;
  /** The same game, whose fights call `heartbeat` as they start and step. */
  withHeartbeat(heartbeat: Heartbeat): GameSpec;
}

/** What a scene can say of its kinds without playing. */
export interface Catalog {
  /** The names of the kinds of actor and prop. */
  readonly names: readonly string[];
  /** The team that a kind has, if it declares one. */
  teamOf(kind: string): string | undefined;
  /** The kinds that have a brain, with these tunables. */
  brains(set: Settings): KindWithBrain[];
  /** How many spawns the level has. */
  countSpawns(setup: FightSetup): number;
  /** The tunables that let the hero outlive any one blow, where he has them. */
  toughHeroSettings(): Settings;
}

export interface KindWithBrain {
  readonly name: string;
  readonly isHero: boolean;
  /** The hero, what he fires or becomes, and his allies. */
  readonly isOnHerosSide: boolean;
  readonly isProjectile: boolean;
  readonly clips: Readonly<Record<string, Clip>>;
  readonly description: Description;
}

export interface LiveGameActor extends GameActor {
  readonly brain: RunningBrain | undefined;
  readonly boss: boolean;
  readonly projectile: boolean;
  readonly onFloor: boolean;
  /** Whether it cannot be hit at present. Not every game says. */
  readonly dodging?: boolean;
  /** The active states of its brain, or of the game's own state machine, outer ones first. */
  readonly states: readonly string[];
}

/** A fight in progress, as the tools see it. */
export interface LiveGame extends RunningGame {
  readonly definition: GameSpec;
  /** The tunables that have been given other values. */
  readonly overrides: Overrides;
  readonly hero: LiveGameActor;
  readonly actors: readonly LiveGameActor[];
  /** The last level that the hero has gone on to, if he has left the first. */
  readonly enteredLevel?: Level;
  /** The ways to set up a situation, which only foekit's world has. */
  readonly staging?: Staging;
  /** The ways to change a fight while it runs and to look inside it, which only foekit's world has. */
  readonly editor?: Editor;
  /** The ways to check that rewinding is exact, for a game whose state foekit does not control. */
  readonly verifier?: Verifier;

  /** Only a world takes edits. */
  step(input?: Input, edits?: readonly Edit[]): readonly Effect[];
  actor(id: number): LiveGameActor | undefined;
  /** The present health of an actor that was read on an earlier tick. */
  healthOf(actor: LiveGameActor): number;
  /** Where the game wants the hero to go next. */
  waypoint(): Point | undefined;
  /** Gives every random stream that foekit knows of another future. */
  reseed(random: RandomStream): void;
  /**
   * A number that is equal for states with the same future, given the same whole number as their `context`. It is
   * undefined if the state cannot be read.
   */
  stateKey(context: number): number | undefined;
  lookahead(): Lookahead;
  /** Starts to record from the present tick. */
  record(): { step: LiveGame['step']; replay(): StoredReplay };
  /** Makes a replay of a history of this fight, up to its outcome. The fight stays where it is. */
  replayOf(keyframes: readonly Keyframe[]): StoredReplay;
  /** Roughly how many bytes a snapshot holds, apart from the objects that have been `counted` before. */
  sizeOf(snapshot: Snapshot, counted: WeakSet<object>): number;
  /** Has a game of the user's own draw its present state. */
  draw?(): void;
  /** The point, in tiles, that lies under a place in the page's window, if a game of the user's own can say. */
  pointAt?(clientX: number, clientY: number): Point | undefined;
  /** Turns the sound of a game of the user's own off or on. */
  mute?(isMuted: boolean): void;
  /** Frees what a game of the user's own holds. */
  close?(): void;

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

/** A place in which to try futures, without changing the real fight or telling its listeners. */
export interface Lookahead {
  /** A copy of the fight as it was when the lookahead was made, or the fight itself if it cannot be copied. */
  readonly game: LiveGame;
  /** Call this before using `game`. */
  enter(): void;
  /** Brings back the real fight. `since` is a snapshot from its past, or from the tick at which `enter` was called. */
  leave(since: Snapshot): void | Promise<void>;
}

/** Two playings of the same inputs that came out differently. */
export interface Mismatch {
  /** Whether the second playing began with a rewind, or with a new start of the game. */
  readonly after: 'rewind' | 'restart';
  readonly tick: number;
  /** The kind of the first actor that differs, if one does. */
  readonly kind: string | undefined;
  /** Names the first field that differs, the likely cause, and the mend. */
  readonly message: string;
}

/** The error for a mismatch. `mismatchIn` gives the mismatch back. */
export function mismatchError(game: string, mismatch: Mismatch): Error {
  return Object.assign(foekitError('definition', game, mismatch.message), { mismatch });
}

export function mismatchIn(error: unknown): Mismatch | undefined {
  return (error as { mismatch?: Mismatch } | undefined)?.mismatch;
}

export interface Verifier {
  /** What the tools cannot do in this game, and what would let them. */
  readonly notes: readonly string[];
  /** About how many times longer a search takes than in a scene. */
  readonly searchCost: number;
  /** Asks `confirm` to check the inputs that led to the present moment too, because a verdict rests on them. */
  relyOnPresent(): void;
  /** Plays the fight so far again in a new start of the game, and throws if it differs or if any rewind has. */
  confirm(): Promise<void>;
  /** Plays the fight so far again, after a new start and after rewinds. Use the fight no further. */
  findMismatch(): Promise<Mismatch | undefined>;
  /** If a snapshot has proved inexact, this starts the same fight anew, to rewind by restarting and replaying. */
  startWithoutSnapshots(trace: GameListener | undefined): Promise<LiveGame> | undefined;
}

/** The ways in which the inspector changes a world while it runs, and looks inside it. */
export interface Editor {
  /** Throws if a step would refuse these edits. */
  checkEdits(edits: readonly Edit[]): void;
  /** Throws if a version of the scene would refuse these values, as when they make a kind that cannot be. */
  checkTuning(scene: GameSpec, overrides: Overrides): void;
  /** Loads whatever another version of the scene needs, so that `migrate` can be called. */
  prepare(scene: GameSpec): Promise<void> | undefined;
  /** Moves the present tick to another version of the scene. This world is left as it is. */
  migrate(scene: GameSpec, overrides: Overrides, setup: Pick<FightSetup, 'level' | 'spawn'>): Migration;
  /** The program that an actor's brain would get from these values, unless the actor has values of its own. */
  programWith(id: number, overrides: Overrides): Program | undefined;
  detailsOf(id: number): ActorDetails;
  /** An actor's debug shapes. It throws if the kind's code does. */
  gizmosOf(id: number): readonly Gizmo[];
}

/** A fight under a new version of its scene. */
export interface Migration {
  readonly game: LiveGame;
  /** Whether the fight could not go on, and so has started again. */
  readonly isFresh: boolean;
  /** A sentence for each thing that was not kept. */
  readonly losses: readonly string[];
}

/** What a world knows about an actor, beyond what every game reports. */
export interface ActorDetails {
  readonly facing: Facing;
  readonly clips: readonly { readonly name: string; readonly frame: number; readonly time: number }[];
  /** Its statuses, and `invulnerable` and `staggered` while it is so. */
  readonly statuses: readonly string[];
  readonly gear: readonly string[];
  readonly hitboxes: readonly {
    readonly name: string;
    readonly width: number;
    readonly height: number;
    readonly isOpen: boolean;
  }[];
}

/** What messages and the inspector call an actor. */
export function actorName({ kind, id }: Pick<GameActor, 'kind' | 'id'>): string {
  return `${kind} ${id}`;
}

/** Where the hero and an enemy stand. In side view, that is on one floor. */
export interface StagedPositions {
  readonly hero: Point;
  readonly enemy: Point;
}

/** The ways in which a tool can rearrange a world, to study one thing in it. */
export interface Staging {
  /** 1, unless something has slowed or hastened time. */
  readonly timeScale: number;
  /** A count that rises whenever an actor or a prop is made. */
  countCreated(): number;
  isHeroStriking(): boolean;
  /** Whether an actor is in the world, has health, and is not about to be removed. */
  isAlive(id: number): boolean;
  /** Takes away every actor but the hero. */
  leaveHeroAlone(): void;
  /** Lets a fight that is won or lost go on. */
  clearOutcome(): void;

  /** The id of an actor of this kind. If the level has none, one is added where there is room. */
  findOrSpawn(kind: string): number | undefined;
  /** Takes away all but the hero and one enemy, and makes the `muted` attacks harmless. */
  isolate(enemyId: number, muted?: readonly string[]): void;
  /** Finds the roomiest place for the two at a distance: with the hero in the open, or with his back to a wall. */
  findPositions(enemyId: number, distance: number, isCornered: boolean): StagedPositions | undefined;
  /** Puts the two in their places, face to face, with the hero unhurt and at rest. */
  position(enemyId: number, positions: StagedPositions): void;
  /** Moves the hero to a spot, if he fits there and would not fall out of the level. */
  moveHeroIfSafe(spot: Point): void;
  /** Gives the hero so much health that no hit kills him. */
  makeHeroUnkillable(): void;
  /** Makes the hero dodge, so that he cannot be hit. */
  makeHeroDodge(): void;
  /** Has the hero hit an enemy. Without `force`, the usual knockback applies. */
  hurt(enemyId: number, blow: { readonly attack: string; readonly damage: number; readonly force?: number }): void;
  /** Whether anything that was fired or summoned can still hurt the hero. The `attackers` kinds do not count. */
  hasHazard(attackers: ReadonlySet<string>): boolean;
  /** The edits that park an enemy, and the creatures of the `attackers` kinds that have been summoned. */
  editsToPark(enemyId: number, attackers: ReadonlySet<string>): Edit[];
  /** The state as a save has it, with every field filled in. */
  savedState(): SavedState;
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
 * Plays a replay, or its JSON text, and checks it against today's rules. Where it differs, the result says so. A scene
 * then goes on from the recorded state, and a game of your own goes on from its own.
 */
export async function playReplay<Running extends RunningGame>(
  game: Game<Running>,
  replay: unknown,
): Promise<ReplayResult> {
  return checkedGame(game, 'playReplay').playReplay(replay);
}

/**
 * Starts a fight, does some work on it, and closes it. In a game of the user's own, the result is returned only once a
 * new start has played the same. If a snapshot proves inexact, the work is done again without snapshots.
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
