// The public interface between a game and the tools. A scene is one such game, and `defineGame` makes others.
import type { Facing } from '../body/index.js';
import type { Brain, Settings, Snapshot, Tunable } from '../brain/index.js';
import type { Deed } from '../brain/internal.js';
import type { Level, Point } from '../level/index.js';

/** How a game is seen. In side view, gravity pulls actors down. From above, only projectiles fall. */
export type Perspective = 'side' | 'top-down';

export const PERSPECTIVES: readonly Perspective[] = ['side', 'top-down'];

/** The controls that are held during one tick: `{ right: true, jump: true }`. */
export interface Input {
  /** The pointer's position in the level, in tiles. It is present only while the pointer is pressed. */
  readonly pointer?: Point;
  /** Whether the control with this name is held. A control that is left out is not held. */
  readonly [control: string]: boolean | Point | undefined;
}

/** How a fight ended for the hero. */
export type Outcome = 'won' | 'lost';

/** A sound or a visual to present once. An effect changes nothing in the world. */
export interface Effect {
  /** What happened. Brains make `sound` and `visual` effects, and the world makes the others. */
  readonly type: 'sound' | 'visual' | 'hit' | 'death' | 'break';
  /**
   * For a sound or a visual, the name that the brain gave. For a hit, the attack. Otherwise it is the actor's kind, or
   * the item or prop that broke.
   */
  readonly name: string;
  /** The id of the actor concerned, which for a hit is the victim. It is 0 for a prop's effect. */
  readonly actor: number;
  /** The x at which the effect happened, in tiles. */
  readonly x: number;
  /** The y at which the effect happened, in tiles. */
  readonly y: number;
  /** For a hit, the direction in which the blow travels. */
  readonly facing: Facing;
  /** A sound's pitch as a multiple of its usual pitch, if the brain gave one. */
  readonly pitch?: number;
  /** A sound's volume as a multiple of its usual volume, if the brain gave one. */
  readonly volume?: number;
}

/** A rectangle, given by its top left corner and its size. */
export interface Rect {
  /** The x of the left edge, in tiles. */
  readonly left: number;
  /** The y of the top edge, in tiles. y runs down. */
  readonly top: number;
  /** The width, in tiles. */
  readonly width: number;
  /** The height, in tiles. */
  readonly height: number;
}

/**
 * A debug shape. It is `lit` while its condition is true, as when a probe touches something or a ray sees its target.
 */
export type Gizmo = { readonly label: string; readonly lit?: boolean } & (
  | { readonly shape: 'line'; readonly points: readonly Point[] }
  | { readonly shape: 'circle'; readonly centre: Point; readonly radius: number }
  | ({ readonly shape: 'box' } & Rect)
);

/** One thing that happened to an actor. `name` is the state, goal, kind, attack or event concerned. */
export type GameTraceEntry = {
  readonly tick: number;
  readonly actor: number;
  readonly kind: string;
  readonly x: number;
  readonly y: number;
} & TraceDetail;

/** The fields of a trace entry that depend on its `event`. */
export type TraceDetail =
  | Deed
  | { readonly event: 'spawn' | 'remove'; readonly name: string }
  | ({
      readonly event: 'hit';
      readonly name: string;
      readonly health: number;
      readonly damage: number;
      readonly attacker: number;
    } & HitDetails);

/** What a defence did to a hit. */
export type DefenceResult = 'blocked' | 'parried' | 'reflected' | 'absorbed';

/** What is special about a hit. An ordinary hit has none of these. */
export interface HitDetails {
  /** What the victim's defence did. The hit then did no damage, unless that defence lets some through. */
  readonly result?: DefenceResult;
  /** The name of the defence that stopped or scaled the hit. */
  readonly defence?: string;
  /** The name of the hurtbox that was hit, if the victim's kind has `hurtboxes`. */
  readonly hurtbox?: string;
  /** Whether the attacker took hold of the victim. */
  readonly grabs?: boolean;
  /** Whether the victim's stance broke. */
  readonly breaksStance?: boolean;
  /** Whether the victim's defence broke the attacker's stance. */
  readonly breaksAttackersStance?: boolean;
  /** If this is an owner's share of a hit on one of its parts, the name of that part. */
  readonly throughPart?: string;
}

/** Whether a hit was defended against, and cost its victim no health. */
export function isHarmless({ result, damage }: HitDetails & { readonly damage: number }): boolean {
  return result !== undefined && damage === 0;
}

/** Whether a trace entry is a hit that counts against its victim, because no defence made it harmless. */
export function isHitTaken(entry: GameTraceEntry): entry is GameTraceEntry & { readonly event: 'hit' } {
  return entry.event === 'hit' && !isHarmless(entry);
}

/** Receives each trace entry as it happens. */
export type GameListener = (entry: GameTraceEntry) => void;

/** A creature or a projectile, as bots and tools see it. Distances are in tiles, and y runs down. */
export interface GameActor {
  /** The number by which effects and traces refer to this actor. */
  readonly id: number;
  /** What sort of thing it is, such as `slime`. */
  readonly kind: string;
  /** The actor's team. The hero is in the team `hero`, and the enemies to beat are in the team `foe`. */
  readonly team: string;
  /** The x of the middle of its body. */
  readonly x: number;
  /** In side view, the y of its feet. From above, the y of the middle of its body. */
  readonly y: number;
  /** Its speed to the right, in tiles a second. */
  readonly vx: number;
  /** Its speed downwards, in tiles a second. */
  readonly vy: number;
  /** The width of its body. */
  readonly width: number;
  /** The height of its body. */
  readonly height: number;
  /** The health that it has left. */
  readonly health: number;
  /** The health that it has when it is unhurt. */
  readonly maxHealth: number;
  /** Whether it is a shot, and not a creature. */
  readonly projectile?: boolean;
  /** The name of the attack that it is making. */
  readonly attack?: string;
  /** The name of the attack that it is winding up. */
  readonly telegraph?: string;
  /** Its foekit brain, if it has one. */
  readonly brain: Brain | undefined;
  /** The actor that it is a part of. */
  readonly owner?: GameActor;
}

/** One fight in progress. The same seed and the same inputs always lead to the same state. */
export interface RunningGame {
  /** The seed of every random choice in this fight. */
  readonly seed: number;
  /** How many steps have been taken since the fight began. */
  readonly tick: number;
  /** How the fight ended, once it has. */
  readonly outcome: Outcome | undefined;
  /** Whether the game is seen from the side or from above. */
  readonly perspective: Perspective;
  /** The actor that the inputs control. Read this again after each step. */
  readonly hero: GameActor;
  /** Every creature and projectile, the hero included. Read it again after each step. */
  readonly actors: readonly GameActor[];
  /** The tiles, if the game gives them. */
  readonly level: Level | undefined;

  /** Plays one tick with these controls held, and returns the hits, deaths and other effects of that tick. */
  step(input?: Input): readonly Effect[];
  /** Finds an actor by id. It returns undefined once the actor has left the game. */
  actor(id: number): GameActor | undefined;
  /** Calls a listener with everything that happens. Returns a function that stops listening. */
  trace(listener: GameListener): () => void;
  /** A short text that differs between fights that have gone differently. */
  hash(): string;
  /** Marks the present moment, so that `rewind` can come back to it. */
  snapshot(): Snapshot;
  /** Goes back to a snapshot. It returns a promise only when it has to restart a game whose `start` is async. */
  rewind(snapshot: Snapshot): void | Promise<void>;
}

/** `Promise<Input>` if the game's `rewind` can return a promise, and otherwise `never`. */
type LateInput<Rewound> = Rewound extends Promise<void> ? Promise<Input> : never;

/** Returns the controls to hold on the next tick. If the game's `rewind` can return a promise, then so can a bot. */
export type GameBot<Running extends RunningGame> = (game: Running) => Input | LateInput<ReturnType<Running['rewind']>>;

/** A bot of your own. */
export interface GameBotConfig<Running extends RunningGame> {
  /** The bot's name in results, and for the `--bot` flag. */
  readonly name: string;
  /** Makes the bot for one fight. */
  readonly start: (game: Running) => GameBot<Running>;
}

/**
 * The bots that a scene or a game declares: either an object of `start` functions by name,
 * or a list of `{ name, start }`.
 */
export type DeclaredBots<Running extends RunningGame> =
  Readonly<Record<string, GameBotConfig<Running>['start']>> | readonly GameBotConfig<Running>[];

/** The options for starting one fight of a game. */
export interface GameStartOptions {
  /** The seed of every random choice. Default 1. */
  readonly seed?: number;
  /** New values for the game's tunables. */
  readonly set?: Settings;
  /** A trace listener, which is attached before the first actor spawns. */
  readonly trace?: GameListener;
}

/** Anything that the lab can test: a scene, or a game of your own from `defineGame`. */
export interface Game<Running extends RunningGame = RunningGame> {
  /** Reports and replays carry this name. */
  readonly name: string;
  /** One line that describes the game. */
  readonly about: string;
  /** The perspective that its fights begin in. */
  readonly perspective: Perspective;
  /** The buttons that an `Input` may hold. */
  readonly controls: readonly string[];
  /** Everything that `set` can change. */
  readonly tunables: readonly Tunable[];
  /** The bots that it declares, which the tools offer beside the built-in ones. */
  readonly bots: readonly GameBotConfig<Running>[];
  /** Starts a new fight, at tick 0. */
  start(options?: GameStartOptions): Promise<Running>;
}

/** Where a replay first differs from the game's present rules. */
export interface Divergence {
  /** The first checked tick that differs. Checks are at most a second apart. */
  readonly tick: number;
  /** What differs, such as `huntress 2 › x is 20.5, but was 21`. */
  readonly reason: string;
}

/** The result of playing a replay. */
export interface ReplayResult {
  /** Whether the fight went exactly as it was recorded. */
  readonly ok: boolean;
  /** The ticks since the fight began. */
  readonly ticks: number;
  /** The fight's hash at the end of the replay. */
  readonly hash: string;
  /** How the fight ended, if it did. */
  readonly outcome: Outcome | undefined;
  /** How many times the hero was hit. */
  readonly hitsTaken: number;
  /** Where it first differed from the recording, if it did. */
  readonly divergence: Divergence | undefined;
}

/**
 * A recorded fight of a game of your own, as JSON. Store the whole object. Its other fields are not part of the API.
 */
export interface GameReplay {
  /** Tells this file from foekit's other files. */
  readonly format: 'foekit-game-replay';
  /** The version of the format. */
  readonly version: number;
  /** The game's name. */
  readonly game: string;
  /** The file that defines the game, where the command wrote the replay. */
  readonly source?: string;
}
