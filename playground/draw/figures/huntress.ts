import type { HitboxView } from 'foekit/world';
import { along, clamp, plus, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { Figure, Moment } from './figure.js';
import { huntressPose } from './huntress-poses.js';
import { about, drawBlade, drawLeg, type Joints, Rig } from './rig.js';

/** A tall duellist with a broad hat, a braid, a torn cloak and a long blade. */
export function huntressFigure(): Figure {
  const rig = new Rig({ leg: 0.49, trunk: 0.25, arm: 0.32, neck: 0.105 });
  return {
    hitboxes: ['dash', 'silk'],
    draw(moment: Moment): void {
      const { actor, pen, air, time, dt } = moment;
      const joints = rig.move(huntressPose(moment), actor, dt, actor.health > 0 ? 26 : 6);
      drawBody(pen, rig, joints, moment);
      for (const box of actor.hitboxes) {
        if (box.name === 'silk') drawSilk(air, box, actor.height, time);
        if (box.name === 'dash') drawStreaks(air, moment);
      }
      if (actor.telegraph === 'silk') drawGatheringSilk(air, actor.height, time);
      if (actor.telegraph === 'barb') air.star(joints.farArm[2], 6, 0.4, 0.15, time * 9, PALETTE.warning);
    },
  };
}

function drawBody(pen: Pen, rig: Rig, joints: Joints, { actor, time }: Moment): void {
  const { hip, shoulder, head, lean } = joints;
  const { cloak, bone, harm, night } = PALETTE;
  const size = actor.height / 3;
  const alive = actor.health > 0;
  const enraged = alive && actor.health <= actor.maxHealth * (actor.phases[0] ?? 0);
  const leather = shaded(cloak, 0.42);
  const trim = alive ? harm : leather;
  const onHead = (points: readonly Vector[]): Vector[] => about(head, lean * 0.55, size, points);

  drawCloak(pen, rig, shoulder, size, time, trim, actor.onFloor);
  pen.ribbon(rig.strand(onHead([[-0.16, -0.02]])[0], 1.25 * size, time + 1, 0.5), 0.2 * size, shaded(bone, 0.15));
  pen.line(joints.farArm, 0.13 * size, shaded(cloak, 0.2)).disc(joints.farArm[2], 0.08 * size, shaded(bone, 0.3));
  drawLeg(pen, joints.farLeg, 0.16 * size, shaded(leather, 0.3), shaded(PALETTE.steel, 0.55));
  drawLeg(pen, joints.nearLeg, 0.16 * size, leather, shaded(PALETTE.steel, 0.3));
  pen.shape(
    about(hip, lean, size, [
      [-0.3, 0.34],
      [-0.12, -0.2],
      [-0.2, -0.76],
      [0.2, -0.76],
      [0.23, -0.5],
      [0.12, -0.2],
      [0.25, 0.14],
    ]),
    leather,
  );
  pen.line(
    about(hip, lean, size, [
      [-0.13, -0.2],
      [0.13, -0.14],
    ]),
    0.09 * size,
    trim,
  );
  pen.shape(
    about(shoulder, lean, size, [
      [-0.36, 0.26],
      [-0.26, -0.2],
      [0, -0.08],
      [0.24, -0.16],
      [0.33, 0.14],
      [0.04, 0.34],
    ]),
    blend(cloak, bone, 0.14),
  );

  pen.shape(
    onHead([
      [-0.19, -0.16],
      [0.22, -0.16],
      [0.23, 0.06],
      [0.11, 0.26],
      [-0.12, 0.16],
    ]),
    bone,
  );
  const [eye] = onHead([[0.12, 0]]);
  if (enraged)
    pen.glow(eye, 0.34 * size, harm, 0.8).ribbon(rig.strand(eye, 0.8 * size, time * 1.7, 1.4), 0.09 * size, harm, 0.8);
  pen.shape(
    onHead([
      [0, -0.07],
      [0.22, alive ? -0.01 : 0.02],
      [0.19, 0.05],
      [0.05, 0.02],
    ]),
    enraged ? harm : night,
  );
  pen.shape(
    onHead([
      [-0.26, -0.18],
      [-0.2, -0.46],
      [-0.46, -0.7],
      [0.04, -0.54],
      [0.24, -0.18],
    ]),
    shaded(cloak, 0.25),
  );
  pen.line(
    onHead([
      [-0.22, -0.26],
      [0.19, -0.24],
    ]),
    0.08 * size,
    trim,
  );
  pen.shape(
    onHead([
      [-0.74, -0.16],
      [-0.2, -0.25],
      [0.25, -0.23],
      [0.76, -0.02],
      [0.2, -0.09],
      [-0.25, -0.1],
    ]),
    cloak,
  );

  const hasThrown = actor.attack === 'sword' && !actor.telegraph;
  if (!hasThrown)
    drawBlade(pen, joints.nearArm[2], joints.blade, 1.9 * size, actor.attack?.endsWith('Dash') ? harm : bone, trim);
  pen.line(joints.nearArm, 0.13 * size, blend(cloak, bone, 0.3)).disc(joints.nearArm[2], 0.085 * size, bone);
}

/** Strands fan out from the shoulders, and their ends make the torn hem. */
function drawCloak(
  pen: Pen,
  rig: Rig,
  shoulder: Vector,
  size: number,
  time: number,
  trim: number,
  onFloor: boolean,
): void {
  const root = plus(shoulder, [-0.05 * size, -0.05 * size]);
  const flutter = clamp(Math.hypot(...rig.breeze) / 120, 0.03, 0.12);
  const point = (fan: number, length: number, beat: number): Vector => {
    const [x, y] = along(root, rig.hang + fan + flutter * Math.sin(time * 9 + beat), length * size);
    return [x, onFloor ? Math.min(y, -0.03) : y];
  };
  const hem = range(9).map((i) => point(0.3 - i * 0.08, i % 2 === 0 ? 1.85 - Math.abs(i - 3) * 0.03 : 1.55, i * 0.45));
  pen.shape([root, point(0.75, 0.4, 3), point(0.42, 1.05, 1.5), ...hem, point(-0.5, 0.6, 2)], PALETTE.cloak);
  pen.shape([root, ...hem.slice(4)], shaded(PALETTE.cloak, 0.3));
  pen.line(hem, 0.06 * size, trim);
}

function drawStreaks(air: Pen, { actor, time }: Moment): void {
  const back = Math.atan2(-actor.vy, -actor.vx * actor.facing);
  for (const i of range(5)) {
    const start = along([0, -actor.height * 0.42], back + TURN / 4, (i - 2) * 0.42);
    const length = 3.4 - Math.abs(i - 2) * 0.7 + Math.sin(time * 40 + i * 2) * 0.4;
    air.ribbon([along(start, back, 0.5), along(start, back, 1), along(start, back, length)], 0.16, PALETTE.harm, 0.6);
  }
}

function drawSilk(air: Pen, { width, height }: HitboxView, bodyHeight: number, time: number): void {
  const middle = -bodyHeight / 2;
  air.box(-width / 2, middle - height / 2, width, height, PALETTE.harm, 0.12, 0.3);
  air.frame(-width / 2, middle - height / 2, width, height, 0.07, PALETTE.harm, 0.9, 0.3);
  for (const thread of range(7)) {
    const loop = range(22)
      .map((i): Vector => along([0, 0], time * 16 + thread * 2.3 + i * 0.22, 1))
      .map(([x, y]): Vector => [x, y * (0.25 + 0.09 * thread)]);
    air.line(
      about([0, middle], thread * 0.9 + time * 2.5, Math.min(width, height) / 2 - 0.1, loop),
      0.045,
      thread % 3 === 0 ? PALETTE.bone : PALETTE.harm,
      0.85,
    );
  }
}

function drawGatheringSilk(air: Pen, bodyHeight: number, time: number): void {
  for (const i of range(10)) {
    const distance = 2.8 - ((time * 5 + i * 0.37) % 1.6);
    const ends = [distance, distance - 0.6].map((reach) => along([0, -bodyHeight / 2], (i * TURN) / 10, reach));
    air.line(ends, 0.05, PALETTE.warning, 0.8);
  }
}
