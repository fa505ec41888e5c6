// Draws one actor with a frame of the user's sheet.
import type { ActorView } from 'foekit/world';
import { Container, Sprite } from 'pixi.js';
import type { Moment, Playing } from '../art/frame-choice.js';
import type { SpriteSheet } from '../art/sprite-sheet.js';
import { PALETTE } from './palette.js';
import { UNITS_PER_TILE } from './pen.js';

/** A colour, and the share of it that is mixed into a body. */
export type Tint = readonly [colour: number, amount: number];

export interface SheetContext extends Moment {
  /** How many pixels the level's own tiles are wide, if the level came from an editor. */
  readonly levelTileSize: number | undefined;
  readonly isCentred: boolean;
  readonly tint: Tint | undefined;
}

/** A projectile that is slower than this, in tiles a second, keeps the angle that it had. */
const MIN_TURNING_SPEED = 0.5;
const DEAD_TINT: Tint = [PALETTE.night, 0.6];

export class SheetDrawing {
  /** Its parent is mirrored when the actor faces left, so that +x is ahead. */
  readonly container = new Container();
  private readonly body = new Sprite();
  private readonly flash = new Sprite();
  private readonly playing: Playing = { since: 0 };

  constructor() {
    this.container.addChild(this.body, this.flash);
  }

  draw(actor: ActorView, sheet: SpriteSheet, context: SheetContext): void {
    const { container, body, flash } = this;
    const { picture, flip, lacksDeath } = sheet.chooser.choose(actor, context, this.playing);
    const { texture, silhouette, left, top } = sheet.cutout(picture);
    // A projectile flies with its middle on its path and points along it, unless its sheet says where it stands.
    const isFlying = actor.role === 'projectile' && sheet.art.anchor !== 'bottom';
    const anchor = sheet.anchor(picture, isFlying || context.isCentred);
    const scale = UNITS_PER_TILE / sheet.tileSize(actor, context.levelTileSize);
    container.scale.set(scale * flip * actor.facing, scale);
    container.y = isFlying && !context.isTopDown ? (-actor.height / 2) * UNITS_PER_TILE : 0;
    if (isFlying) {
      const { x, y } = context.isTopDown ? actor.heading : { x: actor.vx, y: actor.vy };
      if (Math.hypot(x, y) > MIN_TURNING_SPEED) container.rotation = Math.atan2(y, x * actor.facing);
    }

    body.texture = texture;
    flash.texture = silhouette;
    for (const sprite of [body, flash]) sprite.position.set(left - anchor.x, top - anchor.y);
    const [colour, amount] = context.tint ?? (lacksDeath ? DEAD_TINT : [PALETTE.white, 0]);
    flash.tint = colour;
    flash.alpha = amount;
    flash.visible = amount > 0;
  }
}
