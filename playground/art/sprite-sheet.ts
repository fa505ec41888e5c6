// One kind's sheet, ready to draw: it cuts the frames out of their pictures, and knows their scale and their anchor.
import type { Point } from 'foekit/level';
import type { ActorView, Kind } from 'foekit/world';
import { CanvasSource, Texture } from 'pixi.js';
import type { SheetArt } from '../../src/formats/art/index.js';
import { FrameChooser } from './frame-choice.js';
import { pictures } from './pictures.js';

const MAX_FRAME_SIDE = 4096;
const MAX_PIXELS_IN_FRAMES = 8192 * 8192;
const USUAL_TILE_SIZE = 16;
/** A sprite whose height is outside these multiples of its body's height was drawn for another size of tile. */
const LIKELY_HEIGHTS = { min: 0.5, max: 3 };

interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** One frame, upright and with all its layers. `left` and `top` place it within the whole, untrimmed frame. */
export interface Cutout extends Box {
  readonly texture: Texture;
  /** The same shape in white, which is tinted for flashes. */
  readonly silhouette: Texture;
}

export class SpriteSheet {
  readonly chooser: FrameChooser;
  /** Says why the pictures do not fit the JSON, if they do not. */
  problem: string | undefined;
  /** Says what scale was chosen, if the usual scale did not suit the kind's body. */
  scaleNote: string | undefined;
  private bitmaps: readonly (ImageBitmap | undefined)[] = [];
  private readonly cutouts = new Map<number, Cutout>();
  private visible: Box | undefined;
  private fitted: { readonly usual: number; readonly tileSize: number } | undefined;

  constructor(
    readonly art: SheetArt,
    kind: Kind,
  ) {
    this.chooser = new FrameChooser(art, kind);
  }

  /** Takes the latest pictures, and returns whether the sheet can be drawn. */
  refresh(): boolean {
    const bitmaps = this.art.pictures.map((name) => pictures.get(name));
    const isLoaded = bitmaps.every(Boolean);
    if (bitmaps.some((bitmap, i) => bitmap !== this.bitmaps[i])) {
      this.discardTextures();
      this.bitmaps = bitmaps;
      this.problem = isLoaded ? this.findProblem() : undefined;
    }
    return isLoaded && this.problem === undefined;
  }

  discardTextures(): void {
    // A sprite that is off screen may still hold a texture, so only the memory on the GPU is freed.
    for (const { texture, silhouette } of this.cutouts.values())
      for (const each of [texture, silhouette]) each.source.unload();
    this.cutouts.clear();
    this.visible = this.fitted = this.scaleNote = undefined;
  }

  cutout(picture: number): Cutout {
    let cutout = this.cutouts.get(picture);
    if (!cutout) {
      const [colour, white] = [this.paint(picture), this.paint(picture)];
      white.resetTransform();
      Object.assign(white, { globalCompositeOperation: 'source-in', fillStyle: 'white' });
      white.fillRect(0, 0, white.canvas.width, white.canvas.height);
      cutout = { ...this.boxOf(picture), texture: textureOf(colour.canvas), silhouette: textureOf(white.canvas) };
      this.cutouts.set(picture, cutout);
    }
    return cutout;
  }

  /** How many of the sheet's pixels a tile is wide. `ofLevel` is the size of the level's own tiles, if it has one. */
  tileSize({ width, height, role }: ActorView, ofLevel: number | undefined): number {
    if (this.art.tileSize !== undefined) return this.art.tileSize;
    const usual = ofLevel ?? USUAL_TILE_SIZE;
    if (this.fitted?.usual !== usual) {
      const { left, top, right, bottom } = this.visibleBox();
      const fit =
        role === 'projectile'
          ? Math.max(right - left, bottom - top) / Math.max(width, height, 0.5)
          : (bottom - top) / height;
      const isUsual = fit / usual >= LIKELY_HEIGHTS.min && fit / usual <= LIKELY_HEIGHTS.max;
      this.fitted = { usual, tileSize: isUsual ? usual : Math.max(Math.round(fit), 1) };
      this.scaleNote = isUsual
        ? undefined
        : `it is drawn at ${this.fitted.tileSize} pixels to a tile, to fit its body. Give its sheet a "tileSize" to change that.`;
    }
    return this.fitted.tileSize;
  }

  /** The pixel of a whole frame that lies on the actor's position, or on its middle if `isCentred`. */
  anchor(picture: number, isCentred: boolean): Point {
    const { anchor, frames } = this.art;
    if (typeof anchor === 'object') return anchor;
    const { whole, pivot } = frames[picture];
    const middle = { x: whole.width / 2, y: whole.height / 2 };
    if (anchor === 'bottom') return { x: middle.x, y: whole.height };
    // Packers write the middle or the top left corner as the pivot of every frame that the artist has not given one.
    if (pivot && [middle, { x: 0, y: 0 }].every(({ x, y }) => x !== pivot.x || y !== pivot.y)) return pivot;
    if (isCentred) return middle;
    // Frames often have empty rows under the feet, and room at one side for a weapon.
    const { left, right, bottom } = this.visibleBox();
    const resting = frames[this.chooser.restingPicture].whole;
    const isOffCentre = Math.abs((left + right - resting.width) / 2) > (right - left) / 4;
    const x = middle.x + (isOffCentre ? Math.round((left + right - resting.width) / 2) : 0);
    return { x, y: whole.height - (resting.height - bottom) };
  }

  /** The part of the resting frame that is not transparent. */
  private visibleBox(): Box {
    if (this.visible) return this.visible;
    const picture = this.chooser.restingPicture;
    const box = this.boxOf(picture);
    const context = this.paint(picture);
    const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (data[4 * (y * width + x) + 3] < 128) continue;
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + 1);
        bottom = y + 1;
      }
    }
    this.visible =
      bottom === 0
        ? box
        : { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom };
    return this.visible;
  }

  private layersOf(picture: number): SheetArt['frames'] {
    const { frames } = this.art;
    return [picture, ...frames[picture].layers].map((each) => frames[each]);
  }

  private boxOf(picture: number): Box {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const { offset, width, height } of this.layersOf(picture)) {
      box.left = Math.min(box.left, offset.x);
      box.top = Math.min(box.top, offset.y);
      box.right = Math.max(box.right, offset.x + width);
      box.bottom = Math.max(box.bottom, offset.y + height);
    }
    return box;
  }

  private bitmapOf(image: string): ImageBitmap {
    return this.bitmaps[this.art.pictures.indexOf(image)] as ImageBitmap;
  }

  private paint(picture: number): CanvasRenderingContext2D {
    const { left, top, right, bottom } = this.boxOf(picture);
    const size = { width: Math.max(Math.ceil(right - left), 1), height: Math.max(Math.ceil(bottom - top), 1) };
    const context = Object.assign(document.createElement('canvas'), size).getContext('2d') as CanvasRenderingContext2D;
    context.imageSmoothingEnabled = false;
    for (const { image, x, y, width, height, rotated, offset } of this.layersOf(picture)) {
      const [across, down] = rotated ? [height, width] : [width, height];
      if (rotated) context.setTransform(0, -1, 1, 0, offset.x - left, offset.y - top + height);
      else context.setTransform(1, 0, 0, 1, offset.x - left, offset.y - top);
      context.drawImage(this.bitmapOf(image), x, y, across, down, 0, 0, across, down);
    }
    return context;
  }

  private findProblem(): string | undefined {
    const { frames } = this.art;
    if (frames.every(({ width }) => width === 0)) return 'its JSON does not say where the frames are in the picture.';
    let pixels = 0;
    for (const [picture, { name, image, x, y, width, height, rotated }] of frames.entries()) {
      const bitmap = this.bitmapOf(image);
      const [across, down] = rotated ? [height, width] : [width, height];
      const frame = `the frame ${JSON.stringify(name || picture)}`;
      if (x < 0 || y < 0 || x + across > bitmap.width || y + down > bitmap.height)
        return `${frame} is outside its picture of ${bitmap.width} by ${bitmap.height} pixels. Export the picture and the JSON together.`;
      const { left, top, right, bottom } = this.boxOf(picture);
      if (Math.max(right - left, bottom - top) > MAX_FRAME_SIDE)
        return `${frame} is over the limit of ${MAX_FRAME_SIDE} pixels each way.`;
      pixels += (right - left) * (bottom - top);
    }
    return pixels > MAX_PIXELS_IN_FRAMES
      ? `its frames are over the limit of ${Math.floor(MAX_PIXELS_IN_FRAMES / 1e6)} million pixels in all.`
      : undefined;
  }
}

/** Pixels stay square when a frame is enlarged. A frame that is shrunk is smoothed, so that it does not flicker. */
function textureOf(canvas: HTMLCanvasElement): Texture {
  return new Texture({ source: new CanvasSource({ resource: canvas, magFilter: 'nearest', minFilter: 'linear' }) });
}
