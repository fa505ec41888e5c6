// What a user gives to `phaserGame`.
import type * as Phaser from 'phaser';
import type { TuningOf } from '../../core/index.js';
import type {
  ActorKey,
  ActorReport,
  GameConfig,
  GameStartContext,
  HitReport,
  Outcome,
  OwnGame,
} from '../../game/index.js';
import type { Level, Point } from '../../level/index.js';

/** An actor whose id, place and size are those of a game object and its Arcade body. */
export interface SpriteReport extends Omit<ActorReport, 'id' | 'x' | 'y' | 'width' | 'height'> {
  /** The game object, which is also the actor's id. If it is missing or has no body, the actor is left out. */
  readonly sprite: Phaser.GameObjects.GameObject | null | undefined;
}

/** What `phaserGame` takes. Distances are in the pixels of the game's world. */
export interface PhaserGameConfig<Control extends string, Tunables>
  extends Pick<GameConfig<Control, Tunables>, 'name' | 'about' | 'perspective' | 'ticksPerSecond' | 'tuning' | 'bots'> {
  /** The object that your game gives to `new Phaser.Game`. */
  readonly config: Phaser.Types.Core.GameConfig;
  /** The key that each control presses, by its name in `Phaser.Input.Keyboard.KeyCodes`: `{ slash: 'SPACE' }`. */
  readonly keys: { readonly [Name in Control]: string };
  /** The length of one tile in pixels. Flags, reports and bots use tiles. Default 32. */
  readonly unit?: number;
  /**
   * The folder that the addresses of your assets start from, as a path from this file or as a `URL`. The default is
   * the nearest folder named `public`, or else this file's folder.
   */
  readonly assets?: string | URL;
  /**
   * The singletons and other objects outside the Phaser game that hold state. They are reset to their first state
   * before each fight.
   */
  readonly state?: readonly object[];
  /** Other objects that a snapshot should leave out because they never change, or a function that recognises them. */
  readonly ignore?: readonly object[] | ((object: object) => boolean);

  /**
   * Takes the game to its fight, for example by starting a scene. It is called once the game has booted and its first
   * scenes have loaded, and it may be async.
   */
  start?(game: Phaser.Game, context: GameStartContext<TuningOf<Tunables>>): unknown;
  /** Says whether the fight can begin. By default it begins as soon as `actors` lists the hero. */
  ready?(game: Phaser.Game): boolean;
  /** Lists the creatures and projectiles, the hero included. It must change nothing. */
  actors(game: Phaser.Game): readonly (ActorReport | SpriteReport)[];
  /**
   * Says whether the fight has ended. By default it is lost when the hero has no health, and won when no foe has any.
   */
  outcome?(game: Phaser.Game): Outcome | undefined;
  /**
   * Lists the hits of the tick that was just played. By default, a loss of health is blamed on the attack under way.
   */
  hits?(game: Phaser.Game): readonly HitReport[];
  /** Gives a random generator of your own a new seed. `Math.random` and `Phaser.Math.RND` need no such help. */
  reseed?(game: Phaser.Game, seed: number): void;
  /** Gives the walls. By default they are the tiles and static bodies that the hero has a collider with. */
  tiles?(game: Phaser.Game): Level | string | undefined;
  /** Says where the hero should go next. Without it, bots head for the nearest foe. */
  waypoint?(game: Phaser.Game): Point | undefined;
  /** Moves an actor at once. By default, an actor whose id is a game object is moved with its body. */
  place?(game: Phaser.Game, id: ActorKey, at: Point): void;
  /** Sets an actor's health, so that `check` and `dodge` can reach a boss's later phases. */
  setHealth?(game: Phaser.Game, id: ActorKey, health: number): void;
}

/** A Phaser game, as `phaserGame` returns it. */
export interface PhaserGame extends OwnGame {
  /** In Node, the full path of the folder that the game's assets are read from. In a browser it is undefined. */
  readonly assets: string | undefined;
}
