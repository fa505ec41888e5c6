// The backdrop and the rock tiles of a cave.
import { type Level, Tile } from 'foekit/level';
import { along, noise, outline, range, type Vector } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';

/** A distance in tiles that is beyond the edge of any screen. */
const BEYOND = 80;

/** A side view with a whole roof is drawn as a cave. */
export function hasRoof({ tiles, width }: Level): boolean {
  return tiles.subarray(0, width).every((tile) => tile === Tile.solid);
}

interface CaveLayer {
  readonly colour: number;
  /** The heights of its floor and its roof. */
  readonly floor: number;
  readonly roof: number;
  readonly pillars: number;
  readonly crystals: number;
}

/** The cave's layers, from back to front. Each is drawn `span` tiles wide, and tiles seamlessly. */
export const CAVE_LAYERS = [
  { parallax: 0.08, colour: blend(PALETTE.dusk, PALETTE.far, 0.2), floor: 6, roof: 13, pillars: 6, crystals: 0 },
  { parallax: 0.2, colour: shaded(PALETTE.far, 0.08), floor: 4.2, roof: 15, pillars: 4, crystals: 9 },
  { parallax: 0.45, colour: PALETTE.near, floor: 2.6, roof: 17, pillars: 2, crystals: 6 },
].map(({ parallax, ...layer }) => ({ parallax, draw: (pen: Pen, span: number) => drawCaveLayer(pen, span, layer) }));

function drawCaveLayer(pen: Pen, span: number, { colour, floor, roof, pillars, crystals }: CaveLayer): void {
  const steps = span * 2;
  const teeth = (base: number, longest: number): Vector[] =>
    range(steps + 1).map((step) => {
      const i = step % steps;
      const swell = 0.6 * Math.sin((i * Math.PI * 8) / steps + base);
      const tooth = i % 2 === 1 ? noise(i, base) ** 4 * longest : noise(i, base) * 0.3;
      return [step / 2, -base + swell + tooth];
    });
  pen.shape([...teeth(roof, 4), [span, -BEYOND], [0, -BEYOND]], colour);
  for (const i of range(pillars)) {
    const x = ((i + 0.3 + noise(i, roof) * 0.4) * span) / pillars;
    const waist = 0.3 + noise(i, floor) * 0.5;
    const side = (sign: number): Vector[] =>
      range(13).map((n) => [
        x + sign * (waist + 1.9 * Math.abs(n / 6 - 1) ** 2.5 + noise(n + sign, i) * 0.25),
        1 - floor - (n * (roof - floor + 2)) / 12,
      ]);
    pen.shape([...side(1), ...side(-1).reverse()], colour);
  }
  for (const i of range(crystals))
    drawCrystals(pen, [((i + 0.2 + noise(i, 5) * 0.6) * span) / crystals, 0.5 - floor], i, colour);
  pen.shape([...teeth(floor, -2.6), [span, BEYOND], [0, BEYOND]], colour);
}

function drawCrystals(pen: Pen, root: Vector, seed: number, rock: number): void {
  pen.glow([root[0], root[1] - 1], 2, PALETTE.moss, 0.14);
  for (const i of range(4)) {
    const angle = -2.1 + i * 0.35;
    const length = 1.2 + noise(seed, i) * 1.1;
    const [left, right] = [-0.12, 0.12].map((side) => along(root, angle + side, length * 0.8));
    pen.shape([root, left, along(root, angle, length), right], blend(rock, PALETTE.moss, 0.3 + (i % 2) * 0.2));
  }
}

/** Draws a tile of rough rock. It gets darker with `depth`, and has stalactites if it `overhangs`. */
export function drawRockTile(pen: Pen, x: number, y: number, depth: number, overhangs: boolean): void {
  const corners = outline(x, y, x + 1, y, x + 1, y + 1, x, y + 1);
  const peak: Vector = [x + 0.15 + noise(x, y) * 0.7, y + 0.15 + noise(y, x) * 0.7];
  corners.forEach((corner, i) => {
    const face = blend(PALETTE.stone, PALETTE.haze, noise(x + i / 4, y) * 0.35);
    pen.shape([corner, corners[(i + 1) % 4], peak], blend(face, PALETTE.stoneDeep, depth));
  });
  for (const i of range(overhangs ? 2 : 0)) {
    const left = x + i / 2 + 0.05;
    const tip = y + 1.12 + noise(left, y) ** 3 * 0.65;
    pen.shape(outline(left, y + 1, left + 0.4, y + 1, left + 0.2, tip), shaded(PALETTE.edge, 0.55));
  }
}
