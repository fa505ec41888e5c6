// The plain drawing of ladders, hazards and moving platforms, and the outline of a wall that a map's art does not show.
import type { Level } from 'foekit/level';
import type { View } from 'foekit/world';
import { noise, outline, range, type Vector } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';
import { isLadderFloor, nameAt, type TilePart, terrainAt } from './tiles.js';

const LIQUID = /lava|acid|magma|poison|water|slime|fire/i;
const RAIL = shaded(PALETTE.wood, 0.3);
const RUNG = blend(PALETTE.wood, PALETTE.bone, 0.15);

/** The corners of a solid part of the tile at a column and row, clockwise from its top left. */
export function cornersOfPart({ left, right, top, bottom }: TilePart, x: number, y: number): Vector[] {
  return outline(x + left, y + top[0], x + right, y + top[1], x + right, y + bottom[1], x + left, y + bottom[0]);
}

export function drawLadder(pen: Pen, level: Level, x: number, y: number): void {
  const isTop = !terrainAt(level, x, y - 1)?.ladder && nameAt(level, x, y - 1) !== 'solid';
  const overhang = isTop ? 0.18 : 0;
  for (const i of range(3)) {
    const top = y + 0.12 + i / 3;
    pen.box(x + 0.2, top + 0.08, 0.6, 0.05, PALETTE.night, 0.5).box(x + 0.2, top, 0.6, 0.08, RUNG);
  }
  for (const left of [0.14, 0.76]) pen.box(x + left, y - overhang, 0.1, 1 + overhang, RAIL);
  if (isLadderFloor(level, x, y)) pen.box(x, y, 1, 0.08, PALETTE.edge);
}

/** A hazard is a pool if its name says so, and otherwise spikes that point away from the nearest wall. */
export function drawHazard(pen: Pen, level: Level, x: number, y: number, isTopDown: boolean): void {
  const name = nameAt(level, x, y);
  if (LIQUID.test(name)) {
    pen.box(x, y, 1, 1, shaded(PALETTE.harm, 0.45), 0.85);
    if (nameAt(level, x, y - 1) !== name) pen.box(x, y, 1, 0.1, PALETTE.harm);
    pen.disc([x + 0.2 + noise(x, y) * 0.6, y + 0.35 + noise(y, x) * 0.45], 0.07, PALETTE.harm, 0.7);
    return;
  }
  const bases: Vector[] = outline(0, 1, 0, -1, -1, 0, 1, 0);
  const base = isTopDown ? undefined : bases.find(([dx, dy]) => nameAt(level, x + dx, y + dy) === 'solid');
  if (!base) {
    const middle: Vector = [x + 0.5, y + 0.5];
    pen.star(middle, 8, 0.52, 0.26, 0.2, PALETTE.harm).disc(middle, 0.27, PALETTE.stoneDeep);
    pen.disc(middle, 0.1, shaded(PALETTE.steel, 0.3));
    return;
  }
  const [dx, dy] = base;
  const at = (along: number, up: number): Vector => [
    x + 0.5 + dy * (along - 0.5) + dx * (0.5 - up),
    y + 0.5 + dx * (along - 0.5) + dy * (0.5 - up),
  ];
  for (const i of range(3)) {
    const [middle, height] = [(i + 0.5) / 3, 0.72 + noise(x + i / 3, y) * 0.24];
    const spike = (from: number): Vector[] => [
      at(middle - (1 - from) / 6, height * from),
      at(middle, height),
      at(middle + (1 - from) / 6, height * from),
    ];
    pen.shape(spike(0), shaded(PALETTE.steel, 0.45)).shape(spike(0.4), PALETTE.harm);
  }
}

/** Outlines a tile that the art does not show. The art can still be seen through it. */
export function drawMark(pen: Pen, level: Level, x: number, y: number, isTopDown: boolean): void {
  const { shape = [], ladder, damage } = terrainAt(level, x, y) ?? {};
  const name = nameAt(level, x, y);
  const edge = (points: readonly Vector[]): Pen =>
    pen.line(points, 0.13, PALETTE.night, 0.5).line(points, 0.05, PALETTE.bone, 0.85);
  if (ladder) drawLadder(pen, level, x, y);
  if (damage) drawHazard(pen, level, x, y, isTopDown);
  if (name === 'oneWay') edge(outline(x + 0.12, y, x + 0.88, y));
  for (const part of shape) {
    const corners = cornersOfPart(part, x, y);
    pen.shape(corners, PALETTE.night, 0.25);
    edge(part.top[0] + part.top[1] > 0 ? corners.slice(0, 2) : corners.slice(2));
  }
  if (name !== 'solid') return;
  pen.box(x, y, 1, 1, PALETTE.night, 0.25);
  const corners = outline(x, y, x + 1, y, x + 1, y + 1, x, y + 1);
  outline(0, -1, 1, 0, 0, 1, -1, 0).forEach(([dx, dy], i) => {
    const isOpen = nameAt(level, x + dx, y + dy) !== 'solid' && !terrainAt(level, x + dx, y + dy)?.shape;
    if (isOpen && y + dy < level.height) edge([corners[i], corners[(i + 1) % 4]]);
  });
}

/** A platform that is a wall on every side is a block. Any other is a deck, as thin as a one-way tile. */
export function drawPlatform(pen: Pen, { left, top, width, height, solid }: View['platforms'][number]): void {
  const depth = solid ? height : Math.min(height, 0.34);
  const metal = blend(PALETTE.haze, PALETTE.edge, 0.25);
  if (!solid) {
    const inset = Math.min(0.45, width / 3);
    const keel = outline(left + 0.1, top + depth, left + width - 0.1, top + depth);
    pen.shape(
      [...keel, ...outline(left + width - inset, top + depth + 0.22, left + inset, top + depth + 0.22)],
      shaded(metal, 0.45),
    );
  }
  pen.box(left, top, width, depth, metal, 1, Math.min(0.08, depth / 2));
  if (solid && Math.min(width, depth) > 0.6)
    pen.box(left + 0.16, top + 0.2, width - 0.32, depth - 0.36, shaded(metal, 0.35), 1, 0.06);
  pen.box(left, top, width, Math.min(0.08, depth), PALETTE.steel);
  const lamps = Math.min(Math.max(Math.round(width), 1), 32);
  for (const i of range(lamps))
    pen.disc([left + ((i + 0.5) * width) / lamps, top + depth * 0.6], 0.06, blend(PALETTE.moss, PALETTE.hero, 0.6));
}
