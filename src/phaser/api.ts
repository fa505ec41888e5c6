// The public interfaces of `foekit/phaser`.
import type * as Phaser from 'phaser';
import type { Facing, SoundOptions } from '../body/index.js';
import type { Brain, Settings } from '../brain/index.js';
import type { Level } from '../level/index.js';
import type { ClipView, Gizmo, HitboxView, Kind, Rect, SavedActor } from '../world/index.js';

/** A sprite, image, shape or container that has a dynamic Arcade body. */
export type ArcadeSprite = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

/** The player's sprite. If it has no `health`, it counts as alive until it is destroyed. */
export type HeroSprite = ArcadeSprite & { readonly health?: number; readonly maxHealth?: number };

/** A tilemap layer of either of Phaser's classes. */
export type TileLayer = Pick<Phaser.Tilemaps.TilemapLayer, 'layer' | 'x' | 'y' | 'scaleX' | 'scaleY'>;

/** A foe's body or hitbox has touched the hero. */
export interface FoeHit<Sprite = Phaser.Physics.Arcade.Sprite> {
  /** The brain's name for the attack, or `contact` for a creature's body. */
  readonly attack: string;
  /** The health that the hero should lose. */
  readonly damage: number;
  /** The creature or projectile that touched the hero. */
  readonly by: Foe<Sprite>;
}

/** The options of `arcadeFoes`: what foes need to know of your game, and how they act on it. */
export interface FoesOptions<Sprite> {
  /**
   * The tilemap layers that foes collide with. A tile that collides only on its top is one-way, and any other that
   * collides is solid.
   */
  readonly layers: TileLayer | readonly TileLayer[];
  /**
   * The player's sprite, which needs a dynamic body. The hero is dead at a `health` of 0, or once the sprite is
   * destroyed.
   */
  readonly hero: HeroSprite;
  /**
   * Called when a foe hits the hero. Return false if the hero cannot be hit now. The function is then called again on
   * each step for as long as the touch lasts.
   */
  readonly onHit?: (hit: FoeHit<Sprite>) => unknown;
  /**
   * Makes a sprite for a projectile or creature that a brain fires. foekit then places and launches the sprite. If no
   * sprite is returned, nothing is fired.
   */
  readonly onFire?: (kind: string, shooter: Foe<Sprite>) => Sprite | null | undefined;
  /** Disposes of a projectile that has broken, expired or left the level. By default its sprite is destroyed. */
  readonly onSpent?: (shot: Foe<Sprite>) => void;
  /** Shows an effect that a brain has asked for. */
  readonly onEffect?: (name: string, foe: Foe<Sprite>) => void;
  /** Plays a sound that a brain has asked for. */
  readonly onSound?: (name: string, foe: Foe<Sprite>, options: SoundOptions) => void;
  /** Starts or stops a looping sound. Every loop that is started is stopped, even if its foe is destroyed. */
  readonly onLoop?: (name: string, foe: Foe<Sprite>, playing: boolean) => void;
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

/** How one foe differs from its kind. */
export interface FoeOptions {
  /**
   * The seed of the foe's brain. By default each foe of a scene has a different seed, which depends on the order in
   * which foes are added.
   */
  readonly seed?: number;
  /** Values for the tunables of the foe's brain or body, as in `{ health: 5, speed: 2 }`. */
  readonly set?: Settings;
  /**
   * Whether the sprite's Arcade body is given the kind's size, standing on the middle of the frame's bottom edge.
   * Default true.
   */
  readonly fit?: boolean;
}

/** A creature or projectile on a sprite. Its boxes are in the scene's pixels. */
export interface Foe<Sprite = Phaser.Physics.Arcade.Sprite, Mind = Brain | undefined> {
  /**
   * The foe's id. The hero is 1, and foes are numbered from 2 in the order in which they are added. A save keeps the
   * id.
   */
  readonly id: number;
  /** The name of the foe's kind. */
  readonly kind: string;
  /** The sprite that the foe controls. */
  readonly sprite: Sprite;
  /**
   * The foe's running brain, if its kind has a brain. The brain's `body` has the capabilities of `foekit/body`, and
   * measures in tiles.
   */
  readonly brain: Mind;
  /** The foe that fired this one. It is undefined for a foe that your game added. */
  readonly shooter: Foe<Sprite> | undefined;
  /** The side that the foe faces. Your game flips the sprite to match. */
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
  /** The box in which the foe can be hit, or null while it cannot be hit. */
  readonly hurtbox: Rect | null;
  /** The boxes that would hurt the hero now. The box with no name is the foe's body. */
  readonly hitboxes: readonly HitboxView[];
  /** Returns the debug shapes that the foe's kind draws, in pixels. */
  gizmos(): readonly Gizmo[];
  /**
   * Hurts the foe, applies its kind's knockback, stagger and invulnerability, and sends `hit` to its brain. Returns
   * false if the foe cannot be hit now.
   */
  hurt(damage: number, attack?: string): boolean;
  /**
   * Stops the foe's brain and lets go of its sprite, so that a pool can reuse the sprite. Destroying the sprite does
   * this too.
   */
  release(): void;
}

/** The foes of one run of a Phaser scene. Their brains tick after each step of the scene's physics. */
export interface Foes<Sprite = Phaser.Physics.Arcade.Sprite> {
  /** Every creature and projectile, oldest first. A later change makes a new list, and leaves this one as it is. */
  readonly all: readonly Foe<Sprite>[];
  /** The brains of all foes. This set is kept up to date, so it can be given to `mountInspector`. */
  readonly brains: ReadonlySet<Brain>;
  /** The tilemap layers, as the level that the brains sense. */
  readonly level: Level;
  /** The player's sprite. Set this when the player gets a new sprite. */
  hero: HeroSprite;
  /** Runs a kind on a sprite. Its brain starts at once, and has the kind's types. */
  add<Tuning, Memory, Events, State extends string>(
    kind: Kind<Tuning, Memory, Events, State>,
    sprite: Sprite,
    options?: FoeOptions,
  ): Foe<Sprite, unknown extends Memory ? Brain | undefined : Brain<unknown, Tuning, Memory, Events, State>>;
  /** Returns every creature and projectile as JSON. Your game must save the hero and the tiles itself. */
  save(): FoesSave;
  /**
   * Restores saved foes into a scene that has no foes yet. `kinds` lists the kinds that were added. `spriteFor` makes a
   * sprite for each foe, at any position. No hook runs, and a bad save changes nothing.
   */
  restore(save: unknown, kinds: readonly Kind[], spriteFor: (kind: string, id: number) => Sprite): void;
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
