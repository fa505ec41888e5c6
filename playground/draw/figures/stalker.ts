import { along, clamp, easing, outline, plus, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { Figure, Moment } from './figure.js';
import { about, eased, limb } from './rig.js';
import { type Stance, stalkerStance } from './stalker-poses.js';

const HIDE = blend(PALETTE.wood, PALETTE.bone, 0.3);
const USUAL_HEIGHT = 0.95;
const TRUNK = outline(
  -0.16,
  -0.04,
  -0.04,
  -0.15,
  0.3,
  -0.13,
  0.64,
  -0.23,
  0.86,
  -0.06,
  0.76,
  0.2,
  0.52,
  0.21,
  0.24,
  0.04,
  -0.06,
  0.14,
);
const SKULL = outline(-0.17, 0.08, -0.14, -0.13, 0.08, -0.15, 0.2, -0.07, 0.42, -0.02, 0.41, 0.06, 0.02, 0.08);
const EAR = outline(-0.14, -0.04, -0.34, -0.34, 0, -0.13);
const JAW = outline(-0.1, -0.02, 0.36, 0, 0.33, 0.06, -0.04, 0.12);

/** A lean, striped hunter with a bone-white face, and quills that rise when it means to strike. */
export function stalkerFigure(): Figure {
  let stance: Stance | undefined;
  let gait = 0;
  return {
    hitboxes: ['claws'],
    draw(moment: Moment): void {
      const { actor, pen, air, time, dt } = moment;
      gait += clamp(actor.vx * actor.facing * 4.5, -19, 19) * dt;
      const wanted = stalkerStance(actor, gait + actor.id, time + actor.id);
      stance = eased(stance ?? wanted, wanted, easing(actor.health > 0 ? 28 : 9, dt));
      for (const { graphics } of [pen, air]) graphics.scale.set(actor.height / USUAL_HEIGHT);
      if (actor.health === 0 && (actor.clips[0]?.time ?? 1) > 0.2) pen.wash(PALETTE.night, 0.45);
      drawBody(stance, moment);
      if (actor.hitboxes.length > 0) drawRake(air);
    },
  };
}

function drawBody(stance: Stance, { actor, pen, time }: Moment): void {
  const { rump, chest, head, hackles } = stance;
  const isHarmful = actor.hitboxes.length > 0;
  const accent = isHarmful ? PALETTE.harm : actor.telegraph ? PALETTE.warning : undefined;
  const dark = shaded(HIDE, 0.5);
  const pitch = Math.atan2(chest[1] - rump[1], chest[0] - rump[0]);
  const onBack = (points: readonly Vector[]): Vector[] => about(rump, pitch, 1, points);
  const drawLeg = (root: Vector, foot: Vector, bend: number, colour: number): void => {
    const [, knee, paw] = limb(root, plus(foot, [0, -0.04]), 0.66, bend);
    pen.line([root, knee], bend < 0 ? 0.17 : 0.13, colour).line([knee, paw, plus(paw, [0.08, 0])], 0.08, colour);
    if (isHarmful && bend > 0) pen.star(plus(paw, [0.1, 0]), 3, 0.17, 0.05, 0, PALETTE.harm);
  };

  drawLeg(rump, stance.farHind, -1, dark);
  drawLeg(chest, stance.farFore, 1, dark);
  const tail = [rump];
  const sway = actor.health > 0 ? 0.3 : 0;
  for (const i of range(6)) {
    const [x, y] = along(
      tail[i],
      Math.PI + stance.tail + i * sway * 0.3 + Math.sin(time * 6 - i + actor.id) * sway,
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
  drawLeg(rump, stance.nearHind, -1, shaded(HIDE, 0.12));
  drawLeg(chest, stance.nearFore, 1, shaded(HIDE, 0.12));

  const onHead = (points: readonly Vector[]): Vector[] => about(head, stance.nod, 1, points);
  const [hinge, eye] = onHead(outline(0, 0.06, 0.1, -0.05));
  pen
    .shape(about(hinge, stance.nod + stance.jaw, 1, JAW), shaded(PALETTE.bone, 0.3))
    .shape(onHead(EAR), shaded(HIDE, 0.2))
    .shape(onHead(SKULL), PALETTE.bone)
    .shape(onHead(outline(0.26, 0.05, 0.34, 0.05, 0.29, 0.19)), PALETTE.bone)
    .shape(onHead(outline(-0.02, -0.11, 0.2, -0.02, 0.04, 0.02)), PALETTE.night);
  if (accent) pen.glow(eye, 0.2, accent, 0.7).disc(eye, 0.04, accent);
}

/** Three claw marks, which end where the harm does. */
function drawRake(air: Pen): void {
  for (const i of range(3)) {
    const arc = range(9).map((n) => along([-i * 0.17, -0.48], TURN / 9 - n * 0.2, 1));
    air.ribbon(arc, 0.13, PALETTE.harm, 0.9 - i * 0.2);
    air.ribbon(outline(-0.2, -0.2 - i * 0.28, -0.8, -0.2 - i * 0.28, -1.9, -0.2 - i * 0.28), 0.14, PALETTE.harm, 0.45);
  }
}
