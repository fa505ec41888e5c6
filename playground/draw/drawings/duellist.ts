import type { ActorView, ClipView, Rect } from 'foekit/world';
import { drawDangerSign } from '../attacks.js';
import { along, circle, clamp, outline, plus, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { duellistPose } from './duellist-poses.js';
import { type Joints, Rig, transform } from './rig.js';
import { drawSwing, inDrawing, sweptShare } from './swing.js';

/** The height of body that the sizes here are for, in tiles. */
const DRAWN_HEIGHT = 2.4;
const BLADE_LENGTH = 1.85;
const ARMOUR = PALETTE.cloak;
const CLOTH = blend(PALETTE.bone, PALETTE.cloak, 0.2);
/** Gold means that an attack can be parried. The thrust and the grab cannot, so each has a colour of its own. */
const GRAB_COLOUR = 0xd98cff;
const CUE_COLOURS = new Map([
  ['crouch', PALETTE.harm],
  ['reach', GRAB_COLOUR],
]);
const STRIKES = ['cut', 'returnCut', 'finisher', 'lunge'];
const CLAW_STATES = ['reach', 'grab', 'choke'];

function clipOf({ clips }: ActorView): ClipView {
  return clips[0] ?? { name: 'watch', time: 0, frame: 0 };
}

/** An armoured swordsman with a crested helmet, a white mask, a curved sword and a clawed gauntlet. */
export function duellistDrawing(): Drawing {
  const rig = new Rig({ leg: 0.48, trunk: 0.29, arm: 0.34, neck: 0.12 });
  return {
    hitboxes: ['cut', 'finisher', 'lunge', 'grab'],
    showsDefences: true,
    cueColour: (actor) => CUE_COLOURS.get(clipOf(actor).name),
    draw(context: DrawContext): void {
      const { actor, time, dt } = context;
      const clip = clipOf(actor);
      const rate = actor.health <= 0 ? 5 : actor.hitboxes.length > 0 ? 70 : 22;
      const joints = rig.move(duellistPose(clip, time), actor, dt, rate);
      drawBody(context, rig, joints, clip);
      drawCues(context, joints, clip);
      for (const box of actor.hitboxes) drawAttack(context, box.name, inDrawing(box, actor), clip);
    },
  };
}

function drawBody({ actor, pen, time }: DrawContext, rig: Rig, joints: Joints, { name }: ClipView): void {
  const { hip, shoulder, head, lean, nearArm, farArm } = joints;
  const size = actor.height / DRAWN_HEIGHT;
  const isEnraged = actor.health > 0 && actor.health <= actor.maxHealth * (actor.phases[0] ?? 0);
  const trim = isEnraged ? PALETTE.flame : PALETTE.steel;
  const onTrunk = (...points: number[]): Vector[] => transform(hip, lean, size, outline(...points));
  const aboveFloor = (points: readonly Vector[]): Vector[] =>
    points.map(([x, y]) => [x, actor.onFloor ? Math.min(y, -0.05) : y]);

  const mane = isEnraged ? PALETTE.flame : shaded(PALETTE.bone, 0.1);
  for (const i of range(3)) {
    const lock = rig.strand(
      plus(head, [-0.15 * size, -0.2 * size]),
      (0.85 + i * 0.17) * size,
      time * 0.7 + i * 0.2,
      0.1 + i * 0.45,
    );
    pen.ribbon(aboveFloor(lock), 0.19 * size, shaded(mane, 0.3 - i * 0.15));
  }
  pen.ribbon(aboveFloor(rig.strand(onTrunk(-0.2, -0.1)[0], 0.85 * size, time + 2, 0.5)), 0.15 * size, trim);
  pen.line(farArm, 0.17 * size, shaded(CLOTH, 0.45)).line(farArm.slice(1), 0.19 * size, shaded(ARMOUR, 0.35));
  if (CLAW_STATES.includes(name)) drawClaw(pen, farArm, size, name === 'choke' ? 0.25 : 0.5, GRAB_COLOUR);
  else pen.disc(farArm[2], 0.11 * size, shaded(PALETTE.steel, 0.35));
  drawWideLeg(pen, joints.farLeg, size, shaded(CLOTH, 0.5));
  drawWideLeg(pen, joints.nearLeg, size, shaded(CLOTH, 0.12));

  pen.shape(
    onTrunk(-0.2, -0.05, -0.33, -0.55, -0.22, -0.76, 0.22, -0.76, 0.35, -0.5, 0.21, -0.05),
    shaded(ARMOUR, 0.2),
  );
  pen.shape(onTrunk(0, -0.1, 0, -0.74, 0.22, -0.76, 0.35, -0.5, 0.21, -0.1), ARMOUR);
  for (const y of [-0.24, -0.38]) pen.line(onTrunk(-0.24, y, 0.25, y), 0.03 * size, shaded(ARMOUR, 0.55));
  for (const side of [1, -1])
    drawPlates(pen, onTrunk(side * 0.13, -0.06)[0], lean * 0.4 - side * 0.32, size, ARMOUR, trim);
  pen.line(onTrunk(-0.22, -0.08, 0.22, -0.08), 0.12 * size, trim);

  drawHead(pen, head, lean * 0.6, size, isEnraged, trim);
  const edge = STRIKES.includes(name)
    ? PALETTE.harm
    : actor.telegraph && name !== 'reach'
      ? (CUE_COLOURS.get(name) ?? PALETTE.warning)
      : PALETTE.bone;
  drawSword(pen, nearArm[2], restingOnFloor(nearArm[2], joints.blade, BLADE_LENGTH * size), size, edge);
  pen
    .line(nearArm, 0.18 * size, CLOTH)
    .line(nearArm.slice(1), 0.18 * size, blend(ARMOUR, PALETTE.bone, 0.2))
    .disc(nearArm[2], 0.11 * size, PALETTE.steel);
  drawPlates(
    pen,
    plus(shoulder, [-0.08 * size, -0.06 * size]),
    lean + 0.3,
    size,
    blend(ARMOUR, PALETTE.bone, 0.2),
    trim,
  );
}

/** Turns a blade that would go through the floor, so that its tip rests there. */
function restingOnFloor([, y]: Vector, angle: number, length: number): number {
  const steepest = Math.asin(clamp((0.1 - y) / length, 0, 1));
  if (Math.sin(angle) <= Math.sin(steepest)) return angle;
  return Math.cos(angle) > 0 ? steepest : Math.PI - steepest;
}

/** A leg in wide trousers, which are gathered into a shin guard. */
function drawWideLeg(pen: Pen, [hip, knee, foot]: readonly Vector[], size: number, cloth: number): void {
  const ankle = plus(foot, [0, -0.08 * size]);
  const calf: Vector = [knee[0] + (ankle[0] - knee[0]) * 0.3, knee[1] + (ankle[1] - knee[1]) * 0.3];
  pen
    .line([knee, ankle, plus(ankle, [0.17 * size, 0])], 0.16 * size, blend(shaded(ARMOUR, 0.3), cloth, 0.2))
    .line([hip, knee, calf], 0.3 * size, cloth);
}

/** Three overlapping plates that hang from a point. */
function drawPlates(pen: Pen, top: Vector, angle: number, size: number, colour: number, trim: number): void {
  const place = (...points: number[]): Vector[] => transform(top, angle, size, outline(...points));
  for (const i of [2, 1, 0]) {
    const [y, half] = [i * 0.12, 0.14 + i * 0.02];
    pen.shape(place(-half, y, half, y, half + 0.03, y + 0.14, -half - 0.03, y + 0.14), shaded(colour, i * 0.16));
  }
  pen.line(place(-0.2, 0.38, 0.2, 0.38), 0.035 * size, trim);
}

function drawHead(pen: Pen, head: Vector, angle: number, size: number, isEnraged: boolean, trim: number): void {
  const place = (...points: number[]): Vector[] => transform(head, angle, size, outline(...points));
  pen.shape(place(-0.08, -0.1, 0.22, -0.1, 0.26, 0.06, 0.2, 0.12, 0.17, 0.24, -0.04, 0.2), PALETTE.bone);
  pen.line(place(0.1, 0.14, 0.19, 0.13), 0.03 * size, PALETTE.night);
  if (isEnraged) pen.glow(place(0.15, 0)[0], 0.3 * size, PALETTE.flame, 0.7);
  pen.shape(place(0.05, -0.06, 0.24, -0.02, 0.21, 0.04, 0.08, 0.02), isEnraged ? PALETTE.flame : PALETTE.night);
  pen.shape(place(-0.22, -0.08, 0.03, -0.08, -0.01, 0.17, -0.4, 0.2), shaded(ARMOUR, 0.3));
  pen.shape(place(-0.25, -0.04, -0.2, -0.23, -0.02, -0.32, 0.17, -0.25, 0.23, -0.13, 0.36, -0.06), ARMOUR);
  pen.shape(
    place(0.14, -0.17, -0.08, -0.34, -0.14, -0.66, 0.02, -0.4, 0.16, -0.3, 0.3, -0.4, 0.42, -0.64, 0.38, -0.32),
    trim,
  );
}

function drawSword(pen: Pen, grip: Vector, angle: number, size: number, edge: number): void {
  const place = (points: readonly Vector[]): Vector[] => transform(grip, angle, size, points);
  const curve = (offset: number): Vector[] =>
    range(9).map((i) => [0.14 + (i / 8) * (BLADE_LENGTH - 0.14), -0.14 * (i / 8) ** 2 + (i === 8 ? -0.05 : offset)]);
  if (edge !== PALETTE.bone) pen.line(place(curve(0)), 0.3 * size, edge, 0.22);
  pen.shape(place([...curve(-0.055), ...curve(0.055).reverse()]), edge);
  pen.line(place(curve(-0.04)), 0.03 * size, edge === PALETTE.bone ? PALETTE.steel : PALETTE.white);
  pen
    .line(place(outline(-0.3, 0, 0.12, 0)), 0.09 * size, shaded(ARMOUR, 0.5))
    .line(place(outline(0.14, -0.12, 0.14, 0.12)), 0.07 * size, PALETTE.steel);
}

/** An open hand at the end of a forearm. `spread` is the angle between its fingers. */
function drawClaw(pen: Pen, [, elbow, hand]: readonly Vector[], size: number, spread: number, colour: number): void {
  const heading = Math.atan2(hand[1] - elbow[1], hand[0] - elbow[0]);
  for (const finger of [-1.5, -0.5, 0.5, 1.5]) {
    const knuckle = along(hand, heading + finger * spread, 0.28 * size);
    pen.ribbon([hand, knuckle, along(knuckle, heading - finger * 0.15, 0.22 * size)], 0.13 * size, colour);
  }
  pen.disc(hand, 0.15 * size, colour);
}

/** Draws what tells the player how to answer: the signs of the thrust and the grab, the held blow, and the guard. */
function drawCues({ actor, effects, time }: DrawContext, joints: Joints, { name, time: t }: ClipView): void {
  const size = actor.height / DRAWN_HEIGHT;
  const pop = 1 + 0.6 * Math.exp(-t * 14);
  const alongBlade = (share: number): Vector =>
    along(joints.nearArm[2], joints.blade - 0.07 * share, BLADE_LENGTH * size * share);
  const sign: Vector = [0, -actor.height - 0.85];
  if (name === 'crouch') drawDangerSign(effects, [0, -actor.height - 0.3], 0.45 * pop);
  else if (name === 'reach') {
    effects.glow(joints.farArm[2], 0.9 * size, GRAB_COLOUR, 0.6);
    effects.disc(sign, 0.5 * pop, GRAB_COLOUR).disc(sign, 0.43 * pop, PALETTE.night);
    drawClaw(effects, [sign, plus(sign, [0, 1]), plus(sign, [0, 0.17 * pop])], 0.95 * pop, 0.5, GRAB_COLOUR);
  } else if (name === 'hold') {
    const tip = alongBlade(1);
    effects
      .glow(tip, 0.5 + clamp(t, 0, 1) * 0.7, PALETTE.warning, 0.55)
      .star(tip, 4, 0.3 + clamp(t, 0, 1) * 0.45, 0.08, time * 2, PALETTE.warning);
    for (const i of range(8)) {
      const distance = 1.6 - ((time * 3 + i * 0.37) % 1.1);
      effects.line(
        [distance, distance - 0.3].map((reach) => along(tip, (i * TURN) / 8, reach)),
        0.04,
        PALETTE.warning,
        0.8,
      );
    }
  } else if (name === 'drop') {
    // The blow comes a fixed time after this flash, however long it was held.
    const fade = Math.exp(-t * 6);
    effects.border(circle(joints.nearArm[2], 0.4 + 2 * (1 - fade)), 0.12 * fade, PALETTE.warning, fade);
    effects.star(joints.nearArm[2], 4, 0.3 + 1.5 * fade, 0.16 * fade, 0.3, PALETTE.white);
  } else if (name === 'guard') {
    effects
      .line([alongBlade(0.1), alongBlade(1)], 0.42, PALETTE.snow, 0.3)
      .star(alongBlade(0.1 + ((t * 2) % 0.9)), 4, 0.42, 0.07, 0, PALETTE.white);
  } else if (name === 'kneel') {
    for (const i of range(3)) {
      const [x, y] = along([0, 0], time * 5 + (i * TURN) / 3, 1);
      effects.star(plus(joints.head, [x * 0.55, y * 0.14 - 0.8]), 4, 0.16, 0.05, 0, PALETTE.bone);
    }
  }
}

function drawAttack({ effects, time }: DrawContext, hitbox: string | null, box: Rect, clip: ClipView): void {
  const { left, top, width, height } = box;
  const [far, middle] = [left + width, top + height / 2];
  if (hitbox === 'cut' || hitbox === 'finisher')
    drawSwing(
      effects,
      { ...box, height: Math.min(height, -top) },
      clip.time,
      clip.name === 'returnCut' ? -1 : 1,
      PALETTE.harm,
    );
  if (hitbox === 'finisher') {
    for (const i of range(5)) {
      const [x, tall] = [left + (width * (i + 1.5)) / 6, (0.35 + (i % 2) * 0.35 + i * 0.08) * sweptShare(clip.time)];
      effects.shape(outline(x - 0.18, 0, x + 0.15, -tall, x + 0.18, 0), PALETTE.harm, 0.9);
    }
  } else if (hitbox === 'lunge') {
    effects.shape(
      outline(far, middle, left + width * 0.4, top, left - 2.2, middle, left + width * 0.4, top + height),
      PALETTE.harm,
      0.5,
    );
    for (const i of range(4)) {
      const y = -0.35 - i * 0.4;
      effects.ribbon(outline(-0.5, y, -1, y, -2.6 + Math.sin(time * 40 + i * 2) * 0.5, y), 0.12, PALETTE.harm, 0.6);
    }
  } else if (hitbox === 'grab') {
    for (const i of [-1, 0, 1]) {
      const y = middle + i * height * 0.36;
      effects.ribbon(outline(far, middle + i * height * 0.2, far - width * 0.3, y, left, y), 0.2, PALETTE.harm, 0.8);
    }
  }
}
