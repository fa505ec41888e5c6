// The landscape of a mountain shrine in a misty bamboo grove.
import { along, noise, outline, range, type Vector } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';

/** A distance in tiles that is beyond the edge of any screen. */
const BEYOND = 40;
const MIST = blend(PALETTE.haze, PALETTE.moss, 0.5);
const LEAVES = 16;

export const GROVE_SKY = [PALETTE.night, shaded(MIST, 0.55), MIST] as const;

/** The grove's layers, from back to front. Each is drawn `span` tiles wide, and tiles seamlessly. */
export const GROVE_LAYERS = [
  { parallax: 0.05, draw: drawPeaks },
  { parallax: 0.15, draw: drawPagodas },
  { parallax: 0.3, draw: drawFarBamboo },
  { parallax: 0.5, draw: drawShrine },
];

function drawMist(pen: Pen, span: number, height: number, alpha: number): void {
  for (const i of range(10)) pen.box(0, -height + i * 0.28, span, BEYOND, MIST, alpha / 10);
}

function drawPeaks(pen: Pen, span: number): void {
  for (const i of range(8)) {
    const [x, top] = [3 + (i * span) / 8 + noise(i, 1) * 2, -7.5 - noise(i, 2) * 3.2];
    const slope = (side: number): Vector[] =>
      range(7).map((n) => [
        x + side * (n * 0.6 + n * n * 0.06 + Math.min(n, 1) * noise(n + side, i) * 0.5),
        top + n * n * 0.08 + n * 0.75,
      ]);
    pen.shape(
      [...slope(-1).reverse(), ...slope(1), [x + 6, BEYOND], [x - 6, BEYOND]],
      shaded(MIST, 0.36 + (i % 2) * 0.06),
    );
  }
  drawMist(pen, span, 7, 0.9);
}

/** A roof whose eaves curl up. Its ridge is at `y`. */
function drawRoof(pen: Pen, x: number, y: number, half: number, rise: number, colour: number): void {
  const side = (sign: number): Vector[] =>
    outline(0.35, 0, 0.6, 0.55, 0.85, 0.72, 1.08, 0.5, 0.92, 1).map(([across, down]) => [
      x + sign * across * half,
      y + down * rise,
    ]);
  pen.shape([...side(1), ...side(-1).reverse()], colour);
}

function drawPagodas(pen: Pen, span: number): void {
  const colour = shaded(MIST, 0.5);
  const ridge = range(span + 1).map(
    (x): Vector => [x, -4.2 - 0.9 * Math.sin((x * Math.PI * 4) / span + 3) - noise(x % span, 4) * 0.25],
  );
  pen.shape([...ridge, [span, BEYOND], [0, BEYOND]], colour);
  for (const x of [20, 42]) {
    for (const storey of range(4)) {
      const [half, top] = [1.9 - storey * 0.28, -6.2 - storey * 1.15];
      pen.box(x - half * 0.5, top + 0.3, half, 2.4, colour);
      drawRoof(pen, x, top, half, 0.65, colour);
      pen.box(x - 0.11, top + 0.72, 0.22, 0.32, MIST);
    }
    pen.line(outline(x, -9.6, x, -10.9), 0.09, colour);
  }
  drawMist(pen, span, 5.2, 0.6);
}

function drawBamboo(pen: Pen, x: number, height: number, width: number, seed: number, colour: number): void {
  const lean = (noise(seed, 7) - 0.5) * 0.012;
  const joint = (n: number): Vector => [x + lean * n * n * 2.2, -n * 1.5];
  for (const n of range(Math.ceil(height / 1.5))) {
    const [at, next] = [joint(n), joint(n + 1)];
    pen.line([at, next], width, colour).box(next[0] - width * 0.68, next[1] - 0.04, width * 1.36, 0.08, colour);
    if (n < 4 || noise(seed, n) < 0.35) continue;
    const heading = n % 2 === 0 ? -0.45 : Math.PI + 0.45;
    const twig = along(next, heading, 0.6);
    pen.line([next, twig], 0.035, colour);
    for (const leaf of range(3)) {
      const angle = heading + (n % 2 === 0 ? 1 : -1) * (0.2 + leaf * 0.55 + noise(leaf, seed + n) * 0.3);
      drawLeaf(pen, twig, angle, 0.7 + noise(n, leaf) * 0.4, colour);
    }
  }
}

function drawLeaf(pen: Pen, root: Vector, angle: number, length: number, colour: number, alpha = 1): void {
  const edge = (side: number): Vector => along(root, angle + side * 0.24, length * 0.4);
  pen.shape([root, edge(1), along(root, angle, length), edge(-1)], colour, alpha);
}

function drawFarBamboo(pen: Pen, span: number): void {
  for (const [i, x] of [0.8, 1.9, 3.1, 4.4, 5.9, 23.6, 25, 26.1, 27.4, 28.6, 30, 33, 36.5, 38, 45, 46.6].entries())
    drawBamboo(pen, x, 10 + noise(i, 8) * 7, 0.15, i, shaded(MIST, 0.56));
  drawMist(pen, span, 4.6, 0.4);
}

function drawShrine(pen: Pen, span: number): void {
  const colour = shaded(MIST, 0.68);
  for (const [i, x] of [1.6, 2.7, 4, 25.6, 26.8, 28.2, 35, 44].entries())
    drawBamboo(pen, x, 26, 0.26, i + 30, shaded(MIST, 0.76));
  // The fence is low and faint, because the fighters are seen against it.
  for (const x of range(span / 2)) pen.box(x * 2 + 0.4, -3.05, 0.18, 3, colour, 1, 0.06);
  pen.box(0, -2.8, span, 0.12, colour).box(0, -2.4, span, 0.08, colour).box(0, -2.05, span, BEYOND, colour);
  for (const x of [6.6, 22.4, 39]) {
    pen.glow([x, -3.95], 1.5, PALETTE.snow, 0.16);
    pen
      .box(x - 0.45, -2.4, 0.9, 1, colour)
      .box(x - 0.17, -3.6, 0.34, 2, colour)
      .box(x - 0.5, -3.68, 1, 0.18, colour);
    pen.box(x - 0.34, -4.3, 0.68, 0.7, colour).box(x - 0.17, -4.14, 0.34, 0.38, blend(MIST, PALETTE.bone, 0.6));
    drawRoof(pen, x, -4.7, 0.8, 0.45, colour);
    pen.disc([x, -4.8], 0.14, colour);
  }
}

/** Draws leaves that drift down across a screen of this size. */
export function drawFallingLeaves(pen: Pen, width: number, height: number, time: number): void {
  for (const i of range(LEAVES)) {
    const fallen = (noise(i, 1) + time * (0.035 + noise(i, 2) * 0.03)) % 1;
    const sway = Math.sin(time * 1.3 + i * 2);
    const x = (noise(i, 3) * width + fallen * 7 + sway * 0.5) % width;
    drawLeaf(
      pen,
      [x, fallen * height],
      0.8 + sway * 0.9,
      0.3 + noise(i, 4) * 0.2,
      blend(PALETTE.moss, PALETTE.steel, 0.2),
      0.6,
    );
  }
}
