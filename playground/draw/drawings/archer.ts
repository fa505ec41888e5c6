import type { ActorView } from 'foekit/world';
import { colourOf, drawBow, drawHeadgear } from '../items.js';
import { along, clamp, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { type BipedPose, drawBlade, type Joints, Rig, seenFromTheSide, stride, transform } from './rig.js';
import { drawBones, drawFallingApart, drawSkeleton, SKELETON } from './skeleton.js';

const IDLE: BipedPose = {
  hip: [0, -0.42],
  lean: 0.08,
  nearFoot: [-0.08, 0],
  farFoot: [0.1, 0],
  nearHand: [-0.02, 0.31],
  farHand: [0.14, 0.26],
  blade: 0.9,
};

/** A rider's legs point the way that the mount is heading, whichever way the rider looks. */
function astride({ heading, facing }: ActorView): Partial<BipedPose> {
  const way = heading.x * facing < 0 ? -1 : 1;
  return { hip: [0, -0.33], nearFoot: [0.1 * way, -0.02], farFoot: [0.2 * way, -0.08] };
}

function poseOf(actor: ActorView, time: number, hasBow: boolean, pull: number): BipedPose {
  const isWalking = actor.vx !== 0 || actor.vy !== 0;
  const legs = actor.mount ? astride(actor) : isWalking ? stride(time * 9, 0.4, 0.16) : {};
  if (!actor.statuses.includes('aggressive')) return { ...IDLE, ...legs };
  const aim = Math.atan2(actor.gaze.y * 0.6, Math.abs(actor.gaze.x));
  const swing = actor.states.includes('swing') ? 0.9 : -0.5;
  const nearHand = hasBow ? along([0, 0], aim, 0.2 - pull * 0.25) : along([0, 0], swing, 0.32);
  return {
    ...IDLE,
    ...legs,
    lean: 0,
    nearHand,
    farHand: along([0, 0], hasBow ? aim : -0.2, 0.33),
    blade: hasBow ? aim : swing - 0.6,
  };
}

/** A skeleton with what it holds and wears. A stray is frosted, and in rags. */
export function archerDrawing(): Drawing {
  const rig = new Rig(SKELETON);
  return {
    draw({ actor, pen, time, dt }: DrawContext): void {
      const { gear, clips, health } = actor;
      const size = actor.height / 2;
      const isStray = actor.kind === 'stray';
      const bone = isStray ? blend(PALETTE.bone, PALETTE.water, 0.25) : PALETTE.bone;
      const bow = [gear.mainHand, gear.offHand].find((item) => item?.traits?.bow);
      const draw = clips.find(({ name }) => name === 'draw');
      const pull = draw ? clamp(draw.time, 0.01, 1) : 0;
      const joints = rig.move(
        poseOf(actor, time + actor.id, bow !== undefined, pull),
        seenFromTheSide(actor),
        health > 0 ? dt : 0,
      );
      if (health === 0) {
        drawFallingApart(pen, joints, size, bone, clips[0]?.time ?? 1);
        return;
      }
      if (isStray) pen.ribbon(rig.strand(joints.shoulder, 1.25 * size, time), 0.6 * size, PALETTE.edge);
      drawSkeleton(
        pen,
        joints,
        size,
        bone,
        isStray ? PALETTE.hero : actor.statuses.includes('aggressive') ? PALETTE.harm : PALETTE.night,
      );
      drawArmour(pen, joints, size, actor);
      if (bow) drawBow(pen, joints.farArm[2], joints.blade, size, pull, bow);
      else if (gear.mainHand) drawBlade(pen, joints.nearArm[2], joints.blade, 0.95 * size, PALETTE.steel, PALETTE.wood);
      drawBones(pen, joints.nearArm, size, bone);
    },
  };
}

function drawArmour(pen: Pen, joints: Joints, size: number, { gear }: ActorView): void {
  for (const [hip, knee, foot] of [joints.farLeg, joints.nearLeg]) {
    if (gear.legs) pen.line([hip, knee], 0.17 * size, shaded(colourOf(gear.legs), 0.15));
    if (gear.feet)
      pen.line([along(foot, -1.57, 0.2 * size), foot, along(foot, 0, 0.15 * size)], 0.15 * size, colourOf(gear.feet));
  }
  const plate: Vector[] = [
    [-0.24, -0.02],
    [0.26, -0.02],
    [0.2, 0.46],
    [-0.18, 0.46],
  ];
  if (gear.chest) pen.shape(transform(joints.shoulder, joints.lean, size, plate), colourOf(gear.chest));
  if (gear.head) drawHeadgear(pen, joints.head, joints.lean * 0.6, size, gear.head);
}
