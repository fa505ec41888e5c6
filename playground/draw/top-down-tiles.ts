// Draws the tiles of a level that is seen from above.
import { type Level, tileAt } from 'foekit/level';
import { noise, range } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';
import { drawHazard, drawLadder } from './surfaces.js';
import type { TileArt } from './terrain.js';
import { isSurface, terrainAt } from './tiles.js';

/** Whether the neighbouring tile in a direction has other ground, apart from a wall. */
type EdgeTest = (dx: number, dy: number) => boolean;
type TilePainter = (pen: Pen, x: number, y: number, isEdge: EdgeTest) => void;

const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;

function drawRim(pen: Pen, x: number, y: number, isEdge: EdgeTest, colour: number, thickness: number): void {
  for (const [dx, dy] of SIDES.filter((side) => isEdge(side[0], side[1]))) {
    pen.box(
      x + (dx > 0 ? 1 - thickness : 0),
      y + (dy > 0 ? 1 - thickness : 0),
      dx === 0 ? 1 : thickness,
      dy === 0 ? 1 : thickness,
      colour,
    );
  }
}

const grass: TilePainter = (pen, x, y) => {
  pen.box(
    x,
    y,
    1,
    1,
    blend(PALETTE.grass, PALETTE.moss, 0.06 * noise(x, y) + 0.08 + 0.08 * Math.sin(x * 0.5) * Math.sin(y * 0.6)),
  );
  if (noise(y, x) > 0.3) return;
  const [left, foot] = [x + 0.15 + noise(x, y + 1) * 0.45, y + 0.4 + noise(x + 1, y) * 0.5];
  for (const i of range(3))
    pen.shape(
      [
        [left + i * 0.1, foot],
        [left + i * 0.16 - 0.03, foot - 0.2 - (i % 2) * 0.1],
        [left + i * 0.1 + 0.08, foot],
      ],
      PALETTE.moss,
      0.7,
    );
};

const wall: TilePainter = (pen, x, y, isEdge) => {
  const top = blend(PALETTE.stone, PALETTE.edge, 0.22 + noise(x, y) * 0.08);
  const isBuried = ![-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isEdge(dx, dy)));
  pen.box(x, y, 1, 1, isBuried ? PALETTE.stoneDeep : top);
  drawRim(pen, x, y, isEdge, shaded(PALETTE.edge, 0.15), 0.07);
  if (!isEdge(0, 1)) return;
  pen.box(x, y + 0.45, 1, 0.55, PALETTE.stoneDeep).box(x, y + 0.42, 1, 0.07, PALETTE.edge);
  for (const [left, down, width] of [
    [0.03, 0.52, 0.94],
    [0, 0.77, 0.47],
    [0.53, 0.77, 0.47],
  ])
    pen.box(x + left, y + down, width, 0.21, PALETTE.stone);
};

const water: TilePainter = (pen, x, y, isEdge) => {
  pen.box(x, y, 1, 1, PALETTE.water);
  drawRim(pen, x, y, isEdge, blend(PALETTE.water, PALETTE.steel, 0.4), 0.08);
  if (isEdge(0, -1)) pen.box(x, y, 1, 0.2, shaded(PALETTE.grass, 0.4));
  const [left, level] = [x + 0.15 + noise(x, y) * 0.3, y + 0.4 + noise(y, x) * 0.35];
  if (noise(x + 2, y) < 0.6)
    pen.line(
      [
        [left, level],
        [left + 0.13, level - 0.05],
        [left + 0.26, level],
        [left + 0.39, level - 0.05],
      ],
      0.04,
      PALETTE.steel,
      0.5,
    );
};

const snowOn =
  (ground: TilePainter): TilePainter =>
  (pen, x, y, isEdge) => {
    ground(pen, x, y, isEdge);
    pen.box(x, y, 1, 1, PALETTE.snow, 1, SIDES.some(([dx, dy]) => isEdge(dx, dy)) ? 0.3 : 0);
    for (const [dx, dy] of SIDES)
      if (!isEdge(dx, dy))
        pen.box(x + Math.max(dx, 0) / 2, y + Math.max(dy, 0) / 2, dx === 0 ? 1 : 0.5, dy === 0 ? 1 : 0.5, PALETTE.snow);
    if (noise(x, y) < 0.5)
      pen.oval([x + 0.3 + noise(y, x) * 0.4, y + 0.3 + noise(x, y + 3) * 0.4], 0.24, 0.07, PALETTE.bone, 0.5);
  };

/** A slatted roof, drawn as the shadow that it casts, with posts at its corners. */
const shade: TilePainter = (pen, x, y, isEdge) => {
  pen.box(x, y, 1, 1, shaded(PALETTE.grass, 0.62));
  for (const slat of [0.12, 0.62]) pen.box(x + slat, y, 0.2, 1, shaded(PALETTE.wood, 0.66));
  drawRim(pen, x, y, isEdge, shaded(PALETTE.wood, 0.25), 0.12);
  for (const dx of [-1, 1]) {
    for (const dy of [-1, 1])
      if (isEdge(dx, 0) && isEdge(0, dy))
        pen.box(x + (dx > 0 ? 0.7 : 0), y + (dy > 0 ? 0.7 : 0), 0.3, 0.3, PALETTE.wood, 1, 0.06);
  }
};

const unknown: TilePainter = (pen, x, y, isEdge) => {
  pen.box(x, y, 1, 1, shaded(PALETTE.cloak, 0.55));
  drawRim(pen, x, y, isEdge, shaded(PALETTE.cloak, 0.3), 0.07);
};

function flagstones(stone: number): TilePainter {
  return (pen, x, y) => {
    pen
      .box(x, y, 1, 1, shaded(stone, 0.3))
      .box(x + 0.04, y + 0.04, 0.92, 0.92, shaded(stone, noise(x, y) * 0.14), 1, 0.08);
    if (noise(y, x) < 0.12)
      pen.line(
        [
          [x + 0.2, y + 0.25],
          [x + 0.45, y + 0.42],
          [x + 0.5, y + 0.75],
        ],
        0.035,
        shaded(stone, 0.35),
      );
  };
}

const darkFloor = flagstones(blend(PALETTE.stone, PALETTE.haze, 0.12));
const litFloor = flagstones(blend(PALETTE.haze, PALETTE.warning, 0.3));

const stairs: TilePainter = (pen, x, y, isEdge) => {
  darkFloor(pen, x, y, isEdge);
  for (const i of range(4)) pen.box(x, y + i / 4, 1, 0.25, shaded(PALETTE.steel, 0.25 + i * 0.22));
  pen.frame(x + 0.04, y + 0.04, 0.92, 0.92, 0.08, PALETTE.hero);
};

const OUTDOORS = new Map(Object.entries({ grass, wall, water, snow: snowOn(grass), shade }));
/** Under a roof, shade is the usual floor, and open ground is where the sun comes in. */
const INDOORS = new Map(
  Object.entries({ grass: litFloor, wall, water, snow: snowOn(darkFloor), shade: darkFloor, stairs }),
);

/** A level with stairs counts as a dungeon. */
export function isDungeon({ terrains }: Level): boolean {
  return terrains?.some(({ name }) => name === 'stairs') ?? false;
}

function groundAt(level: Level, x: number, y: number): string {
  const tile = tileAt(level, x, y);
  if (y < 0 || y >= level.height || tile === 'solid') return 'wall';
  return tile === 'empty' || tile === 'oneWay' || isSurface(terrainAt(level, x, y)) ? 'grass' : tile;
}

export const TOP_DOWN_TILES: TileArt = {
  isTopDown: true,
  drawnTerrains: ['water', 'snow', 'shade', 'stairs'],
  draw: drawTopDownTile,
};

function drawTopDownTile(pen: Pen, level: Level, x: number, y: number): void {
  const ground = groundAt(level, x, y);
  const isEdge = (dx: number, dy: number): boolean => ![ground, 'wall'].includes(groundAt(level, x + dx, y + dy));
  ((isDungeon(level) ? INDOORS : OUTDOORS).get(ground) ?? unknown)(pen, x, y, isEdge);
  if (ground !== 'wall' && groundAt(level, x, y - 1) === 'wall') pen.box(x, y, 1, 0.25, PALETTE.night, 0.3);
  const { ladder, damage } = terrainAt(level, x, y) ?? {};
  if (ladder) drawLadder(pen, level, x, y);
  if (damage) drawHazard(pen, level, x, y, true);
}
