import type Phaser from 'phaser';
import type { Facing, SoundOptions } from '../body/index.js';
import type { Brain, Settings } from '../brain/index.js';
import type { Level } from '../level/index.js';
import type { ClipView, Gizmo, HitboxView, Kind, Rect } from '../world/index.js';

/** A sprite, image, shape or container that has a dynamic Arcade body. */
export type ArcadeSprite = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

/** What foes hunt. Without a `health`, it counts as alive until it is destroyed. */
export type HeroSprite = ArcadeSprite & { readonly health?: number; readonly maxHealth?: number };

/** A tilemap layer of either of Phaser's classes. */
export type TileLayer = Pick<Phaser.Tilemaps.TilemapLayer, 'layer' | 'x' | 'y' | 'scaleX' | 'scaleY'>;

/** A harmful box has met the hero. */
export interface FoeHit<Sprite = Phaser.Physics.Arcade.Sprite> {
  /** The brain's name for the attack, or `contact` for a creature's body. */
  readonly attack: string;
  readonly damage: number;
  /** The creature or projectile that touched him. */
  readonly by: Foe<Sprite>;
}

/** The game's side of the bargain. */
export interface FoesOptions<Sprite> {
  /** A tile that collides only on its top is one-way, and any other that collides is solid. */
  readonly layers: TileLayer | readonly TileLayer[];
  /** Whom foes hunt: a sprite with a dynamic body. He is dead at a `health` of 0, or once it is destroyed. */
  readonly hero: HeroSprite;
  /** Takes the damage. Return false if the hero cannot be hit now, and it is asked again while the touch lasts. */
  readonly onHit?: (hit: FoeHit<Sprite>) => unknown;
  /** Makes the sprite for what a brain fires, anywhere. It is then placed and launched. Without one, nothing is fired. */
  readonly onFire?: (kind: string, shooter: Foe<Sprite>) => Sprite | null | undefined;
  /** Disposes of a projectile that has broken, expired or left the level. By default its sprite is destroyed. */
  readonly onSpent?: (shot: Foe<Sprite>) => void;
  /** Shows what a brain asks to be seen, once. */
  readonly onEffect?: (name: string, foe: Foe<Sprite>) => void;
  /** Plays what a brain asks to be heard, once. */
  readonly onSound?: (name: string, foe: Foe<Sprite>, options: SoundOptions) => void;
  /** Every loop that starts is stopped, however its foe goes. */
  readonly onLoop?: (name: string, foe: Foe<Sprite>, playing: boolean) => void;
}

/** How one foe differs from its kind. */
export interface FoeOptions {
  /** By default each foe of a scene has another, counted in the order that they come. */
  readonly seed?: number;
  /** Tunables of its brain or its body: `{ health: 5, speed: 2 }`. */
  readonly set?: Settings;
  /** Whether its Arcade body takes the kind's size, standing on the middle of the frame's bottom edge. Default true. */
  readonly fit?: boolean;
}

/** A creature or projectile on a sprite. Its boxes are in the scene's pixels. */
export interface Foe<Sprite = Phaser.Physics.Arcade.Sprite, Mind = Brain | undefined> {
  /** Counted from 2 in the order that foes come, as 1 is the hero. A save keeps it. */
  readonly id: number;
  readonly kind: string;
  readonly sprite: Sprite;
  /** Its `body` has the capabilities of `foekit/body`, in tiles. Few projectiles have a brain. */
  readonly brain: Mind;
  /** What fired it. */
  readonly shooter: Foe<Sprite> | undefined;
  readonly facing: Facing;
  readonly health: number;
  readonly maxHealth: number;
  /** Whether it is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  /** The frame to show. Where its kind has no clip, this is its state's name and time, at frame 0. */
  readonly clip: ClipView | undefined;
  /** Null while it cannot be hit. */
  readonly hurtbox: Rect | null;
  /** What would hurt the hero now. The one with no name is its body. */
  readonly hitboxes: readonly HitboxView[];
  /** Its kind's debug shapes, in pixels. */
  gizmos(): readonly Gizmo[];
  /** Takes health and sends `hit`, with the kind's knockback, stagger and invulnerability. Returns whether it could be hit. */
  hurt(damage: number, attack?: string): boolean;
  /** Stops its brain and lets go of its sprite, as for a pool. Destroying the sprite does this too. */
  release(): void;
}

/** The foes of one run of a scene. They think after each step of its physics. */
export interface Foes<Sprite = Phaser.Physics.Arcade.Sprite> {
  /** Creatures and projectiles, oldest first. Later changes make a new list. */
  readonly all: readonly Foe<Sprite>[];
  /** Their brains. It is one set, which is kept up to date, so it can be given to `mountInspector`. */
  readonly brains: ReadonlySet<Brain>;
  /** The layers, as the brains sense them. */
  readonly level: Level;
  /** Set it when the player gets a new sprite. */
  hero: HeroSprite;
  /** Runs a kind on a sprite. Its brain starts at once, and has the kind's types. */
  add<Tuning, Memory, Events, State extends string>(
    kind: Kind<Tuning, Memory, Events, State>,
    sprite: Sprite,
    options?: FoeOptions,
  ): Foe<Sprite, unknown extends Memory ? Brain | undefined : Brain<unknown, Tuning, Memory, Events, State>>;
  /** Every creature and projectile, as JSON. The hero and the tiles are the game's to save. */
  save(): FoesSave;
  /**
   * Brings saved foes back, where there are none yet. `kinds` are those that were added, and `spriteFor` makes each one's
   * sprite, anywhere. No hook runs, and a bad save changes nothing.
   */
  restore(save: unknown, kinds: readonly Kind[], spriteFor: (kind: string, id: number) => Sprite): void;
}

/** What `foes.save()` gives. */
export interface FoesSave {
  readonly format: 'foekit-foes';
  readonly version: number;
  readonly state: object;
}
