import type { HitboxView } from 'foekit/world';
import { along, clamp, plus, range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { type BipedPose, drawBlade, drawLeg, type Joints, Rig, stride, transform } from './rig.js';

const IDLE: BipedPose = {
  hip: [0, -0.46],
  lean: 0.04,
  nearFoot: [-0.1, 0],
  farFoot: [0.11, 0],
  nearHand: [0.05, 0.27],
  farHand: [0.13, 0.2],
  blade: 0.55,
};
const HANGING = { hip: [0, -0.46], nearFoot: [-0.1, -0.08], farFoot: [0.06, -0.22] } as const;

const STILL: Readonly<Record<string, BipedPose>> = {
  jump: {
    hip: [0, -0.48],
    lean: -0.05,
    nearFoot: [-0.05, 0],
    farFoot: [0.06, -0.2],
    nearHand: [-0.14, 0.25],
    farHand: [0.14, -0.24],
    blade: 2,
  },
  fall: { ...HANGING, lean: 0.1, nearHand: [-0.26, 0.02], farHand: [0.26, -0.06], blade: 2.8 },
  squat: {
    hip: [-0.1, -0.24],
    lean: 0.85,
    nearFoot: [-0.36, 0],
    farFoot: [0.15, 0],
    nearHand: [-0.24, 0.03],
    farHand: [0.16, 0.22],
    blade: -0.03,
  },
  dashOnFloor: {
    hip: [-0.14, -0.36],
    lean: 1,
    nearFoot: [-0.58, -0.1],
    farFoot: [0.02, -0.04],
    nearHand: [0.02, 0.13],
    farHand: [-0.28, -0.04],
    blade: 0,
  },
  throwBarb: {
    ...IDLE,
    lean: -0.18,
    nearFoot: [-0.16, 0],
    farFoot: [0.16, 0],
    nearHand: [-0.18, 0.22],
    farHand: [0.12, -0.3],
    blade: 2.2,
  },
  dead: {
    hip: [-0.08, -0.15],
    lean: 0.8,
    nearFoot: [-0.3, 0],
    farFoot: [-0.22, 0],
    nearHand: [0.24, 0.02],
    farHand: [0.06, 0.3],
    blade: 1.4,
  },
};
const SWORD_RAISED: BipedPose = {
  hip: [-0.05, -0.41],
  lean: -0.32,
  nearFoot: [-0.22, 0],
  farFoot: [0.22, 0],
  nearHand: [-0.17, -0.27],
  farHand: [0.3, 0],
  blade: 0,
};
const SWORD_THROWN: BipedPose = {
  hip: [0.03, -0.38],
  lean: 0.5,
  nearFoot: [-0.28, 0],
  farFoot: [0.22, 0],
  nearHand: [0.31, 0.08],
  farHand: [-0.24, 0.1],
  blade: 0,
};

function huntressPose({ actor, hero, time }: DrawContext): BipedPose {
  const { name, time: t } = actor.clips[0] ?? { name: 'idle', time: 0 };
  switch (name) {
    case 'run':
      return {
        ...stride(t * 15.7, 0.41, 0.27),
        lean: 0.45,
        nearHand: [-0.22, 0.17],
        farHand: [0.08 + Math.sin(t * 15.7) * 0.14, 0.16],
        blade: 3,
      };
    case 'aim': {
      const blade = clamp(Math.atan2(hero.y - (actor.y - actor.height / 2), (hero.x - actor.x) * actor.facing), 0, 2.2);
      return {
        ...HANGING,
        nearFoot: [-0.18, -0.24],
        lean: 0.35,
        nearHand: along([-0.06, 0], blade, -0.18),
        farHand: along([0, 0], blade, 0.3),
        blade,
      };
    }
    case 'dashInAir': {
      const blade = Math.atan2(actor.vy, Math.abs(actor.vx));
      const hip = along([0, -0.45], blade, -0.14);
      const feet = { nearFoot: along(hip, blade - 0.3, -0.47), farFoot: along(hip, blade - 0.5, -0.36) };
      return {
        hip,
        ...feet,
        lean: 1.15 + blade * 0.8,
        nearHand: along([0, 0.06], blade, 0.16),
        farHand: along([0, 0], blade, -0.28),
        blade,
      };
    }
    case 'throwSword':
      return actor.telegraph ? SWORD_RAISED : SWORD_THROWN;
    case 'throwSilk':
      if (actor.telegraph)
        return { ...HANGING, hip: [0, -0.38], lean: 0.4, nearHand: [0.08, 0.04], farHand: [0.06, 0.02], blade: -1.9 };
      return {
        ...HANGING,
        lean: -0.12,
        nearHand: [-0.29, -0.1 + Math.sin(t * 20) * 0.05],
        farHand: [0.29, -0.1 - Math.sin(t * 20) * 0.05],
        blade: -2.3,
      };
    default:
      return Object.hasOwn(STILL, name) ? STILL[name] : { ...IDLE, hip: [0, -0.46 + Math.sin(time * 3) * 0.007] };
  }
}

/** A tall duellist with a broad hat, a braid, a torn cloak and a long blade. */
export function huntressDrawing(): Drawing {
  const rig = new Rig({ leg: 0.49, trunk: 0.25, arm: 0.32, neck: 0.105 });
  return {
    hitboxes: ['dash', 'silk'],
    draw(context: DrawContext): void {
      const { actor, pen, effects, time, dt } = context;
      const joints = rig.move(huntressPose(context), actor, dt, actor.health > 0 ? 26 : 6);
      drawBody(pen, rig, joints, context);
      for (const box of actor.hitboxes) {
        if (box.name === 'silk') drawSilk(effects, box, actor.height, time);
        if (box.name === 'dash') drawStreaks(effects, context);
      }
      if (actor.telegraph === 'silk') drawGatheringSilk(effects, actor.height, time);
      if (actor.telegraph === 'barb') effects.star(joints.farArm[2], 6, 0.4, 0.15, time * 9, PALETTE.warning);
    },
  };
}

function drawBody(pen: Pen, rig: Rig, joints: Joints, { actor, time }: DrawContext): void {
  const { hip, shoulder, head, lean } = joints;
  const { cloak, bone, harm, night } = PALETTE;
  const size = actor.height / 3;
  const alive = actor.health > 0;
  const enraged = alive && actor.health <= actor.maxHealth * (actor.phases[0] ?? 0);
  const leather = shaded(cloak, 0.42);
  const trim = alive ? harm : leather;
  const onHead = (points: readonly Vector[]): Vector[] => transform(head, lean * 0.55, size, points);

  drawCloak(pen, rig, shoulder, size, time, trim, actor.onFloor);
  pen.ribbon(rig.strand(onHead([[-0.16, -0.02]])[0], 1.25 * size, time + 1, 0.5), 0.2 * size, shaded(bone, 0.15));
  pen.line(joints.farArm, 0.13 * size, shaded(cloak, 0.2)).disc(joints.farArm[2], 0.08 * size, shaded(bone, 0.3));
  drawLeg(pen, joints.farLeg, 0.16 * size, shaded(leather, 0.3), shaded(PALETTE.steel, 0.55));
  drawLeg(pen, joints.nearLeg, 0.16 * size, leather, shaded(PALETTE.steel, 0.3));
  pen.shape(
    transform(hip, lean, size, [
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
    transform(hip, lean, size, [
      [-0.13, -0.2],
      [0.13, -0.14],
    ]),
    0.09 * size,
    trim,
  );
  pen.shape(
    transform(shoulder, lean, size, [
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
  const flutter = clamp(Math.hypot(...rig.wind) / 120, 0.03, 0.12);
  const point = (fan: number, length: number, beat: number): Vector => {
    const [x, y] = along(root, rig.hang + fan + flutter * Math.sin(time * 9 + beat), length * size);
    return [x, onFloor ? Math.min(y, -0.03) : y];
  };
  const hem = range(9).map((i) => point(0.3 - i * 0.08, i % 2 === 0 ? 1.85 - Math.abs(i - 3) * 0.03 : 1.55, i * 0.45));
  pen.shape([root, point(0.75, 0.4, 3), point(0.42, 1.05, 1.5), ...hem, point(-0.5, 0.6, 2)], PALETTE.cloak);
  pen.shape([root, ...hem.slice(4)], shaded(PALETTE.cloak, 0.3));
  pen.line(hem, 0.06 * size, trim);
}

function drawStreaks(effects: Pen, { actor, time }: DrawContext): void {
  const back = Math.atan2(-actor.vy, -actor.vx * actor.facing);
  for (const i of range(5)) {
    const start = along([0, -actor.height * 0.42], back + TURN / 4, (i - 2) * 0.42);
    const length = 3.4 - Math.abs(i - 2) * 0.7 + Math.sin(time * 40 + i * 2) * 0.4;
    effects.ribbon(
      [along(start, back, 0.5), along(start, back, 1), along(start, back, length)],
      0.16,
      PALETTE.harm,
      0.6,
    );
  }
}

function drawSilk(effects: Pen, { width, height }: HitboxView, bodyHeight: number, time: number): void {
  const middle = -bodyHeight / 2;
  effects.box(-width / 2, middle - height / 2, width, height, PALETTE.harm, 0.12, 0.3);
  effects.frame(-width / 2, middle - height / 2, width, height, 0.07, PALETTE.harm, 0.9, 0.3);
  for (const thread of range(7)) {
    const loop = range(22)
      .map((i): Vector => along([0, 0], time * 16 + thread * 2.3 + i * 0.22, 1))
      .map(([x, y]): Vector => [x, y * (0.25 + 0.09 * thread)]);
    effects.line(
      transform([0, middle], thread * 0.9 + time * 2.5, Math.min(width, height) / 2 - 0.1, loop),
      0.045,
      thread % 3 === 0 ? PALETTE.bone : PALETTE.harm,
      0.85,
    );
  }
}

function drawGatheringSilk(effects: Pen, bodyHeight: number, time: number): void {
  for (const i of range(10)) {
    const distance = 2.8 - ((time * 5 + i * 0.37) % 1.6);
    const ends = [distance, distance - 0.6].map((reach) => along([0, -bodyHeight / 2], (i * TURN) / 10, reach));
    effects.line(ends, 0.05, PALETTE.warning, 0.8);
  }
}
