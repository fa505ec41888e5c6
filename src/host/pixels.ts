// Converts between a game's pixels and the tiles in which a world measures.
import { inArgument } from '../core/index.js';
import type { Box, Point } from '../level/index.js';
import type { BulletsView, Gizmo, Outline, Rect } from '../world/index.js';

/** Where a level lies in a game, and how large its tiles are, in pixels. */
export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
}

/** Removes the rounding error of a conversion to pixels and back, so that feet on a floor are at a whole number. */
export function roundTiles(tiles: number): number {
  return Math.round(tiles * 1e10) / 1e10 + 0;
}

export function pointInPixels(grid: Grid, { x, y }: Point): Point {
  return { x: grid.left + x * grid.tileWidth, y: grid.top + y * grid.tileHeight };
}

export function pointInTiles(grid: Grid, { x, y }: Point): Point {
  return vectorInTiles(grid, { x: x - grid.left, y: y - grid.top });
}

/** Converts a distance or a velocity. */
export function vectorInTiles(grid: Grid, { x, y }: Point): Point {
  return { x: roundTiles(x / grid.tileWidth), y: roundTiles(y / grid.tileHeight) };
}

export function rectInTiles(grid: Grid, { left, top, width, height }: Rect): Rect {
  const corner = pointInTiles(grid, { x: left, y: top });
  const size = vectorInTiles(grid, { x: width, y: height });
  return { left: corner.x, top: corner.y, width: size.x, height: size.y };
}

export function rectInPixels(grid: Grid, { left, top, width, height }: Rect): Rect {
  const { x, y } = pointInPixels(grid, { x: left, y: top });
  return { left: x, top: y, width: width * grid.tileWidth, height: height * grid.tileHeight };
}

export function boxInPixels(grid: Grid, { x, y, width, height }: Box): Rect {
  return rectInPixels(grid, { left: x - width / 2, top: y - height, width, height });
}

/** Converts the view of a hitbox, a hurtbox or a warning. */
export function shapeInPixels<Shape extends Rect & { readonly outline?: Outline }>(grid: Grid, shape: Shape): Shape {
  const { outline } = shape;
  return { ...shape, ...rectInPixels(grid, shape), ...(outline && { outline: outlineInPixels(grid, outline) }) };
}

// Where tiles are not square, the rest of this file scales a radius, and the size of a turned shape, by the tiles' width.

function outlineInPixels(grid: Grid, outline: Outline): Outline {
  const scale = grid.tileWidth;
  if (outline.shape === 'beam') {
    const { from, to, width } = outline;
    return { ...outline, from: pointInPixels(grid, from), to: pointInPixels(grid, to), width: width * scale };
  }
  const centre = pointInPixels(grid, outline.centre);
  return outline.shape === 'circle'
    ? { ...outline, centre, radius: outline.radius * scale }
    : { ...outline, centre, width: outline.width * scale, height: outline.height * scale };
}

export function gizmoInPixels(grid: Grid, gizmo: Gizmo): Gizmo {
  switch (gizmo.shape) {
    case 'line':
      return { ...gizmo, points: gizmo.points.map((point) => pointInPixels(grid, point)) };
    case 'circle':
      return { ...gizmo, centre: pointInPixels(grid, gizmo.centre), radius: gizmo.radius * grid.tileWidth };
    case 'box':
      return { ...gizmo, ...rectInPixels(grid, gizmo) };
  }
}

/** Converts the view's own arrays, and returns the view. */
export function bulletsInPixels({ left, top, tileWidth, tileHeight }: Grid, bullets: BulletsView): BulletsView {
  const { count, x, y, vx, vy, radius } = bullets;
  for (let i = 0; i < count; i++) {
    x[i] = left + x[i] * tileWidth;
    y[i] = top + y[i] * tileHeight;
    vx[i] *= tileWidth;
    vy[i] *= tileHeight;
    radius[i] *= tileWidth;
  }
  return bullets;
}

/** Throws unless the game has given a rectangle. */
export function checkedRect(rect: Rect, place: string): Rect {
  const { isFinite: isNumber } = Number;
  const hasNumbers = isNumber(rect?.left) && isNumber(rect.top) && isNumber(rect.width) && isNumber(rect.height);
  if (hasNumbers && rect.width >= 0 && rect.height >= 0) return rect;
  if (typeof rect !== 'object' || rect === null)
    inArgument.wrong(rect, place, 'an object with a left, top, width and height');
  for (const key of ['left', 'top'] as const) inArgument.number(rect[key], `${place}.${key}`);
  for (const key of ['width', 'height'] as const) inArgument.number(rect[key], `${place}.${key}`, { min: 0 });
  return rect;
}
