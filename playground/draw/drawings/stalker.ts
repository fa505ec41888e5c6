import type { ActorView } from 'foekit/world';
import { along, clamp, easing, outline, plus, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { eased, limb, transform } from './rig.js';

/** A four-legged body's pose, in tiles at its usual size. Points are relative to the ground. */
interface QuadrupedPose {
  readonly rump: Vector;
  readonly chest: Vector;
  readonly head: Vector;
  readonly nearFore: Vector;
  readonly farFore: Vector;
  readonly nearHind: Vector;
  readonly farHind: Vector;
  /** These three are angles in radians: the muzzle below level, the opening of the jaw, and the tail above level. */
  readonly nod: number;
  readonly jaw: number;
  readonly tail: number;
  /** How far its quills stand up, from 0 to 1. */
  readonly hackles: number;
}

const STANDING: QuadrupedPose = {
  rump: [-0.42, -0.64],
  chest: [0.26, -0.62],
  head: [0.58, -0.8],
  nearFore: [0.24, 0],
  farFore: [0.38, 0],
  nearHind: [-0.54, 0],
  farHind: [-0.36, 0],
  nod: 0.1,
  jaw: 0,
  tail: -0.5,
  hackles: 0.1,
};
const SNIFFING: QuadrupedPose = { ...STANDING, chest: [0.26, -0.52], head: [0.58, -0.36], nod: 0.9, tail: 0.3 };
const RUNNING: QuadrupedPose = {
  ...STANDING,
  chest: [0.28, -0.56],
  head: [0.64, -0.66],
  jaw: 0.2,
  tail: 0,
  hackles: 0.25,
};
const WARY: QuadrupedPose = {
  ...STANDING,
  rump: [-0.42, -0.58],
  chest: [0.26, -0.52],
  head: [0.6, -0.52],
  hackles: 0.5,
};
const CROUCHED: QuadrupedPose = {
  ...STANDING,
  rump: [-0.52, -0.6],
  chest: [0.06, -0.26],
  head: [0.42, -0.28],
  nearFore: [0.46, 0],
  farFore: [0.6, 0],
  nod: -0.15,
  jaw: 0.5,
  tail: 1.2,
  hackles: 1,
};
const RISING: QuadrupedPose = {
  ...RUNNING,
  rump: [-0.38, -0.42],
  chest: [0.24, -0.72],
  head: [0.54, -0.92],
  nearFore: [0.52, -0.46],
  farFore: [0.6, -0.56],
  nearHind: [-0.9, 0],
  farHind: [-0.76, 0.06],
  nod: -0.25,
};
const FALLING: QuadrupedPose = {
  ...RUNNING,
  rump: [-0.38, -0.78],
  chest: [0.26, -0.54],
  head: [0.6, -0.6],
  nearFore: [0.46, 0],
  farFore: [0.62, -0.04],
  nearHind: [-0.6, -0.4],
  farHind: [-0.44, -0.34],
  nod: 0.35,
  tail: 0.8,
};
const CLIMBING: QuadrupedPose = {
  rump: [-0.14, -0.3],
  chest: [-0.08, -0.98],
  head: [0, -1.32],
  nearFore: [0.32, -1.2],
  farFore: [0.34, -1.2],
  nearHind: [0.26, -0.14],
  farHind: [0.28, -0.14],
  nod: -0.9,
  jaw: 0.2,
  tail: -1.1,
  hackles: 0.3,
};
const POUNCING: QuadrupedPose = {
  rump: [-0.44, -0.5],
  chest: [0.26, -0.56],
  head: [0.56, -0.76],
  nearFore: [0.88, -0.26],
  farFore: [0.92, -0.46],
  nearHind: [-1.1, -0.3],
  farHind: [-1, -0.16],
  nod: -0.2,
  jaw: 0.85,
  tail: 0.1,
  hackles: 0.8,
};
const WINDED: QuadrupedPose = {
  ...STANDING,
  rump: [-0.4, -0.36],
  chest: [0.24, -0.48],
  head: [0.58, -0.44],
  farFore: [0.54, 0],
  nod: 0.45,
  jaw: 0.35,
  hackles: 0,
};
const REELING: QuadrupedPose = {
  ...RISING,
  rump: [-0.42, -0.4],
  nearHind: [-0.4, 0],
  farHind: [-0.26, 0],
  nod: -0.8,
  jaw: 0.6,
};
const DEAD: QuadrupedPose = {
  rump: [-0.42, -0.15],
  chest: [0.24, -0.19],
  head: [0.62, -0.13],
  nearFore: [0.84, -0.03],
  farFore: [0.7, -0.03],
  nearHind: [-1.05, -0.03],
  farHind: [-0.96, -0.03],
  nod: 0.1,
  jaw: 0.15,
  tail: -0.3,
  hackles: 0,
};

/** Chooses the stalker's pose. `gait` is the angle of its walk cycle, in radians. */
function stalkerPose(actor: ActorView, gait: number, time: number): QuadrupedPose {
  const { states, vx, vy } = actor;
  const is = (state: string): boolean => states.includes(state);
  if (actor.health === 0) return DEAD;
  if (actor.staggered) return REELING;
  if (is('pounce')) return POUNCING;
  if (actor.climbing) return climbing(Math.sin(actor.y * 5) * 0.18);
  if (!actor.onFloor) return vy < 0 ? RISING : FALLING;
  if (is('crouch')) return { ...CROUCHED, rump: [-0.52 + Math.sin(time * 32) * 0.05, -0.6] };
  if (is('recover')) return { ...WINDED, jaw: 0.35 + Math.sin(time * 18) * 0.2 };
  if (is('sniff')) return { ...SNIFFING, nod: 0.9 + Math.sin(time * 13) * 0.12 };
  const pose = is('circle') ? WARY : is('chase') && vx !== 0 ? RUNNING : STANDING;
  return vx === 0 ? pose : trotting(pose, gait, clamp(Math.abs(vx) * 0.07, 0.2, 0.42));
}

function climbing(reach: number): QuadrupedPose {
  const { nearFore, farFore, nearHind, farHind } = CLIMBING;
  return {
    ...CLIMBING,
    nearFore: plus(nearFore, [0, reach]),
    farHind: plus(farHind, [0, reach]),
    farFore: plus(farFore, [0, -reach]),
    nearHind: plus(nearHind, [0, -reach]),
  };
}

/** Diagonal legs step together. */
function trotting(pose: QuadrupedPose, gait: number, reach: number): QuadrupedPose {
  const foot = (x: number, at: number): Vector => [x + Math.sin(at) * reach, -Math.max(Math.cos(at), 0) * reach * 0.7];
  const bobbed = ([x, y]: Vector, lag: number): Vector => [x, y + Math.sin(2 * gait + lag) * reach * 0.1];
  return {
    ...pose,
    rump: bobbed(pose.rump, 0),
    chest: bobbed(pose.chest, 1.5),
    nearFore: foot(0.32, gait),
    farHind: foot(-0.46, gait),
    farFore: foot(0.32, gait + Math.PI),
    nearHind: foot(-0.46, gait + Math.PI),
  };
}

const HIDE = blend(PALETTE.wood, PALETTE.bone, 0.3);
const DRAWN_HEIGHT = 0.95;
const TRUNK: readonly Vector[] = [
  [-0.16, -0.04],
  [-0.04, -0.15],
  [0.3, -0.13],
  [0.64, -0.23],
  [0.86, -0.06],
  [0.76, 0.2],
  [0.52, 0.21],
  [0.24, 0.04],
  [-0.06, 0.14],
];
const SKULL = outline(-0.17, 0.08, -0.14, -0.13, 0.08, -0.15, 0.2, -0.07, 0.42, -0.02, 0.41, 0.06, 0.02, 0.08);
const EAR = outline(-0.14, -0.04, -0.34, -0.34, 0, -0.13);
const JAW = outline(-0.1, -0.02, 0.36, 0, 0.33, 0.06, -0.04, 0.12);

/** A lean, striped hunter with a bone-white face, and quills that rise when it means to strike. */
export function stalkerDrawing(): Drawing {
  let pose: QuadrupedPose | undefined;
  let gait = 0;
  return {
    hitboxes: ['claws'],
    draw(context: DrawContext): void {
      const { actor, pen, effects, time, dt } = context;
      gait += clamp(actor.vx * actor.facing * 4.5, -19, 19) * dt;
      const wanted = stalkerPose(actor, gait + actor.id, time + actor.id);
      pose = eased(pose ?? wanted, wanted, easing(actor.health > 0 ? 28 : 9, dt));
      for (const { graphics } of [pen, effects]) graphics.scale.set(actor.height / DRAWN_HEIGHT);
      if (actor.health === 0 && (actor.clips[0]?.time ?? 1) > 0.2) pen.tint(PALETTE.night, 0.45);
      drawBody(pose, context);
      if (actor.hitboxes.length > 0) drawRake(effects);
    },
  };
}

function drawBody(pose: QuadrupedPose, { actor, pen, time }: DrawContext): void {
  const { rump, chest, head, hackles } = pose;
  const isHarmful = actor.hitboxes.length > 0;
  const accent = isHarmful ? PALETTE.harm : actor.telegraph ? PALETTE.warning : undefined;
  const dark = shaded(HIDE, 0.5);
  const pitch = Math.atan2(chest[1] - rump[1], chest[0] - rump[0]);
  const onBack = (points: readonly Vector[]): Vector[] => transform(rump, pitch, 1, points);
  const drawLeg = (root: Vector, foot: Vector, bend: number, colour: number): void => {
    const [, knee, paw] = limb(root, plus(foot, [0, -0.04]), 0.66, bend);
    pen.line([root, knee], bend < 0 ? 0.17 : 0.13, colour).line([knee, paw, plus(paw, [0.08, 0])], 0.08, colour);
    if (isHarmful && bend > 0) pen.star(plus(paw, [0.1, 0]), 3, 0.17, 0.05, 0, PALETTE.harm);
  };

  drawLeg(rump, pose.farHind, -1, dark);
  drawLeg(chest, pose.farFore, 1, dark);
  const tail = [rump];
  const sway = actor.health > 0 ? 0.3 : 0;
  for (const i of range(6)) {
    const [x, y] = along(
      tail[i],
      Math.PI + pose.tail + i * sway * 0.3 + Math.sin(time * 6 - i + actor.id) * sway,
      0.15,
    );
    tail.push([x, Math.min(y, -0.04)]);
  }
  pen.ribbon(tail, 0.13, shaded(HIDE, 0.2));
  for (const i of range(6)) {
    const [root] = onBack([[0.02 + i * 0.13, -0.09 - i * 0.015]]);
    const tip = along(root, pitch - 2.75 + hackles * 0.95, 0.2 + i * 0.025 + hackles * 0.16);
    pen.shape([along(root, pitch, -0.08), tip, along(root, pitch, 0.1)], accent ?? shaded(PALETTE.bone, 0.25));
  }
  pen.shape(onBack(TRUNK), HIDE).line([chest, head], 0.23, HIDE);
  for (const x of [0.16, 0.33, 0.5]) pen.shape(onBack(outline(x, -0.14, x + 0.1, -0.16, x + 0.03, x * 0.25)), dark);
  drawLeg(rump, pose.nearHind, -1, shaded(HIDE, 0.12));
  drawLeg(chest, pose.nearFore, 1, shaded(HIDE, 0.12));

  const onHead = (points: readonly Vector[]): Vector[] => transform(head, pose.nod, 1, points);
  const [hinge, eye] = onHead(outline(0, 0.06, 0.1, -0.05));
  pen
    .shape(transform(hinge, pose.nod + pose.jaw, 1, JAW), shaded(PALETTE.bone, 0.3))
    .shape(onHead(EAR), shaded(HIDE, 0.2))
    .shape(onHead(SKULL), PALETTE.bone)
    .shape(onHead(outline(0.26, 0.05, 0.34, 0.05, 0.29, 0.19)), PALETTE.bone)
    .shape(onHead(outline(-0.02, -0.11, 0.2, -0.02, 0.04, 0.02)), PALETTE.night);
  if (accent) pen.glow(eye, 0.2, accent, 0.7).disc(eye, 0.04, accent);
}

/** Draws three claw marks, which end where the hitbox ends. */
function drawRake(effects: Pen): void {
  for (const i of range(3)) {
    const arc = range(9).map((n) => along([-i * 0.17, -0.48], TURN / 9 - n * 0.2, 1));
    effects.ribbon(arc, 0.13, PALETTE.harm, 0.9 - i * 0.2);
    effects.ribbon(
      outline(-0.2, -0.2 - i * 0.28, -0.8, -0.2 - i * 0.28, -1.9, -0.2 - i * 0.28),
      0.14,
      PALETTE.harm,
      0.45,
    );
  }
}
