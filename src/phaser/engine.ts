// Reads and moves sprites that have Arcade bodies, for the host.
import type * as Phaser from 'phaser';
import { inArgument, refuse } from '../core/index.js';
import type { Engine, Foe } from '../host/index.js';
import type { Point } from '../level/index.js';
import type { Rect } from '../world/index.js';
import { checkAnimation } from './animations.js';
import type { ArcadeSprite } from './api.js';

type Body = Phaser.Physics.Arcade.Body;

type BodyShape = Pick<Body, 'sourceWidth' | 'sourceHeight' | 'isCircle'> & Point;

const DYNAMIC_BODY = 0;
/** The size in pixels, and the colour, of the sprite for a kind that the game has no art for. */
const PLAIN_SPRITE = { size: 16, colour: 0xff5d73 };

export function bodyOf(sprite: ArcadeSprite): Body {
  return sprite.body as Body;
}

export class ArcadeEngine implements Engine<ArcadeSprite> {
  readonly name = 'arcadeFoes';
  /** The plain rectangles that were made here. They take the size of their foes. */
  private readonly plainSprites = new Set<ArcadeSprite>();
  /** The sprites that are foes now, each with the shape that `fit` last gave its body. */
  private readonly foeSprites = new Map<ArcadeSprite, BodyShape | undefined>();

  /** @param animatedKinds The names of the kinds that are in the `animations` option. */
  constructor(
    private readonly scene: Phaser.Scene,
    private readonly animatedKinds: readonly string[],
  ) {}

  checkSprite(sprite: ArcadeSprite, place: string): void {
    if (typeof sprite?.once !== 'function') inArgument.wrong(sprite, place, 'a sprite');
    if (sprite.scene !== this.scene)
      refuse('argument', place, sprite.scene ? 'it belongs to another scene.' : 'it has been destroyed.');
    if (bodyOf(sprite)?.physicsType !== DYNAMIC_BODY)
      refuse('argument', place, 'it has no dynamic Arcade body. Make it with physics.add.sprite().');
    if (!(sprite.scaleX > 0 && sprite.scaleY > 0))
      refuse('argument', place, 'Arcade misplaces a body whose scale is not above 0. Mirror it with setFlipX().');
    syncBodyToSprite(bodyOf(sprite));
  }

  checkAnimation(name: string, place: string): void {
    checkAnimation(this.scene, name, place);
  }

  positionOf(sprite: ArcadeSprite): Point {
    return sprite.parentContainer?.getWorldTransformMatrix().transformPoint(sprite.x, sprite.y) ?? sprite;
  }

  boxOf(sprite: ArcadeSprite): Rect {
    const body = bodyOf(sprite);
    // A foe is where its sprite is. A hero is where his body is, which his sprite follows only at the end of a frame.
    const { x: left, y: top } = this.foeSprites.has(sprite) ? followSprite(body) : body;
    return { left, top, width: body.width, height: body.height };
  }

  moveBy(sprite: ArcadeSprite, dx: number, dy: number): void {
    const body = bodyOf(sprite);
    moveSprite(sprite, dx, dy);
    // At the end of a frame, Arcade moves the sprite by as much as the body is ahead of `prevFrame`.
    for (const corner of [body.position, body.prevFrame]) corner.set(corner.x + dx, corner.y + dy);
    body.updateCenter();
  }

  velocityOf(sprite: ArcadeSprite): Point {
    return bodyOf(sprite).velocity;
  }

  setVelocity(sprite: ArcadeSprite, vx: number, vy: number): void {
    bodyOf(sprite).velocity.set(vx, vy);
  }

  isOnFloor(hero: ArcadeSprite): boolean {
    const { blocked, touching, velocity } = bodyOf(hero);
    // An overlap sets `touching` too, but only a floor stops the hero's fall.
    return (blocked.down || touching.down) && velocity.y === 0;
  }

  isDestroyed(sprite: ArcadeSprite): boolean {
    return !sprite.scene || !sprite.body;
  }

  isDisabled(sprite: ArcadeSprite): boolean {
    return !bodyOf(sprite).enable;
  }

  disable(sprite: ArcadeSprite): void {
    bodyOf(sprite).enable = false;
  }

  createSprite(kind: string): ArcadeSprite {
    const { add, physics, textures } = this.scene;
    if (textures.exists(kind)) return physics.add.sprite(0, 0, kind);
    // This gets its first frame before it is drawn.
    if (this.animatedKinds.includes(kind)) return physics.add.sprite(0, 0, '__DEFAULT');
    const sprite = physics.add.existing(add.rectangle(0, 0, PLAIN_SPRITE.size, PLAIN_SPRITE.size, PLAIN_SPRITE.colour));
    this.plainSprites.add(sprite);
    sprite.once('destroy', () => this.plainSprites.delete(sprite));
    return sprite;
  }

  destroySprite(sprite: ArcadeSprite): void {
    sprite.destroy();
  }

  /** Arcade scales a body with its sprite, so the body is fitted again whenever the sprite's scale or frame has changed. */
  fit(sprite: ArcadeSprite, width: number, height: number, isCentred: boolean): void {
    const body = bodyOf(sprite);
    if (this.plainSprites.has(sprite)) sprite.setScale(width / PLAIN_SPRITE.size, height / PLAIN_SPRITE.size);
    body.updateBounds();
    const { scaleX, scaleY } = body.transform as { scaleX: number; scaleY: number };
    if (!(Math.abs(scaleX * scaleY) > 1e-12)) return;
    const [ownWidth, ownHeight] = [width / Math.abs(scaleX), height / Math.abs(scaleY)];
    const frame = sprite as Partial<Phaser.GameObjects.Components.Size>;
    // Under a scale below 0, Arcade measures the offset to the far side of the body.
    const x = ((frame.width ?? 0) - ownWidth) / 2 + (scaleX < 0 ? ownWidth : 0);
    const y = ((frame.height ?? 0) - ownHeight) / (isCentred ? 2 : 1) + (scaleY < 0 ? ownHeight : 0);
    if (body.sourceWidth !== ownWidth || body.sourceHeight !== ownHeight) body.setSize(ownWidth, ownHeight, false);
    body.setOffset(x, y);
    const { sourceWidth, sourceHeight, isCircle } = body;
    if (this.foeSprites.has(sprite)) this.foeSprites.set(sprite, { sourceWidth, sourceHeight, isCircle, x, y });
    else followSprite(body);
  }

  isResized(sprite: ArcadeSprite): boolean {
    const body = bodyOf(sprite);
    const shape = this.foeSprites.get(sprite);
    if (!shape) return false;
    const isSameSize = body.sourceWidth === shape.sourceWidth && body.sourceHeight === shape.sourceHeight;
    return !(isSameSize && body.isCircle === shape.isCircle && body.offset.x === shape.x && body.offset.y === shape.y);
  }

  /** The world applies a foe's gravity, so Arcade must not add its own. */
  attach(foe: Foe<ArcadeSprite>): () => void {
    const { sprite } = foe;
    const body = bodyOf(sprite);
    const { allowGravity } = body;
    body.allowGravity = false;
    this.foeSprites.set(sprite, undefined);
    sprite.once('destroy', foe.release, foe);
    return () => {
      body.allowGravity = allowGravity;
      this.foeSprites.delete(sprite);
      sprite.off('destroy', foe.release, foe);
    };
  }
}

/** Moves a sprite by a distance in the scene, whatever the scale and angle of the containers that it is in. */
export function moveSprite(sprite: ArcadeSprite, dx: number, dy: number): void {
  const matrix = sprite.parentContainer?.getWorldTransformMatrix();
  const { x, y } = matrix ? matrix.applyInverse(matrix.tx + dx, matrix.ty + dy) : { x: dx, y: dy };
  // A container that is scaled to nothing has no inverse.
  if (Number.isFinite(x + y)) sprite.setPosition(sprite.x + x, sprite.y + y);
}

/** Puts a body at its sprite, in such a way that Arcade does not mistake the jump for motion. */
export function syncBodyToSprite(body: Body): void {
  body.updateFromGameObject();
  body.prev.copy(body.position);
  body.prevFrame.copy(body.position);
}

/**
 * Lines a body up with its sprite after either has changed, and returns the body's corner there. The body keeps the move that
 * it has made in this step, and any push by a collider that Arcade has yet to pass on to the sprite.
 */
function followSprite(body: Body): Point {
  const { position, prev, prevFrame } = body;
  const { x, y } = position;
  const [pushX, pushY] = body.moves ? [x - prevFrame.x, y - prevFrame.y] : [0, 0];
  body.updateFromGameObject();
  prevFrame.copy(position);
  position.set(position.x + pushX, position.y + pushY);
  prev.set(prev.x + position.x - x, prev.y + position.y - y);
  body.updateCenter();
  return prevFrame;
}
