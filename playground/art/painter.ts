// Paints the layers of a map onto a canvas, as its editor does.
import type { Area, ArtLayer, ArtPicture, ArtTile, PictureLayer, PlacedTile } from '../../src/formats/art/index.js';
import { pictures } from './pictures.js';

const WHITE = 0xffffff;
/** A tile is looked at in a square of this many pixels a side, to see whether it shows anything. */
const SAMPLE_SIDE = 8;
/** A pixel with less alpha than this, out of 255, counts as unseen. */
const MIN_ALPHA = 16;

type Source = ImageBitmap | HTMLCanvasElement;

const recoloured = new WeakMap<ImageBitmap, Map<string, HTMLCanvasElement>>();
const blanks = new WeakMap<Source, WeakMap<ArtTile, boolean>>();
let sampler: CanvasRenderingContext2D | undefined;

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // This keeps the canvas off the GPU, where thousands of small drawings are much slower.
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Returns a picture with its transparent colour taken out, and with a tint multiplied in. */
function sourceOf({ name, transparent }: ArtPicture, tint = WHITE): Source | undefined {
  const picture = pictures.get(name);
  if (!picture || (transparent === undefined && tint === WHITE)) return picture;
  const copies = recoloured.get(picture) ?? new Map<string, HTMLCanvasElement>();
  recoloured.set(picture, copies);
  const key = `${transparent} ${tint}`;
  if (copies.has(key)) return copies.get(key);

  const context = newCanvas(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  const pixels = context.getImageData(0, 0, picture.width, picture.height);
  const { data } = pixels;
  const factors = [16, 8, 0].map((shift) => ((tint >> shift) & 255) / 255);
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === transparent) data[i + 3] = 0;
    for (let channel = 0; channel < 3; channel++) data[i + channel] *= factors[channel];
  }
  context.putImageData(pixels, 0, 0);
  copies.set(key, context.canvas);
  return context.canvas;
}

/** Whether nothing of a tile can be seen. Maps often mark their walls with such a tile. */
export function isBlank(tile: ArtTile): boolean {
  const source = sourceOf(tile.picture);
  if (!source) return true;
  const known = blanks.get(source) ?? new WeakMap<ArtTile, boolean>();
  blanks.set(source, known);
  if (!known.has(tile)) {
    sampler ??= newCanvas(SAMPLE_SIDE, SAMPLE_SIDE);
    sampler.clearRect(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    sampler.imageSmoothingQuality = 'medium';
    const { x, y } = tile.cornerIn(source.width);
    sampler.drawImage(source, x, y, tile.width, tile.height, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    const { data } = sampler.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    known.set(tile, !data.some((value, i) => i % 4 === 3 && value >= MIN_ALPHA));
  }
  return known.get(tile) as boolean;
}

/** The tile that an animated tile shows at a time. Any other tile shows itself. */
export function frameOf(tile: ArtTile, milliseconds: number): ArtTile {
  const { frames } = tile;
  if (!frames) return tile;
  let left = milliseconds % frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
  for (const frame of frames) {
    left -= frame.milliseconds;
    if (left < 0) return frame.tile;
  }
  return tile;
}

/** Converts a rectangle of the map into a layer's own pixels. */
export function inLayer({ x, y, width, height }: Area, { offset, scale }: ArtLayer): Area {
  return { x: (x - offset.x) / scale, y: (y - offset.y) / scale, width: width / scale, height: height / scale };
}

/** Converts a rectangle of a layer into the map's pixels. */
export function inMap({ x, y, width, height }: Area, { offset, scale }: ArtLayer): Area {
  return { x: offset.x + x * scale, y: offset.y + y * scale, width: width * scale, height: height * scale };
}

/** A canvas that shows one rectangle of a map. `resolution` is the canvas's pixels for each pixel of the map. */
export class Painter {
  private readonly context: CanvasRenderingContext2D;

  constructor(
    readonly area: Area,
    private readonly resolution: number,
  ) {
    const [width, height] = [area.width, area.height].map((side) => Math.max(Math.round(side * resolution), 1));
    this.context = newCanvas(width, height);
  }

  get canvas(): HTMLCanvasElement {
    return this.context.canvas;
  }

  erase(area: Area = this.area): void {
    const { x, y, width, height } = this.onCanvas(area);
    this.context.clearRect(x, y, width, height);
  }

  paintTile(placed: PlacedTile, layer: ArtLayer, milliseconds: number): void {
    const { context } = this;
    const { flipsX, flipsY, flipsDiagonal, turn, opacity = 1 } = placed;
    const tile = frameOf(placed.tile, milliseconds);
    const source = sourceOf(tile.picture, layer.tint);
    if (!source) return;
    const corner = tile.cornerIn(source.width);
    const { x, y, width, height } = this.onCanvas(inMap(placed, layer));
    context.globalAlpha = layer.opacity * opacity;
    // Pixel art that is enlarged stays sharp.
    context.imageSmoothingEnabled = width * height < tile.width * tile.height;
    if (!flipsX && !flipsY && !flipsDiagonal && !turn) {
      context.drawImage(source, corner.x, corner.y, tile.width, tile.height, x, y, width, height);
      return;
    }
    if (turn) {
      const pivot = this.onCanvas(inMap({ ...turn, width: 0, height: 0 }, layer));
      context.translate(pivot.x, pivot.y);
      context.rotate(turn.angle);
      context.translate(-pivot.x, -pivot.y);
    }
    context.translate(x + width / 2, y + height / 2);
    context.scale(flipsX ? -width : width, flipsY ? -height : height);
    if (flipsDiagonal) context.transform(0, 1, 1, 0, 0, 0);
    context.drawImage(source, corner.x, corner.y, tile.width, tile.height, -0.5, -0.5, 1, 1);
    context.resetTransform();
  }

  paintPicture(layer: PictureLayer): void {
    const { context, area, resolution } = this;
    const source = sourceOf(layer.picture, layer.tint);
    if (!source) return;
    const { offset, repeatsX, repeatsY, stretch = { x: 1, y: 1 } } = layer;
    const { crop = { x: 0, y: 0, width: source.width, height: source.height } } = layer;
    const pattern = context.createPattern(source, 'repeat') as CanvasPattern;
    pattern.setTransform(
      new DOMMatrix()
        .scale(resolution)
        .translate(offset.x - area.x, offset.y - area.y)
        .scale(stretch.x, stretch.y)
        .translate(-crop.x, -crop.y),
    );
    const { x, y, width, height } = this.onCanvas({
      ...(repeatsX ? { x: area.x, width: area.width } : { x: offset.x, width: crop.width * stretch.x }),
      ...(repeatsY ? { y: area.y, height: area.height } : { y: offset.y, height: crop.height * stretch.y }),
    });
    context.globalAlpha = layer.opacity;
    context.imageSmoothingEnabled = resolution * stretch.x < 1;
    context.fillStyle = pattern;
    context.fillRect(x, y, width, height);
  }

  /** Edges are put on whole pixels, so that no seam shows between two tiles. */
  private onCanvas({ x, y, width, height }: Area): Area {
    const { area, resolution } = this;
    const [left, right] = [x, x + width].map((at) => Math.round((at - area.x) * resolution));
    const [top, bottom] = [y, y + height].map((at) => Math.round((at - area.y) * resolution));
    return { x: left, y: top, width: right - left, height: bottom - top };
  }
}
