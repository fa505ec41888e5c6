// What a user gives to `defineGame`.
import type { Brain } from '../brain/index.js';
import type { TuningOf } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
import type { DeclaredBots, Game, GameReplay, Outcome, Perspective, RunningGame } from './game.js';

/** Identifies one of your actors. It can be a number, a string, or the actor's own object. */
export type ActorKey = number | string | object;

/** One creature or projectile of your game at one tick. Distances are in the game's own units, and y runs down. */
export interface ActorReport {
  /** The actor's id. It must stay the same for as long as the actor exists, and no two actors may share an id. */
  readonly id: ActorKey;
  /** What sort of thing it is, such as `slime`. Reports use this name. */
  readonly kind: string;
  /** `hero` for the player and the player's shots, and `foe` for the enemies and theirs. Other teams are neutral. */
  readonly team: string;
  /** The x of the middle of its body. */
  readonly x: number;
  /** In side view, the y of its feet. From above, the y of the middle of its body. */
  readonly y: number;
  /** The width of its body. */
  readonly width: number;
  /** The height of its body. */
  readonly height: number;
  /** The health that it has left. Only a projectile may leave this out. */
  readonly health?: number;
  /** The health that it has when it is unhurt. The default is the most that it has had. */
  readonly maxHealth?: number;
  /** The name of the attack that it is making. On a projectile, the attack that the projectile belongs to. */
  readonly attack?: string | null;
  /** The name of the attack that it is winding up. */
  readonly telegraph?: string | null;
  /** The name of the state that your own code has it in, for traces and the timeline. */
  readonly state?: string | null;
  /** Whether it is a shot, and not a creature. */
  readonly projectile?: boolean;
  /** Whether it is a boss. A playtest reports how much health the bosses had left. */
  readonly boss?: boolean;
  /** Its foekit brain, which supplies `attack`, `telegraph` and `state`. */
  readonly brain?: Pick<Brain, 'describe' | 'trace'> | null;
}

/** One hit that landed in your game. */
export interface HitReport {
  /** The name of the attack. */
  readonly attack: string;
  /** The id of the actor that was hit. The default is the hero. */
  readonly victim?: ActorKey;
  /** The id of the actor that dealt the hit. */
  readonly attacker?: ActorKey;
  /** The damage that the hit dealt. The default is all the health that the victim lost on this tick. */
  readonly damage?: number;
}

/** What your `step` is given: whether each control is held, and where the pointer is while it is pressed. */
export type ControlInput<Control extends string> = { readonly [Name in Control]: boolean } & {
  /** The pointer's position, in the game's own units. */
  readonly pointer?: Point;
};

/** One running copy of your game, as your `start` returns it. Only `step` and `actors` are required. */
export interface GameInstance<Control extends string = string, Saved = unknown> {
  /** Plays one tick. */
  step(input: ControlInput<Control>): void;
  /** Lists the creatures and projectiles, the hero included. It must change nothing. */
  actors(): readonly ActorReport[];

  /** The objects that hold the game's state. A snapshot copies everything that they reach. */
  readonly state?: readonly object[];
  /** The objects that a snapshot should leave out because they never change, or a function that recognises them. */
  readonly ignore?: readonly object[] | ((object: object) => boolean);
  /** Copies the game's state. Give both `snapshot` and `rewind` to replace the automatic snapshots. */
  snapshot?(): Saved;
  /** Restores what `snapshot` returned. It may be given the same copy many times, so it must not change the copy. */
  rewind?(saved: Saved): void;

  /** Says whether the fight has ended. By default it is lost when the hero has no health, and won when no foe has any. */
  outcome?(): Outcome | undefined;
  /** Lists the hits of the tick that was just played. By default, a loss of health is blamed on the attack under way. */
  hits?(): readonly HitReport[];
  /** Gives the game's own random generator a new seed, so that bots cannot foresee its draws. */
  reseed?(seed: number): void;
  /** The walls, as a level or as rows of `#`, `=` and `.`, with the first tile at 0, 0. Use a function if they change. */
  readonly tiles?: Level | string | (() => Level | string | undefined);
  /** Says where the hero should go next. Without it, bots head for the nearest foe. */
  waypoint?(): Point | undefined;
  /** Moves an actor at once, so that `dodge` can try each attack at each distance. */
  place?(id: ActorKey, at: Point): void;
  /** Sets an actor's health, so that `check` and `dodge` can reach a boss's later phases. */
  setHealth?(id: ActorKey, health: number): void;

  /** Draws the present state. In a browser it is called once a frame, also while the game is paused. */
  draw?(): void;
  /** Turns a mouse event's `clientX` and `clientY` into a point in the game's own units, for playing in a browser. */
  pointAt?(clientX: number, clientY: number): Point;
  /** Turns sound off and on. In a browser the game is muted while a tool rewinds it or tries a future. */
  mute?(isMuted: boolean): void;
  /** Frees whatever the game holds. It is called once, when this copy is no longer needed. */
  stop?(): void;
}

/** What your `start` is given. */
export interface GameStartContext<Tuning> {
  /** The fight's seed, for a random generator of your own. `Math.random` is already seeded with it. */
  readonly seed: number;
  /** The values of the tunables for this fight. */
  readonly tuning: Tuning;
}

/** What `defineGame` takes. */
export interface GameConfig<Control extends string, Tunables, Saved = unknown> {
  /** Reports and replays carry this name. */
  readonly name: string;
  /** One line that describes the game. */
  readonly about?: string;
  /** The names of the player's buttons, at most 30. Bots steer best with `left`, `right`, `up` and `down`. */
  readonly controls: readonly Control[];
  /** The keys of each control, as `KeyboardEvent.code` names them, for playing in a browser: `{ jump: 'Space' }`. */
  readonly keys?: { readonly [Name in NoInfer<Control>]?: string | readonly string[] };
  /** Whether the game is seen from the side or from above. Default `side`. */
  readonly perspective?: Perspective;
  /** The length of one tile in the game's own units. Flags, reports and bots use tiles. Default 1. */
  readonly unit?: number;
  /** How many times `step` is called in a second of game time, from 1 to 1000. Default 60. */
  readonly ticksPerSecond?: number;
  /** The default values of everything that `--set` and `--vary` can change. */
  readonly tuning?: Tunables;
  /** Bots of your own, which the tools offer beside the built-in ones. */
  readonly bots?: DeclaredBots<RunningOwnGame>;
  /** Makes a new copy of the game, ready for its first tick. It may be async. */
  start(
    context: GameStartContext<TuningOf<Tunables>>,
  ): GameInstance<Control, Saved> | Promise<GameInstance<Control, Saved>>;
}

/** One fight in progress, in a game of your own. */
export interface RunningOwnGame extends RunningGame {
  /** Messages that say what the tools cannot do in this game, and how to make it possible. */
  readonly notes: readonly string[];
  /** A recording of the fight up to the present tick, for `playReplay` and `foekit replay`. */
  replay(): GameReplay;
  /** Ends the fight. It puts the objects in `state` back as they were at tick 0, and calls the game's `stop`. */
  close(): void;
}

/** A game of your own, as `defineGame` returns it. */
export interface OwnGame extends Game<RunningOwnGame> {
  /** The length of one tile in the game's own units. */
  readonly unit: number;
  /** How many ticks make a second of game time. */
  readonly ticksPerSecond: number;
  /** The keys that were given for each control, as `KeyboardEvent.code` names them. */
  readonly keys: Readonly<Record<string, readonly string[]>>;
}
