// Reads and changes the Arcade bodies of sprites, for foes and for the hero.
import type Phaser from 'phaser';
import type { Living } from '../body/index.js';
import { inArgument, refuse } from '../core/index.js';
import { type Box, Tile } from '../level/index.js';
import { groundUnder } from '../level/internal.js';
import type { ArcadeSprite, HeroSprite } from './api.js';
import { roundTiles, type TileGrid } from './grid.js';

const DYNAMIC_BODY = 0;

export function arcadeBodyOf(sprite: ArcadeSprite, scene: Phaser.Scene, place: string): Phaser.Physics.Arcade.Body {
  if (typeof sprite?.once !== 'function') inArgument.wrong(sprite, place, 'a sprite');
  if (sprite.scene !== scene)
    refuse('argument', place, sprite.scene ? 'it belongs to another scene.' : 'it has been destroyed.');
  const body = sprite.body as Phaser.Physics.Arcade.Body | null;
  if (body?.physicsType !== DYNAMIC_BODY)
    refuse('argument', place, 'it has no dynamic Arcade body. Make it with physics.add.sprite().');
  if (!(sprite.scaleX > 0 && sprite.scaleY > 0))
    refuse('argument', place, 'Arcade misplaces a body whose scale is not above 0. Mirror it with setFlipX().');
  return body;
}

/** An Arcade body, in tiles. It reads the body and not the sprite, because the sprite is moved only once a frame. */
export class SpriteBox implements Box {
  constructor(
    readonly arcade: Phaser.Physics.Arcade.Body,
    protected readonly grid: TileGrid,
  ) {}

  get box(): Box {
    const { x, y, width, height } = this.arcade;
    return this.grid.boxOf(x, y, width, height);
  }

  /** The body's box before this step. */
  get lastBox(): Box {
    const { prev, width, height, moves } = this.arcade;
    return moves ? this.grid.boxOf(prev.x, prev.y, width, height) : this.box;
  }

  get x(): number {
    return this.box.x;
  }

  get y(): number {
    return this.box.y;
  }

  get vx(): number {
    return roundTiles(this.arcade.velocity.x / this.grid.tileWidth);
  }

  get vy(): number {
    return roundTiles(this.arcade.velocity.y / this.grid.tileHeight);
  }

  get width(): number {
    return this.box.width;
  }

  get height(): number {
    return this.box.height;
  }

  get standsOnTiles(): boolean {
    return this.vy >= 0 && groundUnder(this.grid.level, this.box) !== Tile.empty;
  }
}

const SENSED = ['x', 'y', 'vx', 'vy', 'width', 'height', 'onFloor', 'health', 'maxHealth'] as const;

/** The hero, as brains sense it. Once its sprite is destroyed, the hero is dead and stays where the sprite last was. */
export class HeroBody extends SpriteBox implements Living {
  /** These getters are own properties, so that a brain can spread this object as it can spread an actor. */
  readonly sensed = Object.defineProperties(
    {},
    Object.fromEntries(SENSED.map((key) => [key, { enumerable: true, get: () => this[key] }])),
  ) as Pick<HeroBody, (typeof SENSED)[number]>;

  constructor(
    readonly sprite: HeroSprite,
    scene: Phaser.Scene,
    grid: TileGrid,
  ) {
    super(arcadeBodyOf(sprite, scene, 'arcadeFoes › hero'), grid);
    for (const key of ['health', 'maxHealth'] as const)
      inArgument.number(sprite[key] ?? 1, `arcadeFoes › hero › ${key}`);
    syncBodyToSprite(this.arcade);
  }

  get onFloor(): boolean {
    return this.standsOnTiles;
  }

  get health(): number {
    return this.sprite.scene ? (this.sprite.health ?? 1) : 0;
  }

  get maxHealth(): number {
    return this.sprite.maxHealth ?? Math.max(this.health, 1);
  }

  get canBeHit(): boolean {
    return this.health > 0 && this.arcade.enable;
  }
}

/** Moves a body to its sprite, in such a way that Arcade does not mistake the jump for motion. */
export function syncBodyToSprite(body: Phaser.Physics.Arcade.Body): void {
  body.updateFromGameObject();
  body.prev.copy(body.position);
  body.prevFrame.copy(body.position);
}

/**
 * Gives a body a size in pixels. The body stands on the middle of its frame's bottom edge, or with `isCentred` is
 * centred on the frame.
 */
export function resizeBody(body: Phaser.Physics.Arcade.Body, width: number, height: number, isCentred: boolean): void {
  body.updateBounds();
  const { scaleX, scaleY } = body.transform as { scaleX: number; scaleY: number };
  const [sourceWidth, sourceHeight] = [width / scaleX, height / scaleY];
  const frame = body.gameObject as Partial<Phaser.GameObjects.Components.Size>;
  const { x, y } = body.offset;
  body.setSize(sourceWidth, sourceHeight, false);
  body.setOffset(((frame.width ?? 0) - sourceWidth) / 2, ((frame.height ?? 0) - sourceHeight) / (isCentred ? 2 : 1));
  // In the middle of a frame the body is ahead of its sprite, and it must stay as far ahead.
  const shift = { x: (body.offset.x - x) * scaleX, y: (body.offset.y - y) * scaleY };
  for (const corner of [body.position, body.prev, body.prevFrame]) corner.add(shift);
  body.updateCenter();
}
