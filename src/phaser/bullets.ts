// Draws the bullets of patterns. One game object draws them all, so Phaser puts them in one batch.
import type * as Phaser from 'phaser';
import { atan2, getOwn, inArgument, refuse } from '../core/index.js';
import type { BulletStyle, BulletsView } from '../world/index.js';

/** How the bullets of one style look. Give either a `texture` or a `colour`. */
export interface BulletLook {
  /** The key of one of the game's textures. */
  readonly texture?: string;
  /** A frame of that texture. */
  readonly frame?: string | number;
  /** The colour of a plain round bullet, such as `0xff4569`. */
  readonly colour?: number;
  /** Multiplies the picture's size. At 1 its shorter side is as long as the bullet is wide. Default 1. */
  readonly scale?: number;
  /** Whether the picture turns to point where the bullet flies. Draw such a picture pointing right. Default false. */
  readonly rotates?: boolean;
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

const HERO_COLOUR = 0x4fe0cc;
const FOE_COLOURS = [0xff4569, 0xff9a3d, 0xc45cff, 0xff5fd2, 0xf5c518];
/** The width of a plain bullet's picture, in pixels. */
const DISC_SIZE = 32;

/** Refuses looks that could not be drawn. */
export function checkBulletLooks(scene: Phaser.Scene, looks: BulletLooks, place: string): void {
  for (const [style, given] of Object.entries(inArgument.record(looks, place))) {
    const at = `${place}.${style}`;
    const look: BulletLook = inArgument.record(given, at, ['texture', 'frame', 'colour', 'scale', 'rotates']);
    const { texture, frame, colour, scale = 1, rotates = false } = look;
    inArgument.number(scale, `${at}.scale`, { min: 0 });
    inArgument.flag(rotates, `${at}.rotates`);
    if (colour !== undefined) inArgument.number(colour, `${at}.colour`, { min: 0, max: 0xffffff, integer: true });
    if (texture === undefined) {
      if (frame !== undefined) refuse('argument', at, 'it has a "frame", but no "texture".');
    } else if (colour !== undefined) refuse('argument', at, 'give either a "texture" or a "colour", and not both.');
    else if (!scene.textures.exists(texture))
      refuse('argument', `${at}.texture`, `the game has no texture "${texture}". Load it first.`);
    else if (frame !== undefined && !scene.textures.get(texture).has(String(frame)))
      refuse('argument', `${at}.frame`, `the texture "${texture}" has no frame "${frame}".`);
  }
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
  checkBulletLooks(scene, looks, 'addBullets › looks');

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

  paint({ count, x, y, vx, vy, radius, style, styles }: BulletsView, draw: (stamp: Image) => void): void {
    const { stamp } = this;
    const { x: left, y: top, scaleX, scaleY } = this.batch;
    // A change of texture can end a batch, so each style is drawn in one go.
    for (const [index, each] of styles.entries()) {
      const look = getOwn(this.looks, each.name) ?? getOwn(this.looks, 'default') ?? {};
      const frame = this.frameOf(look, each);
      Object.assign(stamp, { texture: frame.texture, frame, rotation: 0 }).setSizeToFrame(frame).setOrigin(0.5);
      const scale = (2 * (look.scale ?? 1)) / Math.min(frame.realWidth, frame.realHeight);
      for (let i = 0; i < count; i++) {
        if (style[i] !== index) continue;
        stamp.x = left + x[i] * scaleX;
        stamp.y = top + y[i] * scaleY;
        stamp.scaleX = radius[i] * scale * scaleX;
        stamp.scaleY = radius[i] * scale * scaleY;
        if (look.rotates) stamp.rotation = atan2(vy[i], vx[i]);
        draw(stamp);
      }
    }
  }

  freeTextures(): void {
    for (const disc of this.discs.values()) disc.destroy();
    this.discs.clear();
  }

  private frameOf({ texture, frame, colour }: BulletLook, style: BulletStyle): Phaser.Textures.Frame {
    if (texture !== undefined) return this.textures.get(texture).get(frame);
    const wanted = colour ?? defaultColour(style);
    const disc = this.discs.get(wanted) ?? drawDisc(this.textures, wanted);
    this.discs.set(wanted, disc);
    return disc.get();
  }
}

/** A style keeps its colour in every fight, because the colour follows from its name. */
function defaultColour({ name, team }: BulletStyle): number {
  if (team === 'hero') return HERO_COLOUR;
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return FOE_COLOURS[sum % FOE_COLOURS.length];
}

/**
 * Draws a ball with a white core and a dark rim, which can be seen on any background. It is not added to the game's list
 * of textures.
 */
function drawDisc(textures: Phaser.Textures.TextureManager, colour: number): Phaser.Textures.Texture {
  const canvas = Object.assign(textures.game.canvas.ownerDocument.createElement('canvas'), {
    width: DISC_SIZE,
    height: DISC_SIZE,
  });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const middle = DISC_SIZE / 2;
  const rings = { '#000000a0': 1, [`#${colour.toString(16).padStart(6, '0')}`]: 0.88, white: 0.42 };
  for (const [fill, share] of Object.entries(rings)) {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.arc(middle, middle, middle * share, 0, 2 * Math.PI);
    pen.fill();
  }
  return textures.addCanvas(`foekit-bullet-${colour}`, canvas, true) as Phaser.Textures.Texture;
}
