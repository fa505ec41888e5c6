// The public interfaces of `foekit/host`. Positions and sizes are in the game's own units, which are called pixels here.
import type { Facing, SoundOptions } from '../body/index.js';
import type { Brain, Settings } from '../brain/index.js';
import type { Point } from '../level/index.js';
import type {
  Actor,
  BulletsView,
  ClipView,
  Gizmo,
  Hit,
  HitboxView,
  HurtboxView,
  Input,
  Kind,
  Perspective,
  Rect,
  SavedActor,
  WarningView,
  World,
} from '../world/index.js';

/**
 * How foekit reads and moves the sprites of one engine. A sprite is any object that stands for a hero or a foe. All
 * positions are in the game's world, and not on the screen or within a parent.
 */
export interface Engine<Sprite> {
  /** The name of the function that the game calls, for error messages. Default `hostFoes`. */
  readonly name?: string;
  /** Returns a sprite's own position. When this changes between two steps, the game has moved the foe. */
  positionOf(sprite: Sprite): Point;
  /** Returns the box of a hero's body. For a foe it returns the box that is lined up with the foe's body. */
  boxOf(sprite: Sprite): Rect;
  /** Moves a sprite by a distance. */
  moveBy(sprite: Sprite, dx: number, dy: number): void;
  /** Makes a plain sprite for a kind, for which the game has no `onFire`. */
  createSprite(kind: string): Sprite;
  /** Removes a sprite from the game. */
  destroySprite(sprite: Sprite): void;
  /** Returns whether a sprite has been destroyed. Its foe is then released, or its hero is dead. */
  isDestroyed?(sprite: Sprite): boolean;
  /** Returns whether a sprite is switched off, as in a pool. It is then out of the fight until it is switched on again. */
  isDisabled?(sprite: Sprite): boolean;
  /** Switches a sprite off. It is called for a restored foe that was switched off when it was saved. */
  disable?(sprite: Sprite): void;
  /** Returns a sprite's velocity in pixels a second, if it has one. Otherwise a hero's is worked out from his moves. */
  velocityOf?(sprite: Sprite): Point | undefined;
  /** Is told of a foe's velocity after each move, and of a hero's when a grab or a throw has changed it. */
  setVelocity?(sprite: Sprite, vx: number, vy: number): void;
  /** Returns whether a hero stands on something that foes do not know as a wall. */
  isOnFloor?(hero: Sprite): boolean;
  /**
   * Throws if a sprite cannot be used. `place` says where the game gave it, for the error's message. `kind` is the name of
   * the kind that is to run on it, and is undefined for a hero.
   */
  checkSprite?(sprite: Sprite, place: string, kind?: string): void;
  /** Throws if the game has no animation of a name. It is asked when a kind is added. */
  checkAnimation?(name: string, place: string): void;
  /**
   * Gives the engine's own collider for a foe the size of the foe's body. It is called before the sprite is read, unless
   * the foe was added with `fit: false`. The collider is centred on the sprite, or else stands on its bottom edge.
   */
  fit?(sprite: Sprite, width: number, height: number, isCentred: boolean): void;
  /**
   * Returns whether the game has changed the size or the offset of a collider since `fit` set them. The foe then goes on as
   * if it had been added with `fit: false`.
   */
  isResized?(sprite: Sprite): boolean;
  /** Is called when a sprite becomes a foe. It may return a function, which is called when that foe is released. */
  attach?(foe: Foe<Sprite>): (() => void) | undefined;
  /** Is called once when the host is stopped, so that an adapter can remove what it has added to the engine. */
  onStop?(): void;
}

/** A game's grid of tiles. It is read again on each step, so tiles may change and the grid may move. */
export interface Tiles {
  /** The x of the grid's left edge. Default 0. */
  readonly left?: number;
  /** The y of the grid's top edge. Default 0. */
  readonly top?: number;
  /** The width of a tile, in pixels. A brain measures in these tiles. */
  readonly tileWidth: number;
  /** The height of a tile, in pixels. */
  readonly tileHeight: number;
  /** The number of columns. */
  readonly columns: number;
  /** The number of rows. */
  readonly rows: number;
  /** Says what a tile is. A one-way tile stops only what comes down onto it. */
  at(column: number, row: number): 'empty' | 'solid' | 'oneWay';
}

/** A rectangle that foes cannot pass through, in pixels. */
export interface Wall extends Rect {
  /** Whether it stops only what comes down onto it. Default false. */
  readonly oneWay?: boolean;
}

/** How a hero or a foe has answered a hit. */
export type HitAnswer = NonNullable<Hit['result']>;

/** A foe's body, hitbox or bullet has touched a hero, or a status is hurting him. */
export interface FoeHit<Sprite, Hero = Sprite> {
  /** The brain's name for the attack, `contact` for a creature's body, or the name of a status. */
  readonly attack: string;
  /** The health that the hero should lose. */
  readonly damage: number;
  /**
   * The creature or projectile that touched the hero, or the shooter of a bullet. For a status, or a bullet whose shooter
   * is gone, it is a released foe of the kind `nobody`.
   */
  readonly by: Foe<Sprite>;
  /** The hero who is hit. */
  readonly hero: Hero;
  /** The way that the blow travels, as a vector of length 1. It is (0, 0) for a status. */
  readonly direction: Point;
  /** The attack's tags, such as `unblockable` and `grab`. */
  readonly tags: readonly string[];
}

/** The name of one of the game's animations, or a name for each direction in which a foe can look. */
export type AnimationNames = string | Partial<Readonly<Record<'left' | 'right' | 'up' | 'down', string>>>;

/** The animation that a foe should show now. */
export interface FoeAnimation {
  /** The game's name for the animation. */
  readonly name: string;
  /** How many seconds into the animation the foe is. It stands still in a pause or a hit-stop, and goes back in a rewind. */
  readonly time: number;
  /** Whether to mirror the sprite. */
  readonly isMirrored: boolean;
}

/** What foes need to know of your game, and how they act on it. Every adapter takes these options. */
export interface FoesOptions<Sprite, Hero = Sprite> {
  /** The player's sprite. The hero is dead at a health of 0, or once the sprite is destroyed. */
  readonly hero: Hero;
  /** For co-op, the other players' sprites. Give undefined for a player who may join later. There can be 8 heroes in all. */
  readonly otherHeroes?: readonly (Hero | undefined)[];
  /** Returns a hero's health. By default it is the sprite's `health`, or 1 if the sprite has none. */
  readonly healthOf?: (hero: Hero) => number;
  /** Returns the controls that the player holds, for kinds that read them. Its `pointer` is in pixels. By default none is held. */
  readonly input?: () => Input;
  /** From above nothing falls, and a foe's body is centred on its sprite. Default `side`. */
  readonly perspective?: Perspective;
  /** In a game without tiles, how many pixels a brain counts as one tile. Default 32. */
  readonly unit?: number;
  /**
   * In a game without tiles, the area that foes stay in. In a side view its top and bottom are open. By default it reaches
   * at least 64 tiles beyond the heroes, the walls and the first foe, and grows to the right and down.
   */
  readonly bounds?: Rect;
  /** Kinds of open ground, such as `water`. Each function says whether there is such ground at a point in pixels. */
  readonly terrains?: Readonly<Record<string, (x: number, y: number) => boolean>>;
  /** Whether a dead creature is disposed of after 5 s, unless it is a boss, as in a world. Default false. */
  readonly removesDead?: boolean;
  /** Gives the foes the random choices that they would make in a world that is started with this seed. */
  readonly seed?: number;
  /**
   * For each kind's name, the game's animation for each of the kind's clips or states. `default` is for all others. The
   * art is taken to face right, unless it is listed under `left`.
   */
  readonly animations?: Readonly<Record<string, Readonly<Record<string, AnimationNames>>>>;
  /**
   * Called when a foe hits a hero. Your game takes the health. Return false if the hero cannot be hit now, and the function
   * is called again on each step for as long as the touch lasts. Return `blocked`, `parried`, `reflected` or `absorbed` to
   * defend against the hit, or `{ result, attackerPoise, hitStop }` to do so as one of a kind's `defences` would.
   */
  readonly onHit?: (hit: FoeHit<Sprite, Hero>) => unknown;
  /**
   * Makes a sprite for a projectile, a summoned creature or a part. foekit then places and moves the sprite. If no sprite
   * is returned, nothing is fired, and a part gets a plain sprite. Without this function, they all get plain sprites.
   */
  readonly onFire?: (kind: string, shooter: Foe<Sprite>) => Sprite | null | undefined;
  /** Disposes of a foe that has left the fight by itself, such as a broken projectile. By default its sprite is destroyed. */
  readonly onSpent?: (shot: Foe<Sprite>) => void;
  /** Called when a creature has lost all its health. By default the creature stays until your game destroys its sprite. */
  readonly onDeath?: (foe: Foe<Sprite>) => void;
  /** Shows an effect that a brain has asked for, or the result of a foe's defence, such as `parried`. */
  readonly onEffect?: (name: string, foe: Foe<Sprite>) => void;
  /** Plays a sound that a brain has asked for. */
  readonly onSound?: (name: string, foe: Foe<Sprite>, options: SoundOptions) => void;
  /** Starts or stops a looping sound. Every loop that is started is stopped, even if its foe is destroyed. */
  readonly onLoop?: (name: string, foe: Foe<Sprite>, playing: boolean) => void;
  /** Called when a brain changes a tile, so that your game can change its own. */
  readonly onTile?: (column: number, row: number, tile: string) => void;
  /** The old names of kinds, so that older saves still open. Null drops the saved foes of a kind that has been removed. */
  readonly renamed?: { readonly kinds?: Readonly<Record<string, string | null>> };
  /** Your game's own version, which saves carry. Raise it when older saves need `migrate`. Default 1. */
  readonly version?: number;
  /**
   * Brings a save from an older `version` of your game up to date, by changing the copy that it is given. `from` is the
   * version that made the save. Whatever a `renamed` option covers already has today's name.
   */
  readonly migrate?: (save: { state: { foes: SavedActor[] } }, from: number) => unknown;
}

/** The options of `hostFoes`. A game may have tiles, walls, both or neither. */
export interface HostOptions<Sprite, Hero = Sprite> extends FoesOptions<Sprite, Hero> {
  /** The game's tiles. */
  readonly tiles?: Tiles;
  /**
   * Rectangles that foes collide with, which need not lie on any grid. A list or a function is read again on each step, so
   * walls may come, go and move. Whatever is outside the `tiles` or the `bounds` is left out.
   */
  readonly walls?: readonly Wall[] | (() => Iterable<Wall>);
}

/** How one foe differs from its kind. */
export interface FoeOptions {
  /**
   * The seed of the foe's brain. By default each foe of a scene has a different seed, which depends on the order in
   * which foes are added.
   */
  readonly seed?: number;
  /** Values for the tunables of the foe's brain or body, as in `{ health: 5, speed: 2 }`. */
  readonly set?: Settings;
  /** Whether the foe's body has the kind's size. With false it has the size of the sprite's own body. Default true. */
  readonly fit?: boolean;
}

/** A creature or projectile on a sprite. Its boxes are in pixels. */
export interface Foe<Sprite, Mind = Brain | undefined> {
  /** The foe's id. The heroes are numbered from 1, and then the foes in the order in which they come. A save keeps the id. */
  readonly id: number;
  /** The name of the foe's kind. */
  readonly kind: string;
  /** The sprite that the foe controls. */
  readonly sprite: Sprite;
  /** The foe's running brain, if its kind has a brain. */
  readonly brain: Mind;
  /** The foe as its brain sees it. It measures in tiles. */
  readonly body: Actor;
  /** The foe that fired this one, or that this one is a part of. It is undefined for a foe that your game added. */
  readonly shooter: Foe<Sprite> | undefined;
  /** The side that the foe faces. */
  readonly facing: Facing;
  /** The health that the foe has left. */
  readonly health: number;
  /** The foe's full health. */
  readonly maxHealth: number;
  /** Whether the foe is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  /**
   * The animation frame to show. If the foe's kind has no clip for its state, this has the state's name and time, and
   * frame 0.
   */
  readonly clip: ClipView | undefined;
  /** Which of the game's `animations` to show, if the foe's kind has one for its state. */
  readonly animation: FoeAnimation | undefined;
  /** The box of the foe's body. From above, it is the foe's footprint. */
  readonly box: Rect;
  /** The box in which the foe can be hit, or the box around its `hurtboxes`. It is null while the foe cannot be hit. */
  readonly hurtbox: Rect | null;
  /** The kind's `hurtboxes`, if it has those, for as long as the foe can be hit. */
  readonly hurtboxes: readonly HurtboxView[];
  /** The shapes that would hurt a hero now. The one with no name is the foe's body. */
  readonly hitboxes: readonly HitboxView[];
  /** The hitboxes that the foe is showing as ground markers or warning lines. They do no harm yet. */
  readonly warnings: readonly WarningView[];
  /** Returns the debug shapes that the foe's kind draws. */
  gizmos(): readonly Gizmo[];
  /**
   * Hits the foe on behalf of the hero that it is fighting. Its defences, knockback, stagger and invulnerability apply, and
   * its brain is told. Returns false if the foe cannot be hit now.
   */
  hurt(damage: number, attack?: string): boolean;
  /**
   * Stops the foe's brain and lets go of its sprite, so that a pool can reuse the sprite. Destroying the sprite does
   * this too.
   */
  release(): void;
}

/** One of a hero's attacks. */
export interface HeroAttack<Hero> extends Omit<Parameters<Actor['hurt']>[0], 'attack' | 'by'> {
  /** The name of the attack. Default `hero`. */
  readonly attack?: string;
  /** The hero who attacks. The default is the first. */
  readonly by?: Hero;
}

/** The foes of one run of a game's scene. */
export interface Foes<Sprite, Hero = Sprite> {
  /** Every creature and projectile, oldest first. A later change makes a new list, and leaves this one as it is. */
  readonly all: readonly Foe<Sprite>[];
  /** The brains of all foes. This set is kept up to date, so it can be given to `mountInspector`. */
  readonly brains: ReadonlySet<Brain>;
  /** The game's tiles and walls, as the level that the brains sense. */
  readonly level: World['level'];
  /** The world that the foes are in, for its `heroes`, `sky`, `timeScale`, `trace` and so on. It measures in tiles. */
  readonly world: Omit<World, 'step' | 'save' | 'hash' | 'snapshot' | 'rewind' | 'changeLevel' | 'scene'>;
  /** The player's sprite. Set this when the player gets a new sprite. */
  hero: Hero;
  /** The other players' sprites. Set this to a list of the same length when a player joins or gets a new sprite. */
  otherHeroes: readonly (Hero | undefined)[];
  /** Runs a kind on a sprite. Its brain starts at once, and has the kind's types. */
  add<Tuning, Memory, Events, State extends string>(
    kind: Kind<Tuning, Memory, Events, State>,
    sprite: Sprite,
    options?: FoeOptions,
  ): Foe<Sprite, unknown extends Memory ? Brain | undefined : Brain<unknown, Tuning, Memory, Events, State>>;
  /** Returns the foe that runs on a sprite, if there is one. */
  of(sprite: unknown): Foe<Sprite> | undefined;
  /** Hits every foe that is in a box at this instant, each on its weakest spot there. Returns what became of each hit. */
  strike(box: Rect, attack: HeroAttack<Hero>): { readonly foe: Foe<Sprite>; readonly result: 'hit' | HitAnswer }[];
  /** Returns the bullets of all patterns, in pixels. They have no sprites, so that they can be drawn in one batch. */
  bullets(): BulletsView;
  /** Returns every creature, projectile and bullet as JSON. Your game must save the heroes and the tiles itself. */
  save(): FoesSave;
  /**
   * Restores saved foes into a scene that has no foes yet. `kinds` lists the kinds that were added. `spriteFor` makes a
   * sprite for each foe, at any position. No hook runs, and a bad save changes nothing.
   */
  restore(save: unknown, kinds: readonly Kind[], spriteFor: (kind: string, id: number) => Sprite): void;
}

/** Foes that your own code steps. An adapter for an engine makes one of these. */
export interface Host<Sprite, Hero = Sprite> extends Foes<Sprite, Hero> {
  /** Call this on every frame, after the heroes have moved. It takes as many steps of 1/60 s as are due. */
  update(seconds: number): void;
  /**
   * Takes one step, in place of `update`, for an engine that has a fixed step of its own.
   *
   * @param seconds The length of the step. Default 1/60.
   */
  step(seconds?: number): void;
  /**
   * The first half of `step`, in which foes think and move. The engine's own colliders may then stop or push their sprites,
   * before `finishStep` finds the hits.
   */
  startStep(seconds?: number): void;
  /** The second half of `step`. */
  finishStep(): void;
  /** Stops every looping sound through `onLoop`, or starts them again. Use it for a scene that is left and later resumed. */
  silenceLoops(isSilent: boolean): void;
  /** Releases every foe. Call it when the game's scene ends. */
  stop(): void;
}

/** What `foes.save()` returns. Store the whole object. */
export interface FoesSave {
  /** The name of the stored format. */
  readonly format: 'foekit-foes';
  /** The version of the stored format. */
  readonly version: number;
  /** The saved foes. What this holds is not part of the API. */
  readonly state: object;
}
