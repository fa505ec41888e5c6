// The public interfaces of `foekit/phaser`. They are those of `foekit/host`, with Phaser's types filled in.
import type * as Phaser from 'phaser';
import type { Brain } from '../brain/index.js';
import type * as Host from '../host/index.js';
import type { BulletLooks } from './bullets.js';

/** A sprite, image, shape or container that has a dynamic Arcade body. */
export type ArcadeSprite = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

/** The player's sprite. If it has no `health`, it counts as alive until it is destroyed. */
export type HeroSprite = ArcadeSprite & { readonly health?: number; readonly maxHealth?: number };

/** A tilemap layer of either of Phaser's classes. */
export type TileLayer = Pick<Phaser.Tilemaps.TilemapLayer, 'layer' | 'x' | 'y' | 'scaleX' | 'scaleY'>;

/** An object that has an Arcade body, a group of such objects, or a rectangle in pixels. */
export type WallSource = Phaser.GameObjects.Group | Phaser.GameObjects.GameObject | Host.Wall;

/** One source of walls, or a list of them. */
export type WallSources = WallSource | readonly WallSource[];

/** A foe's body, hitbox or bullet has touched a hero. */
export interface FoeHit<Sprite = Phaser.Physics.Arcade.Sprite, Hero = HeroSprite> extends Host.FoeHit<Sprite, Hero> {}

/** The options of `arcadeFoes`: what foes need to know of your game, and how they act on it. */
export interface FoesOptions<Sprite, Hero = HeroSprite> extends Host.FoesOptions<Sprite, Hero> {
  /**
   * The tilemap layers that foes collide with. A tile that collides only on its top is one-way, and any other that
   * collides is solid.
   */
  readonly layers?: TileLayer | readonly TileLayer[];
  /**
   * Whatever else foes collide with and sense, such as a static group. A body that collides only on its top is one-way. A
   * function is asked on each step.
   */
  readonly walls?: WallSources | (() => WallSources);
  /**
   * How the bullets of patterns look, by the name of their style. `default` is for all other styles, and a style with no
   * look is a coloured ball. With false, foekit draws no bullets.
   */
  readonly bullets?: false | BulletLooks;
}

/** A creature or projectile on a sprite. Its boxes are in the scene's pixels. */
export interface Foe<Sprite = Phaser.Physics.Arcade.Sprite, Mind = Brain | undefined> extends Host.Foe<Sprite, Mind> {}

/** The foes of one run of a Phaser scene. They take a step within each step of the scene's physics. */
export interface Foes<Sprite = Phaser.Physics.Arcade.Sprite> extends Host.Foes<Sprite, HeroSprite> {}
