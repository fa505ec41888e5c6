import type { ActorView, HitboxView } from 'foekit/world';
import { along, easing, noise, outline, plus, range, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { type BipedPose, drawLeg, type Joints, Rig, stride, transform } from './rig.js';
import { drawRock } from './shots.js';

// The leader holds no blade, so in these poses `blade` is the angle of its muzzle below level.
const IDLE: BipedPose = {
  hip: [-0.14, -0.33],
  lean: 0.6,
  nearFoot: [-0.22, 0],
  farFoot: [0, 0],
  nearHand: [0.04, 0.52],
  farHand: [0.2, 0.52],
  blade: 0.2,
};
const HEFTING: BipedPose = {
  ...IDLE,
  hip: [-0.06, -0.34],
  lean: -0.2,
  farFoot: [0.2, 0],
  nearHand: [-0.3, -0.3],
  farHand: [0.46, 0.04],
  blade: 0.1,
};
const HURLING: BipedPose = {
  ...HEFTING,
  hip: [0, -0.31],
  lean: 0.75,
  nearFoot: [-0.28, 0],
  nearHand: [0.52, 0.14],
  farHand: [-0.34, 0.2],
};
const HOWLING: BipedPose = {
  ...IDLE,
  hip: [-0.06, -0.36],
  lean: 0,
  farFoot: [0.12, 0],
  nearHand: [-0.16, 0.48],
  farHand: [0.22, 0.44],
  blade: -1.15,
};
const ROARING: BipedPose = { ...HOWLING, lean: 0.1, nearHand: [-0.44, -0.16], farHand: [0.46, -0.28], blade: -0.35 };
const REARING: BipedPose = {
  ...HOWLING,
  hip: [-0.02, -0.39],
  lean: -0.25,
  nearHand: [-0.16, -0.52],
  farHand: [0.02, -0.54],
  blade: 0.1,
};
const POUNDING: BipedPose = {
  hip: [-0.04, -0.28],
  lean: 1.1,
  nearFoot: [-0.28, 0],
  farFoot: [0.08, 0],
  nearHand: [0.32, 0.33],
  farHand: [0.44, 0.33],
  blade: 0.45,
};
const RISING: BipedPose = {
  hip: [-0.08, -0.36],
  lean: 0.35,
  nearFoot: [-0.26, 0],
  farFoot: [0.08, -0.14],
  nearHand: [-0.3, 0.3],
  farHand: [0.4, -0.26],
  blade: -0.2,
};
const FALLING: BipedPose = {
  ...RISING,
  nearFoot: [-0.12, -0.04],
  nearHand: [-0.36, -0.2],
  farHand: [0.44, 0],
  blade: 0.4,
};
const KNEELING: BipedPose = {
  ...IDLE,
  hip: [-0.14, -0.18],
  lean: 0.3,
  nearFoot: [-0.4, 0],
  nearHand: [0, 0.44],
  farHand: [0.2, 0.44],
  blade: -0.8,
};
const DEAD: BipedPose = {
  hip: [-0.2, -0.12],
  lean: 1.52,
  nearFoot: [-0.6, 0],
  farFoot: [-0.56, 0],
  nearHand: [-0.46, 0.06],
  farHand: [0.54, 0.06],
  blade: 0.15,
};

function leaderPose({ states, health, onFloor, vx, vy, clips }: ActorView, time: number): BipedPose {
  const is = (state: string): boolean => states.includes(state);
  const breathing = (pose: BipedPose, rate: number, depth: number): BipedPose => ({
    ...pose,
    lean: pose.lean + Math.sin(time * rate) * depth,
  });
  if (health === 0) return (clips[0]?.time ?? 1) < 0.5 ? KNEELING : DEAD;
  if (is('roar')) return breathing(ROARING, 40, 0.06);
  if (is('howl')) return breathing(HOWLING, 24, 0.02);
  if (is('heft')) return HEFTING;
  if (is('hurl')) return HURLING;
  if (is('rear')) return REARING;
  if (is('pound')) return POUNDING;
  if (is('heave')) return breathing(POUNDING, 11, 0.05);
  if (!onFloor) return vy < 0 ? RISING : FALLING;
  if (vx === 0) return breathing(IDLE, 2.4, 0.04);
  const phase = time * 11;
  const knuckle = (at: number): BipedPose['nearHand'] => [
    0.1 + Math.sin(at) * 0.26,
    0.48 - Math.max(Math.cos(at), 0) * 0.16,
  ];
  return {
    ...stride(phase, 0.31, 0.2),
    lean: 0.8,
    nearHand: knuckle(phase + Math.PI),
    farHand: knuckle(phase),
    blade: 0.1,
  };
}

const DRAWN_HEIGHT = 2.6;
const TRUNK = outline(-0.36, 0.2, -0.5, -0.35, -0.66, -0.95, -0.3, -1.3, 0.36, -1.22, 0.6, -0.75, 0.36, -0.2, 0.3, 0.2);
const SKULL = outline(-0.24, 0.14, -0.22, -0.22, 0.12, -0.29, 0.32, -0.13, 0.66, -0.04, 0.65, 0.13, 0.05, 0.17);
const JAW = outline(-0.16, -0.02, 0.46, 0, 0.55, -0.22, 0.6, 0.12, -0.04, 0.22);
const HORN = outline(0, -0.18, -0.24, -0.44, -0.3, -0.72, -0.14, -0.96, 0.16, -1.08);

/** A horned brute that goes on its knuckles. In its second phase its mane stands up and burns. */
export function leaderDrawing(): Drawing {
  const rig = new Rig({ leg: 0.4, trunk: 0.36, arm: 0.58, neck: 0.1 });
  let fury: number | undefined;
  return {
    hitboxes: ['slam'],
    draw(context: DrawContext): void {
      const { actor, pen, effects, time, dt } = context;
      const is = (state: string): boolean => actor.states.includes(state);
      const wanted = is('roar') || is('rampaging') ? 1 : 0;
      fury = wanted + ((fury ?? wanted) - wanted) * (1 - easing(4, dt));
      const isStriking = is('pound') || is('hurl');
      const joints = rig.move(
        leaderPose(actor, time),
        actor,
        dt,
        isStriking ? 60 : actor.telegraph || actor.health === 0 ? 10 : 20,
      );
      const size = actor.height / DRAWN_HEIGHT;
      const isCrying = is('roar') || is('howl');
      if (actor.health === 0 && (actor.clips[0]?.time ?? 1) > 0.5) pen.tint(PALETTE.night, 0.35);

      drawBody(joints, size, fury, context);
      const face = plus(joints.head, [0.26 * size, 0.04 * size]);
      drawHead(pen, face, joints.blade, size, isCrying || is('rear') ? 0.7 : is('heave') ? 0.3 : 0, fury);
      drawArm(pen, joints.nearArm, size, hideOf(fury), fistOf(context));
      if (is('heft')) drawRock(pen, plus(joints.nearArm[2], [0, -0.4 * size]), 0.44, 0, PALETTE.warning);
      if (isCrying) drawCry(effects, along(face, joints.blade + 0.3, 0.5 * size), joints.blade, time);
      for (const box of actor.hitboxes) if (box.name === 'slam') drawShards(box, context);
    },
  };
}

function hideOf(fury: number): number {
  return blend(PALETTE.wood, shaded(PALETTE.wood, 0.3), fury);
}

function fistOf({ actor }: DrawContext): number {
  if (actor.hitboxes.length > 0) return PALETTE.harm;
  return actor.telegraph === 'slam' ? PALETTE.warning : PALETTE.steel;
}

function drawBody(joints: Joints, size: number, fury: number, context: DrawContext): void {
  const { pen, time } = context;
  const { hip, lean } = joints;
  const hide = hideOf(fury);
  const mane = blend(shaded(PALETTE.bone, 0.25), PALETTE.flame, fury);
  const onBack = (points: readonly Vector[]): Vector[] => transform(hip, lean, size, points);
  drawArm(pen, joints.farArm, size, shaded(hide, 0.4), shaded(fistOf(context), 0.3));
  drawLeg(pen, joints.farLeg, 0.32 * size, shaded(hide, 0.45), shaded(hide, 0.55));
  for (const i of range(9)) {
    const [root] = onBack([[-0.26 - Math.sin(i * 0.4) * 0.2, -0.1 - i * 0.135]]);
    const angle = lean + 2.6 + i * 0.17 + fury * (0.3 + Math.sin(time * 13 + i * 2) * 0.09);
    const length = (0.42 + i * 0.035 + (i % 2) * 0.12) * (1 + fury * 0.6) * size;
    const [left, right] = [-1.57, 1.57].map((side) => along(root, angle + side, 0.2 * size));
    pen.shape([left, along(root, angle, length), right], shaded(mane, (i % 2) * 0.25));
  }
  pen.shape(onBack(TRUNK), shaded(hide, 0.15));
  for (const y of [-0.15, -0.42, -0.69]) {
    const stripe = outline(y * 0.25 - 0.4, y, y * 0.25 - 0.44, y - 0.14, 0.12, y - 0.02);
    pen.shape(onBack(stripe), blend(shaded(hide, 0.55), PALETTE.flame, fury));
  }
  drawLeg(pen, joints.nearLeg, 0.34 * size, shaded(hide, 0.08), shaded(hide, 0.25));
}

function drawArm(pen: Pen, [shoulder, elbow, hand]: readonly Vector[], size: number, hide: number, fist: number): void {
  pen.disc(shoulder, 0.3 * size, hide).line([shoulder, elbow], 0.34 * size, hide);
  pen.line([elbow, hand], 0.4 * size, blend(hide, PALETTE.bone, 0.12));
  drawRock(pen, hand, 0.29 * size, 0.6, fist);
}

function drawHead(pen: Pen, head: Vector, nod: number, size: number, gape: number, fury: number): void {
  const { bone, night, harm } = PALETTE;
  const onHead = (points: readonly Vector[]): Vector[] => transform(head, nod, size, points);
  const [hinge, eye] = onHead(outline(0, 0.13, 0.19, -0.07));
  pen
    .ribbon(onHead(HORN.map((point) => plus(point, [0.24, 0.04]))), 0.2 * size, shaded(bone, 0.4))
    .shape(transform(hinge, nod + gape, size, JAW), shaded(bone, 0.25))
    .shape(onHead(SKULL), bone)
    .ribbon(onHead(HORN), 0.25 * size, shaded(bone, 0.1))
    .shape(onHead(outline(0.32, 0.12, 0.44, 0.12, 0.37, 0.32)), bone)
    .shape(onHead(outline(0.54, 0, 0.62, 0.03, 0.55, 0.07)), night)
    .shape(onHead(outline(0, -0.18, 0.35, -0.05, 0.1, 0.04)), night);
  if (fury > 0.02) pen.glow(eye, 0.3 * size, harm, 0.7 * fury).disc(eye, 0.06 * size, harm, fury);
}

/** Draws a howl or a roar. A cry is neither an attack nor a wind-up, so it uses neither of their colours. */
function drawCry(effects: Pen, mouth: Vector, heading: number, time: number): void {
  for (const ring of range(3)) {
    const life = (time * 2 + ring / 3) % 1;
    const arc = range(9).map((i) => along(mouth, heading + (i - 4) * 0.16, 0.4 + life * 2));
    effects.line(arc, 0.08, PALETTE.steel, 0.9 * (1 - life));
  }
}

/** Draws shards of floor that fill the slam's hitbox. */
function drawShards({ left, top, width, height }: HitboxView, { actor, effects }: DrawContext): void {
  const start = (left + width / 2 - actor.x) * actor.facing - width / 2;
  const floor = top + height - actor.y;
  const count = Math.ceil(width / 0.45);
  effects.box(start, floor - height, width, height, PALETTE.harm, 0.15, 0.2);
  for (const i of range(count)) {
    const [x, next] = [i, i + 1].map((n) => start + (n * width) / count);
    const tip = floor - height * (i % 2 ? 0.5 + noise(i) * 0.3 : 1);
    effects.shape(outline(x, floor, next, tip, next, floor), PALETTE.harm, i % 2 ? 0.7 : 0.95);
  }
}
