// The bones that the archer and the patroller share.
import { drawSkull } from '../items.js';
import { along, clamp, noise, plus, range, type Vector } from '../maths.js';
import { PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import { type Joints, type Proportions, transform } from './rig.js';

export const SKELETON: Proportions = { leg: 0.44, trunk: 0.29, arm: 0.34, neck: 0.14 };

export function drawBones(pen: Pen, limb: readonly Vector[], size: number, colour: number): void {
  pen.line(limb, 0.075 * size, colour);
  for (const joint of limb) pen.disc(joint, 0.065 * size, colour);
}

/**
 * Draws everything except the near arm, which is drawn later over whatever it holds. `size` is 1 for a skeleton that is
 * 2 tiles high.
 */
export function drawSkeleton(pen: Pen, joints: Joints, size: number, bone: number, eyes: number): void {
  const { hip, shoulder, head, lean } = joints;
  drawBones(pen, joints.farArm, size, shaded(bone, 0.3));
  for (const [leg, colour] of [
    [joints.farLeg, shaded(bone, 0.3)],
    [joints.nearLeg, bone],
  ] as const) {
    drawBones(pen, leg, size, colour);
    pen.line([leg[2], plus(leg[2], [0.17 * size, 0])], 0.07 * size, colour);
  }
  pen.line([hip, shoulder, head], 0.07 * size, bone);
  pen.shape(
    transform(hip, lean, size, [
      [-0.17, -0.1],
      [0.17, -0.1],
      [0.08, 0.09],
      [-0.08, 0.09],
    ]),
    bone,
  );
  for (const rib of range(3)) {
    const reach = 0.23 - rib * 0.03;
    const y = 0.07 + rib * 0.125;
    pen.line(
      transform(shoulder, lean, size, [
        [-reach * 0.8, y + 0.04],
        [0, y - 0.02],
        [reach, y + 0.05],
      ]),
      0.06 * size,
      bone,
    );
  }
  drawSkull(pen, head, lean * 0.6, size, bone, eyes);
}

/** A skeleton that falls apart: each bone goes from where it stood to its place in a heap. */
export function drawFallingApart(pen: Pen, joints: Joints, size: number, bone: number, seconds: number): void {
  const fallen = clamp(seconds / 0.45, 0, 1);
  const landing = ([x, y]: Vector, i: number, rest: number): Vector => [
    x + (noise(i, 7) - 0.5) * 1.5 * size * fallen,
    y + (-rest * size - y) * fallen * fallen - Math.sin(fallen * Math.PI) * 0.3,
  ];
  const starts = [
    joints.hip,
    joints.shoulder,
    ...[joints.nearLeg, joints.farLeg, joints.nearArm, joints.farArm].flatMap((limb) => limb.slice(1)),
  ];
  starts.forEach((start, i) => {
    const middle = landing(start, i, 0.07 + noise(i, 3) * 0.08);
    const angle = 1.5 + fallen * (1.3 + noise(i, 5) * 0.7);
    drawBones(
      pen,
      [along(middle, angle, -0.19 * size), along(middle, angle, 0.19 * size)],
      size,
      shaded(bone, (i % 3) * 0.15),
    );
  });
  drawSkull(pen, landing(joints.head, 11, 0.3), fallen * 0.6, size, bone, PALETTE.night);
}
