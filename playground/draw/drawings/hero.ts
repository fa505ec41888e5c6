import type { ClipView, HitboxView } from 'foekit/world';
import { along, clamp, plus, range, TURN, type Vector } from '../maths.js';
import { PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import {
  type BipedPose,
  drawBlade,
  drawLeg,
  type Joints,
  type Proportions,
  Rig,
  seenFromTheSide,
  stride,
  transform,
} from './rig.js';

const STAND: BipedPose = {
  hip: [0, -0.385],
  lean: 0.05,
  nearFoot: [-0.09, 0],
  farFoot: [0.11, 0],
  nearHand: [0.04, 0.24],
  farHand: [0.11, 0.2],
  blade: 0.35,
};
export const KNIGHT_BONES: Proportions = { leg: 0.42, trunk: 0.28, arm: 0.28, neck: 0.17 };
const SLASH_HEADINGS: Readonly<Record<string, number>> = { slashAhead: 0, slashUp: -TURN / 4, slashDown: TURN / 4 };
const SWEEP_SECONDS = 0.1;
const ROLL_SECONDS = 0.35;

/** The pose for a clip of the legs. */
export function knightPose({ name, time: t }: ClipView, time: number): BipedPose {
  switch (name) {
    case 'run':
      return {
        ...stride(t * 17, 0.35, 0.23),
        lean: 0.28,
        nearHand: [-0.12 - Math.sin(t * 17) * 0.07, 0.17],
        farHand: [0.06 + Math.sin(t * 17) * 0.14, 0.14],
        blade: 2.9,
      };
    case 'jump':
      return {
        hip: [0, -0.42],
        lean: 0.12,
        nearFoot: [-0.12, -0.04],
        farFoot: [0.12, -0.2],
        nearHand: [-0.18, 0.15],
        farHand: [0.18, -0.06],
        blade: 2.5,
      };
    case 'fall':
      return {
        hip: [0, -0.42],
        lean: 0,
        nearFoot: [-0.1, -0.12],
        farFoot: [0.1, -0.03],
        nearHand: [-0.23, 0],
        farHand: [0.21, -0.05],
        blade: 3,
      };
    case 'roll':
      return {
        hip: [-0.12, -0.2],
        lean: 1.1,
        nearFoot: [0, -0.06],
        farFoot: [0.04, -0.1],
        nearHand: [-0.02, 0.16],
        farHand: [0.02, 0.16],
        blade: 3.3,
      };
    case 'dead':
      return {
        hip: [-0.15, -0.08],
        lean: 1.52,
        nearFoot: [-0.54, 0],
        farFoot: [-0.48, -0.02],
        nearHand: [0.2, 0.06],
        farHand: [-0.1, 0.06],
        blade: 0,
      };
    default:
      return { ...STAND, hip: [0, -0.385 + Math.sin(time * 2.6) * 0.008] };
  }
}

/** Hands and feet take turns as the knight's height changes, so that he holds still when he stops on a ladder. */
function climbingPose(y: number): BipedPose {
  const reach = Math.sin(y * 4.2);
  return {
    hip: [-0.1, -0.37],
    lean: 0.08,
    nearFoot: [0.06, -0.11 + reach * 0.1],
    farFoot: [0.08, -0.11 - reach * 0.1],
    nearHand: [0.19, -0.08 - reach * 0.12],
    farHand: [0.19, -0.08 + reach * 0.12],
    blade: 2.4,
  };
}

/** A small knight with a long scarf. */
export function heroDrawing(): Drawing {
  const rig = new Rig(KNIGHT_BONES);
  return {
    hitboxes: ['ahead', 'up', 'down'],
    draw(context: DrawContext): void {
      const { actor, colour, pen, effects, time, dt, isTopDown } = context;
      const [legs = { name: 'stand', time: 0, frame: 0 }, arms] = actor.clips;
      const isSlashing = isTopDown && arms?.name === 'slash';
      const heading = isSlashing ? Math.atan2(actor.gaze.y, Math.abs(actor.gaze.x)) : SLASH_HEADINGS[arms?.name];
      let pose = actor.climbing ? climbingPose(actor.y) : knightPose(legs, time);
      if (heading !== undefined) {
        const blade = heading - 1.5 + 2.5 * clamp(arms.time / SWEEP_SECONDS, 0, 1);
        pose = {
          ...pose,
          blade,
          nearHand: along([0, 0], blade, 0.27),
          lean: pose.lean + 0.18 * Math.cos(heading) + 0.15 * heading,
        };
        for (const box of actor.hitboxes)
          drawArc(effects, box, isTopDown ? 0.6 : actor.height, heading, arms.time, colour);
      }
      if (legs.name === 'roll') drawRoll(context, legs.time);
      drawKnight(
        pen,
        rig,
        rig.move(
          pose,
          isTopDown ? seenFromTheSide(actor) : actor,
          dt,
          heading !== undefined || legs.name === 'roll' ? 55 : 24,
        ),
        actor.height / 1.9,
        time,
        colour,
      );
    },
  };
}

/** Spins the body, and draws the trail of a roll that has lasted some seconds. */
export function drawRoll({ actor, colour, pen, effects }: DrawContext, seconds: number): void {
  const ball = actor.height * 0.29;
  pen.spin([0, -ball], (seconds / ROLL_SECONDS) * TURN);
  for (const i of range(4)) effects.disc([-0.55 * i, -ball], ball * (1.15 - i * 0.16), colour, 0.16 - i * 0.03);
}

/** `hero` is the colour of the scarf and the tunic. */
export function drawKnight(
  pen: Pen,
  rig: Rig,
  joints: Joints,
  size: number,
  time: number,
  hero: number,
  bladeLength = 1.05,
): void {
  const { hip, shoulder, head, lean } = joints;
  const { steel, bone, night } = PALETTE;
  const tunic = shaded(hero, 0.5);
  pen.ribbon(rig.strand(plus(shoulder, [-0.1 * size, -0.06 * size]), 1.15 * size, time, 0.7), 0.24 * size, hero);
  pen.line(joints.farArm, 0.14 * size, shaded(steel, 0.45));
  drawLeg(pen, joints.farLeg, 0.16 * size, shaded(steel, 0.6), shaded(steel, 0.45));
  drawLeg(pen, joints.nearLeg, 0.16 * size, shaded(steel, 0.35), steel);
  pen.shape(
    transform(hip, lean, size, [
      [-0.27, 0.16],
      [-0.18, -0.15],
      [-0.23, -0.55],
      [0.23, -0.55],
      [0.19, -0.15],
      [0.26, 0.16],
    ]),
    tunic,
  );
  pen.shape(
    transform(hip, lean, size, [
      [-0.18, -0.2],
      [-0.23, -0.55],
      [0.23, -0.55],
      [0.26, -0.38],
      [0.18, -0.2],
    ]),
    steel,
  );
  pen.line(
    transform(hip, lean, size, [
      [-0.18, -0.08],
      [0.18, -0.08],
    ]),
    0.07 * size,
    night,
  );

  const helmet = (points: readonly Vector[]): Vector[] => transform(head, lean * 0.7, size, points);
  pen.shape(
    helmet([
      [-0.25, 0.2],
      [-0.29, -0.05],
      [-0.2, -0.24],
      [0.02, -0.33],
      [0.22, -0.22],
      [0.29, -0.02],
      [0.31, 0.14],
      [0.14, 0.26],
    ]),
    bone,
  );
  pen.shape(
    helmet([
      [-0.04, -0.08],
      [0.28, -0.08],
      [0.3, 0.06],
      [0.19, 0.06],
      [0.17, 0.2],
      [0.1, 0.2],
      [0.09, 0.06],
      [-0.04, 0.04],
    ]),
    night,
  );
  pen.line(
    helmet([
      [0.12, -0.015],
      [0.22, -0.015],
    ]),
    0.055 * size,
    hero,
  );
  pen.line(
    transform(shoulder, lean, size, [
      [-0.17, -0.05],
      [0.17, -0.02],
    ]),
    0.17 * size,
    hero,
  );

  drawBlade(pen, joints.nearArm[2], joints.blade, bladeLength * size, bone, shaded(hero, 0.2));
  pen.line(joints.nearArm, 0.14 * size, shaded(bone, 0.1));
}

/** A crescent that fills the slash's hitbox. */
function drawArc(effects: Pen, box: HitboxView, height: number, heading: number, time: number, colour: number): void {
  const swept = clamp(time / SWEEP_SECONDS, 0.25, 1);
  const fade = clamp(1 - (time - SWEEP_SECONDS) / 0.26, 0, 1);
  const edge = (depth: number): Vector[] =>
    range(21).map((i) => {
      const angle = (-0.5 + (swept * i) / 20) * Math.PI * 0.96;
      return [Math.cos(angle) * box.width * depth, (Math.sin(angle) * box.height) / 2];
    });
  const crescent = (inner: number): Vector[] =>
    transform([0, -height / 2], heading, 1, [...edge(1), ...edge(inner).reverse()]);
  effects
    .shape(crescent(1 - 0.55 * fade), colour, 0.3 * fade)
    .shape(crescent(0.99 - 0.17 * fade), PALETTE.white, 0.9 * fade);
}
