// The public interfaces of `foekit/phaser`.
import type Phaser from 'phaser';
import type { Facing, SoundOptions } from '../body/index.js';
import type { Brain, Settings } from '../brain/index.js';
import type { Level } from '../level/index.js';
import type { ClipView, Gizmo, HitboxView, Kind, Rect } from '../world/index.js';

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
  /** The tilemap layers that foes collide with. A tile that collides only on its top is one-way, and any other that collides is solid. */
  readonly layers: TileLayer | readonly TileLayer[];
  /** The player's sprite, which needs a dynamic body. The hero is dead at a `health` of 0, or once the sprite is destroyed. */
  readonly hero: HeroSprite;
  /** Is called when a foe hits the hero. Return false if the hero cannot be hit now, and it is called again while the touch lasts. */
  readonly onHit?: (hit: FoeHit<Sprite>) => unknown;
  /** Returns a sprite for what a brain fires, which foekit then places and launches. If it returns no sprite, nothing is fired. */
  readonly onFire?: (kind: string, shooter: Foe<Sprite>) => Sprite | null | undefined;
  /** Disposes of a projectile that has broken, expired or left the level. By default its sprite is destroyed. */
  readonly onSpent?: (shot: Foe<Sprite>) => void;
  /** Shows an effect that a brain has asked for. */
  readonly onEffect?: (name: string, foe: Foe<Sprite>) => void;
  /** Plays a sound that a brain has asked for. */
  readonly onSound?: (name: string, foe: Foe<Sprite>, options: SoundOptions) => void;
  /** Starts or stops a looping sound. Every loop that is started is stopped, even if its foe is destroyed. */
  readonly onLoop?: (name: string, foe: Foe<Sprite>, playing: boolean) => void;
}

/** How one foe differs from its kind. */
export interface FoeOptions {
  /** The seed of its brain. By default each foe of a scene has another seed, counted in the order in which foes are added. */
  readonly seed?: number;
  /** Values for the tunables of its brain or its body, as in `{ health: 5, speed: 2 }`. */
  readonly set?: Settings;
  /** Whether its Arcade body takes the kind's size, standing on the middle of the frame's bottom edge. Default true. */
  readonly fit?: boolean;
}

/** A creature or projectile on a sprite. Its boxes are in the scene's pixels. */
export interface Foe<Sprite = Phaser.Physics.Arcade.Sprite, Mind = Brain | undefined> {
  /** Ids are counted from 2 in the order in which foes are added, because 1 is the hero. A save keeps the id. */
  readonly id: number;
  /** The name of its kind. */
  readonly kind: string;
  /** The sprite that it controls. */
  readonly sprite: Sprite;
  /** Its running brain, if its kind has one. The brain's `body` has the capabilities of `foekit/body`, in tiles. */
  readonly brain: Mind;
  /** The foe that fired it. */
  readonly shooter: Foe<Sprite> | undefined;
  /** The side that it faces. Your game flips the sprite to match. */
  readonly facing: Facing;
  /** Its present health. */
  readonly health: number;
  /** Its full health. */
  readonly maxHealth: number;
  /** Whether it is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  /** The frame to show. If its kind has no clip, this has its state's name and time, and frame 0. */
  readonly clip: ClipView | undefined;
  /** The box in which it can be hit, or null while it cannot be hit. */
  readonly hurtbox: Rect | null;
  /** The boxes that would hurt the hero now. The box with no name is its body. */
  readonly hitboxes: readonly HitboxView[];
  /** Returns its kind's debug shapes, in pixels. */
  gizmos(): readonly Gizmo[];
  /** Hits it, with its kind's knockback, stagger and invulnerability, and sends its brain `hit`. Returns whether it could be hit. */
  hurt(damage: number, attack?: string): boolean;
  /** Stops its brain and gives up its sprite, so that a pool can reuse the sprite. Destroying the sprite does this too. */
  release(): void;
}

/** The foes of one run of a scene. They think after each step of its physics. */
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
   * Brings saved foes back, where there are none yet. `kinds` are those that were added, and `spriteFor` makes each one's
   * sprite, anywhere. No hook runs, and a bad save changes nothing.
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
