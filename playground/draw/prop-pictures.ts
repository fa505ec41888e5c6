import type { PropView } from 'foekit/world';
import { clamp, noise, range } from './maths.js';
import { blend, PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';

/** Draws a prop about its centre. */
type Picture = (pen: Pen, prop: PropView) => void;

const HEAVY = 10;

const crate: Picture = (pen, { width, height, mass }) => {
  const wood = shaded(blend(PALETTE.wood, PALETTE.flame, 0.18), 0.5 * clamp((mass - 1) / (HEAVY - 1), 0, 1));
  const [left, top] = [-width / 2, -height / 2];
  const beam = Math.min(width, height) * 0.13;
  pen.box(left, top, width, height, shaded(wood, 0.7), 1, 0.05);
  for (const i of range(4))
    pen.box(
      left + (i * width) / 4 + 0.02,
      top + 0.05,
      width / 4 - 0.04,
      height - 0.1,
      shaded(wood, 0.3 + noise(i, mass) * 0.12),
    );
  const inner = [width / 2 - beam / 2 - 0.02, height / 2 - beam / 2 - 0.02] as const;
  pen.line(
    [
      [-inner[0], inner[1]],
      [inner[0], -inner[1]],
    ],
    beam * 0.9,
    shaded(wood, 0.12),
  );
  pen.frame(-inner[0], -inner[1], 2 * inner[0], 2 * inner[1], beam, wood);
  for (const x of [-1, 1])
    for (const y of [-1, 1]) pen.disc([x * inner[0], y * inner[1]], beam * 0.22, shaded(PALETTE.steel, 0.2));
};

const block: Picture = (pen, { width, height }) => {
  const stone = blend(PALETTE.haze, PALETTE.cloak, 0.35);
  const [x, y] = [width / 2, height / 2];
  const bevel = Math.min(x, y) * 0.16;
  pen.box(-x, -y, width, height, shaded(stone, 0.4));
  pen.shape(
    [
      [-x, y],
      [-x, -y],
      [x, -y],
    ],
    blend(stone, PALETTE.steel, 0.4),
  );
  pen.box(-x + bevel, -y + bevel, width - 2 * bevel, height - 2 * bevel, stone);
  pen.star([0, 0], 4, Math.min(x, y) * 0.62, Math.min(x, y) * 0.24, 0, PALETTE.steel, 0.85);
  pen.disc([0, 0], bevel, shaded(stone, 0.5));
  for (const crack of [
    [
      [-0.55, -0.95],
      [-0.4, -0.6],
      [-0.55, -0.42],
      [-0.3, -0.25],
    ],
    [
      [0.95, 0.4],
      [0.6, 0.48],
      [0.5, 0.3],
      [0.28, 0.32],
    ],
    [
      [-0.35, 0.95],
      [-0.45, 0.65],
      [-0.3, 0.5],
    ],
  ])
    pen.line(
      crack.map(([across, down]) => [across * x, down * y]),
      0.045,
      PALETTE.stoneDeep,
    );
};

const plainBall: Picture = (pen, { width }) => {
  const radius = width / 2;
  pen
    .disc([0, 0], radius, shaded(PALETTE.hero, 0.45))
    .disc([-radius * 0.08, -radius * 0.08], radius * 0.8, PALETTE.hero)
    .disc([-radius * 0.3, -radius * 0.3], radius * 0.22, PALETTE.white, 0.85);
};

const plainBox: Picture = (pen, { width, height }) => {
  const edge = Math.min(0.08, width / 4, height / 4);
  pen
    .box(-width / 2, -height / 2, width, height, PALETTE.steel, 1, edge)
    .box(-width / 2 + edge, -height / 2 + edge, width - 2 * edge, height - 2 * edge, PALETTE.haze);
};

const PICTURES = new Map(Object.entries({ crate, block }));

export function drawProp(pen: Pen, prop: PropView): Pen {
  (prop.shape === 'ball' ? plainBall : (PICTURES.get(prop.kind) ?? plainBox))(pen, prop);
  return pen;
}
