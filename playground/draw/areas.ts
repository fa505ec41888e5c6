// The geometry of the areas in a view: hitboxes, hurtboxes and warnings, in any of their shapes.
import type { HitboxView, Rect } from 'foekit/world';
import { along, outline as pointsOf, range, TURN, type Vector } from './maths.js';
import type { Pen } from './pen.js';

/** A rectangle, and the exact outline of what it bounds if that is not an upright box. */
export type Area = Rect & Pick<HitboxView, 'outline'>;

const CIRCLE_SIDES = 48;

export function middleOf({ left, top, width, height }: Rect): Vector {
  return [left + width / 2, top + height / 2];
}

/** The corners of an area. A `scale` below 1 shrinks it about its middle, and a beam about its centre line. */
export function cornersOf(area: Area, scale = 1): Vector[] {
  const { outline } = area;
  if (!outline) return cornersOfBox(middleOf(area), area.width * scale, area.height * scale, 0);
  if (outline.shape === 'beam') {
    const { from, to, width } = outline;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return cornersOfBox([from.x + dx / 2, from.y + dy / 2], Math.hypot(dx, dy), width * scale, Math.atan2(dy, dx));
  }
  const centre: Vector = [outline.centre.x, outline.centre.y];
  return outline.shape === 'box'
    ? cornersOfBox(centre, outline.width * scale, outline.height * scale, outline.angle)
    : range(CIRCLE_SIDES).map((i) => along(centre, (i * TURN) / CIRCLE_SIDES, outline.radius * scale));
}

function cornersOfBox(centre: Vector, width: number, height: number, angle: number): Vector[] {
  return pointsOf(-1, -1, 1, -1, 1, 1, -1, 1).map(([x, y]) =>
    along(along(centre, angle, (x * width) / 2), angle + TURN / 4, (y * height) / 2),
  );
}

/** Fills an area with a translucent colour, and draws its edge. */
export function drawArea(pen: Pen, area: Area, colour: number, alpha: number, thickness: number, edgeAlpha = 1): void {
  const corners = cornersOf(area);
  pen.shape(corners, colour, alpha).border(corners, thickness, colour, edgeAlpha);
}
