// Draws the bullets of patterns. One game object draws them all, so Phaser puts them in one batch.
import type * as Phaser from 'phaser';
import { inArgument, refuse } from '../core/index.js';
import type { PlainBulletLook } from '../host/index.js';
import { checkBulletLooks, drawBullets, drawPlain } from '../host/internal.js';
import type { BulletsView } from '../world/index.js';

/** How the bullets of one style look. Give either a `texture` or a `colour`. */
export interface BulletLook extends PlainBulletLook {
  /** The key of one of the game's textures. */
  readonly texture?: string;
  /** A frame of that texture. */
  readonly frame?: string | number;
}

/** The look of each style of bullet, by the style's name. `default` is for all other styles. */
export type BulletLooks = Readonly<Record<string, BulletLook>>;

type Image = Phaser.GameObjects.Image;
/** Phaser calls one of these to draw a game object. The arguments after the object differ between its versions. */
type Render = (this: Image, renderer: Renderer, image: Image, ...rest: unknown[]) => void;
type RenderedImage = Image & { renderWebGL: Render; renderCanvas: Render };
/** Only Phaser 3's WebGL renderer has pipelines. */
interface Renderer {
  readonly pipelines?: Record<'preBatch' | 'postBatch', (image: Image) => void>;
}

/** The width of a plain bullet's picture, in pixels. */
const DISC_SIZE = 32;

/** Refuses looks that could not be drawn. */
export function checkLooks(scene: Phaser.Scene, looks: false | BulletLooks, place: string): void {
  checkBulletLooks(looks, place, ['texture', 'frame'], ({ texture = '', frame }, at) => {
    if (!scene.textures.exists(texture))
      refuse('argument', `${at}.texture`, `the game has no texture "${texture}". Load it first.`);
    if (frame !== undefined && !scene.textures.get(texture).has(String(frame)))
      refuse('argument', `${at}.frame`, `the texture "${texture}" has no frame "${frame}".`);
  });
}

/**
 * Adds one game object that draws all the bullets that a function returns. `arcadeFoes` does this by itself, so call it
 * only to draw a whole world, or to have the object in your own hands. The object's depth, alpha, blend mode and mask
 * apply to all bullets. Its position and scale are those of the bullets' coordinates, so for a world, which measures in
 * tiles, set its scale to the size of a tile.
 */
export function addBullets(
  scene: Phaser.Scene,
  bullets: () => BulletsView,
  looks: BulletLooks = {},
): Phaser.GameObjects.Image {
  if (!scene?.sys) inArgument.wrong(scene, 'addBullets', 'a Phaser scene');
  if (typeof bullets !== 'function') inArgument.wrong(bullets, 'addBullets › bullets', 'a function');
  checkLooks(scene, looks, 'addBullets › looks');

  // Only Phaser's types are imported, so its class is taken from an image.
  const sample = scene.make.image({ key: '__DEFAULT' }, false) as RenderedImage;
  const { renderWebGL, renderCanvas } = sample;
  const PhaserImage = sample.constructor as typeof Phaser.GameObjects.Image;
  sample.destroy();

  class BulletBatch extends PhaserImage {
    renderWebGL(renderer: Renderer, _image: Image, ...rest: unknown[]): void {
      renderer.pipelines?.preBatch(this);
      painter.paint(bullets(), (stamp) => renderWebGL.call(stamp, renderer, stamp, rest[0], rest[1]));
      renderer.pipelines?.postBatch(this);
    }

    renderCanvas(renderer: Renderer, _image: Image, ...rest: unknown[]): void {
      painter.paint(bullets(), (stamp) => renderCanvas.call(stamp, renderer, stamp, rest[0], rest[1]));
    }
  }
  const batch = new BulletBatch(scene, 0, 0, '__DEFAULT').setName('bullets');
  // No field of the game leads to the painter, so the snapshots of `phaserGame` leave it out.
  const painter = new BulletPainter(scene.textures, batch, looks);
  batch.once('destroy', () => painter.freeTextures());
  return scene.add.existing(batch);
}

/** Puts one image on each bullet in turn, and has it drawn there. */
class BulletPainter {
  /** This inherits from the batch, so it has the batch's alpha and so on, and changing it does not change the batch. */
  private readonly stamp: Image;
  /** The pictures of plain bullets, by colour. The canvas renderer cannot tint, so each colour has its own. */
  private readonly discs = new Map<number, Phaser.Textures.Texture>();

  constructor(
    private readonly textures: Phaser.Textures.TextureManager,
    private readonly batch: Image,
    private readonly looks: BulletLooks,
  ) {
    // Effects and masks are applied to the whole batch, and not again to each bullet.
    this.stamp = Object.assign(Object.create(batch), { hasPostPipeline: false, mask: null });
  }

  paint(bullets: BulletsView, draw: (stamp: Image) => void): void {
    const { stamp } = this;
    const { x: left, y: top, scaleX, scaleY } = this.batch;
    drawBullets(bullets, this.looks, (look, colour) => {
      const frame = look.texture === undefined ? this.discOf(colour) : this.textures.get(look.texture).get(look.frame);
      Object.assign(stamp, { texture: frame.texture, frame }).setSizeToFrame(frame).setOrigin(0.5);
      const scale = 2 / Math.min(frame.realWidth, frame.realHeight);
      return (x, y, radius, angle) => {
        stamp.x = left + x * scaleX;
        stamp.y = top + y * scaleY;
        stamp.scaleX = radius * scale * scaleX;
        stamp.scaleY = radius * scale * scaleY;
        stamp.rotation = angle;
        draw(stamp);
      };
    });
  }

  freeTextures(): void {
    for (const disc of this.discs.values()) disc.destroy();
    this.discs.clear();
  }

  private discOf(colour: number): Phaser.Textures.Frame {
    const disc = this.discs.get(colour) ?? drawDisc(this.textures, colour);
    this.discs.set(colour, disc);
    return disc.get();
  }
}

/** Makes the texture of a plain bullet. It is not added to the game's list of textures, because drawing must change nothing. */
function drawDisc(textures: Phaser.Textures.TextureManager, colour: number): Phaser.Textures.Texture {
  const canvas = textures.game.canvas.ownerDocument.createElement('canvas');
  Object.assign(canvas, { width: DISC_SIZE, height: DISC_SIZE });
  drawPlain(
    canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D,
    colour,
    DISC_SIZE,
    DISC_SIZE,
  );
  return textures.addCanvas(`foekit-bullet-${colour}`, canvas, true) as Phaser.Textures.Texture;
}
