// The public interface between a game and the tools. A scene is one such game, and `defineGame` makes others.
import type { Facing } from '../body/index.js';
import type { Brain, Settings, Snapshot, Tunable } from '../brain/index.js';
import type { Deed } from '../brain/internal.js';
import type { Level, Point } from '../level/index.js';

/** From the side, things fall. From above, nothing does but projectiles. */
export type Perspective = 'side' | 'top-down';

export const PERSPECTIVES: readonly Perspective[] = ['side', 'top-down'];

/** The controls that are held during one tick: `{ right: true, jump: true }`. */
export interface Input {
  /** Where in the level the pointer is, for as long as it is pressed. */
  readonly pointer?: Point;
  readonly [control: string]: boolean | Point | undefined;
}

/** How a fight ended for the hero. */
export type Outcome = 'won' | 'lost';

/** Something to hear or see once. It changes nothing in the world. */
export interface Effect {
  /** Brains make sounds and visuals. The world makes the rest. */
  readonly type: 'sound' | 'visual' | 'hit' | 'death' | 'break';
  /** The brain's name for it; for a hit, the attack; otherwise the actor's kind, or the item or prop that broke. */
  readonly name: string;
  /** For a hit, the victim. For a prop's effect, 0. */
  readonly actor: number;
  readonly x: number;
  readonly y: number;
  /** For a hit, the way that the blow travels. */
  readonly facing: Facing;
  /** For a sound, where the brain gave them. */
  readonly pitch?: number;
  readonly volume?: number;
}

/** A rectangle by its top left corner. */
export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A debug shape. It is `lit` while what it stands for is so: a probe touches, or a ray sees. */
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

export type TraceDetail =
  | Deed
  | { readonly event: 'spawn' | 'remove'; readonly name: string }
  | {
      readonly event: 'hit';
      readonly name: string;
      readonly health: number;
      readonly damage: number;
      readonly attacker: number;
    };

export type GameListener = (entry: GameTraceEntry) => void;

/** A creature or a projectile, as bots and tools see it. Distances are in tiles, and y runs down. */
export interface GameActor {
  /** The number by which effects and traces refer to this actor. */
  readonly id: number;
  /** What sort of thing it is, such as `slime`. */
  readonly kind: string;
  /** The hero is in the team `hero`, and the enemies that he must beat are in the team `foe`. */
  readonly team: string;
  /** The middle of its body. */
  readonly x: number;
  /** In side view, its feet. From above, the middle of its body. */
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
  /** The actor that the inputs control. Read it again after each step. */
  readonly hero: GameActor;
  /** Every creature and projectile, the hero included. Read it again after each step. */
  readonly actors: readonly GameActor[];
  /** The tiles, if the game gives them. */
  readonly level: Level | undefined;

  /** Plays one tick with these controls held, and returns the hits, deaths and other effects of that tick. */
  step(input?: Input): readonly Effect[];
  /** Finds the actor with an id, while it is in the game. */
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

/** A promise of an input, if rewinding can give a promise, and otherwise nothing. */
type LateInput<Rewound> = Rewound extends Promise<void> ? Promise<Input> : never;

/** Says what to hold on the next tick. Where the game's `rewind` can return a promise, so can a bot. */
export type GameBot<Running extends RunningGame> = (game: Running) => Input | LateInput<ReturnType<Running['rewind']>>;

/** A bot of your own. */
export interface GameBotConfig<Running extends RunningGame> {
  /** What results and the command call it. */
  readonly name: string;
  /** Makes the bot for one fight. */
  readonly start: (game: Running) => GameBot<Running>;
}

/** The bots that a scene or a game declares: either the maker of each by its name, or a list of `{ name, start }`. */
export type DeclaredBots<Running extends RunningGame> =
  Readonly<Record<string, GameBotConfig<Running>['start']>> | readonly GameBotConfig<Running>[];

/** How one fight of a game differs from another. */
export interface GameStartOptions {
  /** The seed of every random choice. Default 1. */
  readonly seed?: number;
  /** New values for the game's tunables. */
  readonly set?: Settings;
  /** Listens from before the first actor appears. */
  readonly trace?: GameListener;
}

/** Anything that the lab can test: a scene, or a game of your own from `defineGame`. */
export interface Game<Running extends RunningGame = RunningGame> {
  /** Reports and replays carry this name. */
  readonly name: string;
  /** One line that describes it. */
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

/** Where a replay first stopped agreeing with today's rules. */
export interface Divergence {
  /** The first checked tick that differs. Checks are at most a second apart. */
  readonly tick: number;
  /** Such as `huntress 2 › x is 20.5, but was 21`. */
  readonly reason: string;
}

/** How a replay went. */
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

/** A recorded fight of a game of your own, as JSON. Store it whole; what else it holds is not part of the API. */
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
