import type { ActorView } from 'foekit/world';
import { along, range, type Vector } from '../maths.js';
import { PALETTE, shaded } from '../palette.js';
import type { DrawContext, Drawing } from './drawing.js';
import { type BipedPose, drawBlade, Rig, stride, transform } from './rig.js';
import { drawBones, drawFallingApart, drawSkeleton, SKELETON } from './skeleton.js';

const GUARD: BipedPose = {
  hip: [0, -0.41],
  lean: 0.06,
  nearFoot: [-0.1, 0],
  farFoot: [0.11, 0],
  nearHand: [0.08, 0.22],
  farHand: [0.2, 0.15],
  blade: -1.1,
};
const RAISED: BipedPose = {
  ...GUARD,
  hip: [-0.04, -0.39],
  lean: -0.3,
  nearFoot: [-0.2, 0],
  farFoot: [0.18, 0],
  nearHand: [-0.13, -0.28],
  blade: -2.6,
};
const STRUCK: BipedPose = {
  hip: [0.08, -0.34],
  lean: 0.55,
  nearFoot: [-0.22, 0],
  farFoot: [0.26, 0],
  nearHand: [0.3, 0.13],
  farHand: [-0.1, 0.2],
  blade: 0.25,
};
const REELING: BipedPose = {
  ...GUARD,
  lean: -0.5,
  farFoot: [0.2, -0.1],
  nearHand: [-0.2, 0.05],
  farHand: [0.22, -0.1],
  blade: -2.2,
};
/** The frame of the attack's clip that shows the blow. */
const BLOW_FRAME = 3;

function poseOf({ clips: [clip], vx, telegraph, states }: ActorView, time: number): BipedPose {
  if (clip?.name === 'attack') return telegraph ? RAISED : clip.frame > BLOW_FRAME + 2 ? GUARD : STRUCK;
  if (clip?.name === 'hurt') return REELING;
  const pose = states.includes('battle')
    ? { ...GUARD, lean: 0.22, nearHand: [0.2, 0.12] as const, blade: -0.6 }
    : GUARD;
  return vx === 0
    ? { ...pose, hip: [0, -0.41 + Math.sin(time * 5) * 0.008] }
    : { ...pose, ...stride(time * 7.85, 0.39, 0.17) };
}

/** A skeleton with a kettle hat, a buckler and a sword. */
export function patrollerDrawing(): Drawing {
  const rig = new Rig(SKELETON);
  return {
    draw({ actor, pen, effects, time, dt }: DrawContext): void {
      const size = actor.height / 1.75;
      const [clip] = actor.clips;
      const joints = rig.move(
        poseOf(actor, time + actor.id),
        actor,
        actor.health > 0 ? dt : 0,
        actor.telegraph ? 10 : 40,
      );
      if (actor.health === 0) {
        drawFallingApart(pen, joints, size, PALETTE.bone, clip?.time ?? 1);
        return;
      }
      const isAlert = !actor.states.includes('grounded');
      drawSkeleton(pen, joints, size, PALETTE.bone, isAlert ? PALETTE.harm : PALETTE.night);
      const hat: Vector[] = [
        [-0.4, -0.07],
        [-0.24, -0.16],
        [-0.15, -0.33],
        [0.15, -0.33],
        [0.25, -0.16],
        [0.42, -0.09],
      ];
      pen.shape(transform(joints.head, joints.lean * 0.6, size, hat), PALETTE.edge);
      pen
        .oval(joints.farArm[2], 0.16 * size, 0.28 * size, shaded(PALETTE.wood, 0.15))
        .disc(joints.farArm[2], 0.07 * size, PALETTE.steel);
      drawBlade(pen, joints.nearArm[2], joints.blade, 1.1 * size, PALETTE.steel, PALETTE.wood);
      drawBones(pen, joints.nearArm, size, PALETTE.bone);
      if (clip?.name !== 'attack' || clip.frame !== BLOW_FRAME) return;
      const arc = (radius: number): Vector[] =>
        range(12).map((i) => along([0, -actor.height * 0.45], -0.9 + i * 0.11, i === 0 ? 2 : radius));
      effects.shape([...arc(2), ...arc(1.35).reverse()], PALETTE.harm, 0.75);
    },
  };
}
