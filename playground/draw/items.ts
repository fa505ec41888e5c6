// Draws weapons, armour and other items, whether they are held, worn or dropped.
import type { Item } from 'foekit/world';
import { drawBlade, transform } from './drawings/rig.js';
import { along, plus, range, type Vector } from './maths.js';
import { PALETTE, shaded } from './palette.js';
import type { Pen } from './pen.js';

const MATERIALS = new Map([
  ['leather', PALETTE.wood],
  ['gold', 0xd9b45b],
]);

export function colourOf({ traits }: Item): number {
  return MATERIALS.get(String(traits?.material)) ?? PALETTE.steel;
}

/** Draws a bow whose string is pulled back by `pull`, from 0 to 1. It returns the point where the string is held. */
export function drawBow(pen: Pen, grip: Vector, angle: number, size: number, pull: number, item: Item): Vector {
  const bend = 0.24 + pull * 0.14;
  const limb = range(9).map((i): Vector => [-bend * (i / 4 - 1) * (i / 4 - 1), (i / 4 - 1) * (0.62 - pull * 0.07)]);
  const stave = transform(grip, angle, size, limb);
  const nock = along(grip, angle, -(0.24 + pull * 0.5) * size);
  if (item.traits?.enchanted || item.traits?.flame)
    pen.line(stave, 0.2 * size, item.traits.flame ? PALETTE.flame : PALETTE.cloak, 0.5);
  pen.line([stave[0], nock, stave[8]], 0.03 * size, PALETTE.bone).line(stave, 0.1 * size, PALETTE.wood);
  if (pull > 0) {
    const tip = along(nock, angle, size);
    pen.line([nock, tip], 0.06 * size, PALETTE.harm).star(tip, 3, 0.15 * size, 0.07 * size, angle, PALETTE.harm);
  }
  return nock;
}

export function drawHeadgear(pen: Pen, head: Vector, tilt: number, size: number, item: Item): void {
  const on = (points: readonly Vector[]): Vector[] => transform(head, tilt, size, points);
  if (!item.name.includes('pumpkin')) {
    pen.shape(
      on([
        [-0.3, 0.14],
        [-0.29, -0.16],
        [-0.12, -0.32],
        [0.14, -0.32],
        [0.31, -0.12],
        [0.31, -0.07],
        [-0.08, -0.07],
        [-0.1, 0.16],
      ]),
      colourOf(item),
    );
    return;
  }
  const carved = item.name.startsWith('lit') ? PALETTE.bone : PALETTE.night;
  pen.oval(head, 0.36 * size, 0.31 * size, 0xd9772e).line(
    on([
      [0, -0.3],
      [0.05, -0.4],
    ]),
    0.08 * size,
    PALETTE.moss,
  );
  for (const x of [0, 0.2])
    pen.shape(
      on([
        [x - 0.07, 0],
        [x, -0.13],
        [x + 0.07, 0],
      ]),
      carved,
    );
  pen.line(
    on([
      [-0.05, 0.11],
      [0.05, 0.17],
      [0.13, 0.11],
      [0.23, 0.15],
    ]),
    0.05 * size,
    carved,
  );
}

export function drawSkull(pen: Pen, head: Vector, tilt: number, size: number, bone: number, eyes: number): void {
  const on = (points: readonly Vector[]): Vector[] => transform(head, tilt, size, points);
  pen.disc(on([[0, -0.03]])[0], 0.25 * size, bone).shape(
    on([
      [-0.05, 0.1],
      [0.25, 0.05],
      [0.23, 0.29],
      [-0.01, 0.27],
    ]),
    bone,
  );
  for (const socket of on([
    [0.02, 0],
    [0.18, 0],
  ]))
    pen.disc(socket, 0.07 * size, PALETTE.night).disc(socket, 0.03 * size, eyes);
  pen.line(
    on([
      [0.03, 0.19],
      [0.22, 0.19],
    ]),
    0.03 * size,
    PALETTE.night,
  );
  for (const x of [0.08, 0.16])
    pen.line(
      on([
        [x, 0.15],
        [x, 0.24],
      ]),
      0.02 * size,
      PALETTE.night,
    );
}

/** An item that lies on the ground. */
export function drawItem(pen: Pen, item: Item, at: Vector): void {
  pen.glow(at, 0.6, PALETTE.steel, 0.25);
  if (item.traits?.bow) drawBow(pen, plus(at, [0.1, -0.1]), -0.7, 0.75, 0, item);
  else if (item.slot === 'head') drawHeadgear(pen, at, 0, 1, item);
  else if (item.name === 'skull') drawSkull(pen, at, 0, 1.1, PALETTE.bone, PALETTE.night);
  else if (item.slot === 'mainHand') drawBlade(pen, plus(at, [-0.2, 0.2]), -0.8, 0.75, PALETTE.steel, PALETTE.wood);
  else if (item.traits?.arrows) {
    for (const fan of [-0.25, 0, 0.25]) {
      const tip = along(at, fan - 1, 0.35);
      pen
        .line([along(at, fan - 1, -0.35), tip], 0.05, PALETTE.wood)
        .disc(tip, 0.07, item.inflicts ? PALETTE.hero : PALETTE.steel);
    }
  } else
    pen.shape(
      transform(at, 0, 1, [
        [-0.32, -0.25],
        [0.32, -0.25],
        [0.32, -0.05],
        [0.2, -0.05],
        [0.2, 0.28],
        [-0.2, 0.28],
        [-0.2, -0.05],
        [-0.32, -0.05],
      ]),
      shaded(colourOf(item), 0.1),
    );
}
