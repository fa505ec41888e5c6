// A small picture that is drawn on pixel by pixel, with no smoothing.
import { writeFileSync } from 'node:fs';
import { encode } from 'fast-png';

/** A number from 0 to 1 that is always the same for the same arguments. */
export function noise(a, b = 0) {
  let n = Math.imul(a + 374761393, 668265263) ^ Math.imul(b + 1274126177, 374761393);
  n = Math.imul(n ^ (n >>> 13), 1274126177);
  return ((n ^ (n >>> 16)) >>> 0) / 2 ** 32;
}

export class Picture {
  /** `colourAt` gives each pixel's first colour as 0xRRGGBB, or undefined for none. */
  constructor(width, height, colourAt = () => undefined) {
    Object.assign(this, { width, height, pixels: Array(width * height).fill(undefined) });
    this.paint(colourAt);
  }

  at(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? this.pixels[y * this.width + x] : undefined;
  }

  /** Sets each pixel for which `colourAt` gives a colour. */
  paint(colourAt) {
    this.pixels = this.pixels.map((old, i) => colourAt(i % this.width, Math.floor(i / this.width)) ?? old);
    return this;
  }

  box(left, top, width, height, colour) {
    return this.paint((x, y) => (x >= left && x < left + width && y >= top && y < top + height ? colour : undefined));
  }

  dot([x, y], colour) {
    return this.box(Math.round(x), Math.round(y), 1, 1, colour);
  }

  oval([middleX, middleY], across, down, colour) {
    return this.paint((x, y) => (Math.hypot((x - middleX) / across, (y - middleY) / down) <= 1 ? colour : undefined));
  }

  /** A line through points, which goes evenly from one thickness to another along each stretch. */
  line(points, thickness, colour, endThickness = thickness) {
    for (const [i, [toX, toY]] of points.slice(1).entries()) {
      const [fromX, fromY] = points[i];
      const [dx, dy] = [toX - fromX, toY - fromY];
      this.paint((x, y) => {
        const share = Math.min(Math.max(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0), 1);
        const radius = (thickness + (endThickness - thickness) * share) / 2;
        return Math.hypot(x - fromX - dx * share, y - fromY - dy * share) <= radius ? colour : undefined;
      });
    }
    return this;
  }

  stamp(other, left, top) {
    return this.paint((x, y) => other.at(x - left, y - top));
  }

  /** Puts a line of one pixel around all that has been drawn. */
  outline(colour) {
    const touches = (x, y) =>
      [this.at(x - 1, y), this.at(x + 1, y), this.at(x, y - 1), this.at(x, y + 1)].some((each) => each !== undefined);
    return this.paint((x, y) => (this.at(x, y) === undefined && touches(x, y) ? colour : undefined));
  }

  mirrored() {
    return new Picture(this.width, this.height, (x, y) => this.at(this.width - 1 - x, y));
  }

  save(file) {
    const { width, height } = this;
    const bytes = this.pixels.flatMap((rgb) => (rgb === undefined ? [0, 0, 0, 0] : [rgb >> 16, rgb >> 8, rgb, 255]));
    writeFileSync(file, encode({ width, height, data: Uint8Array.from(bytes) }, { zlib: { level: 9 } }));
  }
}

/** Lays pictures of one size out in rows. */
export function sheetOf(pictures, columns) {
  const [{ width, height }] = pictures;
  return new Picture(width * columns, height * Math.ceil(pictures.length / columns), (x, y) =>
    pictures[Math.floor(y / height) * columns + Math.floor(x / width)]?.at(x % width, y % height),
  );
}
