import { Graphics } from 'pixi.js';
import { along, clipped, outline, range, TURN, type Vector } from './maths.js';
import { blend } from './palette.js';

/** Pixi chooses a curve's number of segments from its size, so drawing is done in units much smaller than a tile. */
export const UNITS_PER_TILE = 48;

/** Draws shapes into a Pixi `Graphics`. All positions and sizes are in tiles. */
export class Pen {
  readonly graphics = new Graphics();
  private tintColour = 0;
  private tintAmount = 0;
  private clipCorners: readonly Vector[] | undefined;

  clear(): this {
    this.graphics.clear();
    this.graphics.rotation = 0;
    return this.tint(0, 0);
  }

  /** Rotates the whole drawing about a point, until the pen is cleared. */
  spin(pivot: Vector, angle: number): this {
    const [x, y] = inUnits([pivot]);
    this.graphics.origin.set(x, y);
    this.graphics.rotation = angle;
    return this;
  }

  /** Mixes a colour into everything that is drawn after this call. */
  tint(colour: number, amount: number): this {
    this.tintColour = colour;
    this.tintAmount = amount;
    return this;
  }

  /** Runs `draw`, and keeps its shapes and its square boxes inside a convex outline, whose corners go clockwise. */
  within(corners: readonly Vector[], draw: () => void): this {
    this.clipCorners = corners;
    draw();
    this.clipCorners = undefined;
    return this;
  }

  placeAt(x: number, y: number): this {
    this.graphics.position.set(x * UNITS_PER_TILE, y * UNITS_PER_TILE);
    return this;
  }

  shape(points: readonly Vector[], colour: number, alpha = 1): this {
    const shown = this.clipCorners ? clipped(points, this.clipCorners) : points;
    if (shown.length > 2) this.graphics.poly(inUnits(shown)).fill(this.styleOf(colour, alpha));
    return this;
  }

  line(points: readonly Vector[], width: number, colour: number, alpha = 1): this {
    this.graphics
      .poly(inUnits(points), false)
      .stroke({ ...this.styleOf(colour, alpha), width: width * UNITS_PER_TILE, cap: 'round', join: 'round' });
    return this;
  }

  /** The edge of a closed shape. */
  border(points: readonly Vector[], width: number, colour: number, alpha = 1): this {
    this.graphics
      .poly(inUnits(points))
      .stroke({ ...this.styleOf(colour, alpha), width: width * UNITS_PER_TILE, join: 'round' });
    return this;
  }

  oval([x, y]: Vector, across: number, up: number, colour: number, alpha = 1): this {
    const [centreX, centreY, radiusX, radiusY] = inUnits([
      [x, y],
      [across, up],
    ]);
    this.graphics.ellipse(centreX, centreY, radiusX, radiusY).fill(this.styleOf(colour, alpha));
    return this;
  }

  disc(centre: Vector, radius: number, colour: number, alpha = 1): this {
    return this.oval(centre, radius, radius, colour, alpha);
  }

  /** A soft light, made of translucent discs. */
  glow(centre: Vector, radius: number, colour: number, alpha: number): this {
    for (const ring of range(6)) this.disc(centre, radius * (1 - ring * 0.12), colour, alpha / 6);
    return this;
  }

  box(left: number, top: number, width: number, height: number, colour: number, alpha = 1, corner = 0): this {
    if (this.clipCorners && corner === 0)
      return this.shape(
        outline(left, top, left + width, top, left + width, top + height, left, top + height),
        colour,
        alpha,
      );
    this.outlineOf(left, top, width, height, corner).fill(this.styleOf(colour, alpha));
    return this;
  }

  frame(
    left: number,
    top: number,
    width: number,
    height: number,
    thickness: number,
    colour: number,
    alpha = 1,
    corner = 0,
  ): this {
    this.outlineOf(left, top, width, height, corner).stroke({
      ...this.styleOf(colour, alpha),
      width: thickness * UNITS_PER_TILE,
    });
    return this;
  }

  star(centre: Vector, points: number, outer: number, inner: number, angle: number, colour: number, alpha = 1): this {
    const corners = range(points * 2).map((i) =>
      along(centre, angle + (i * TURN) / (points * 2), i % 2 === 0 ? outer : inner),
    );
    return this.shape(corners, colour, alpha);
  }

  /** A strip that follows the points, and narrows to a tip at the last point. */
  ribbon(points: readonly Vector[], width: number, colour: number, alpha = 1): this {
    const edge = (side: number): Vector[] =>
      points.slice(0, -1).map((point, i) => {
        const heading = Math.atan2(points[i + 1][1] - point[1], points[i + 1][0] - point[0]);
        return along(point, heading + (side * TURN) / 4, (width / 2) * (1 - (0.6 * i) / points.length));
      });
    return this.shape([...edge(1), points[points.length - 1], ...edge(-1).reverse()], colour, alpha);
  }

  private outlineOf(left: number, top: number, width: number, height: number, corner: number): Graphics {
    const [x, y, w, h] = inUnits([
      [left, top],
      [width, height],
    ]);
    return corner > 0 ? this.graphics.roundRect(x, y, w, h, corner * UNITS_PER_TILE) : this.graphics.rect(x, y, w, h);
  }

  private styleOf(colour: number, alpha: number): { color: number; alpha: number } {
    return { color: this.tintAmount > 0 ? blend(colour, this.tintColour, this.tintAmount) : colour, alpha };
  }
}

function inUnits(points: readonly Vector[]): number[] {
  return points.flatMap(([x, y]) => [x * UNITS_PER_TILE, y * UNITS_PER_TILE]);
}
