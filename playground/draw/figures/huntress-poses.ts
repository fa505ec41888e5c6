import { along, clamp } from '../maths.js';
import type { Moment } from './figure.js';
import { type Pose, stride } from './rig.js';

const IDLE: Pose = {
  hip: [0, -0.46],
  lean: 0.04,
  nearFoot: [-0.1, 0],
  farFoot: [0.11, 0],
  nearHand: [0.05, 0.27],
  farHand: [0.13, 0.2],
  blade: 0.55,
};
const HANGING = { hip: [0, -0.46], nearFoot: [-0.1, -0.08], farFoot: [0.06, -0.22] } as const;

const STILL: Readonly<Record<string, Pose>> = {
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
const SWORD_RAISED: Pose = {
  hip: [-0.05, -0.41],
  lean: -0.32,
  nearFoot: [-0.22, 0],
  farFoot: [0.22, 0],
  nearHand: [-0.17, -0.27],
  farHand: [0.3, 0],
  blade: 0,
};
const SWORD_THROWN: Pose = {
  hip: [0.03, -0.38],
  lean: 0.5,
  nearFoot: [-0.28, 0],
  farFoot: [0.22, 0],
  nearHand: [0.31, 0.08],
  farHand: [-0.24, 0.1],
  blade: 0,
};

export function huntressPose({ actor, hero, time }: Moment): Pose {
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
