import type { ActorView } from 'foekit/world';
import { type Pose, stride } from './rig.js';

// It holds no blade, so that angle is its muzzle's, below level.
const BROODING: Pose = {
  hip: [-0.14, -0.33],
  lean: 0.6,
  nearFoot: [-0.22, 0],
  farFoot: [0, 0],
  nearHand: [0.04, 0.52],
  farHand: [0.2, 0.52],
  blade: 0.2,
};
const HEFTING: Pose = {
  ...BROODING,
  hip: [-0.06, -0.34],
  lean: -0.2,
  farFoot: [0.2, 0],
  nearHand: [-0.3, -0.3],
  farHand: [0.46, 0.04],
  blade: 0.1,
};
const HURLING: Pose = {
  ...HEFTING,
  hip: [0, -0.31],
  lean: 0.75,
  nearFoot: [-0.28, 0],
  nearHand: [0.52, 0.14],
  farHand: [-0.34, 0.2],
};
const HOWLING: Pose = {
  ...BROODING,
  hip: [-0.06, -0.36],
  lean: 0,
  farFoot: [0.12, 0],
  nearHand: [-0.16, 0.48],
  farHand: [0.22, 0.44],
  blade: -1.15,
};
const ROARING: Pose = { ...HOWLING, lean: 0.1, nearHand: [-0.44, -0.16], farHand: [0.46, -0.28], blade: -0.35 };
const REARING: Pose = {
  ...HOWLING,
  hip: [-0.02, -0.39],
  lean: -0.25,
  nearHand: [-0.16, -0.52],
  farHand: [0.02, -0.54],
  blade: 0.1,
};
const POUNDING: Pose = {
  hip: [-0.04, -0.28],
  lean: 1.1,
  nearFoot: [-0.28, 0],
  farFoot: [0.08, 0],
  nearHand: [0.32, 0.33],
  farHand: [0.44, 0.33],
  blade: 0.45,
};
const RISING: Pose = {
  hip: [-0.08, -0.36],
  lean: 0.35,
  nearFoot: [-0.26, 0],
  farFoot: [0.08, -0.14],
  nearHand: [-0.3, 0.3],
  farHand: [0.4, -0.26],
  blade: -0.2,
};
const FALLING: Pose = { ...RISING, nearFoot: [-0.12, -0.04], nearHand: [-0.36, -0.2], farHand: [0.44, 0], blade: 0.4 };
const KNEELING: Pose = {
  ...BROODING,
  hip: [-0.14, -0.18],
  lean: 0.3,
  nearFoot: [-0.4, 0],
  nearHand: [0, 0.44],
  farHand: [0.2, 0.44],
  blade: -0.8,
};
const DEAD: Pose = {
  hip: [-0.2, -0.12],
  lean: 1.52,
  nearFoot: [-0.6, 0],
  farFoot: [-0.56, 0],
  nearHand: [-0.46, 0.06],
  farHand: [0.54, 0.06],
  blade: 0.15,
};

export function leaderPose({ states, health, onFloor, vx, vy, clips }: ActorView, time: number): Pose {
  const is = (state: string): boolean => states.includes(state);
  const breathing = (pose: Pose, pace: number, depth: number): Pose => ({
    ...pose,
    lean: pose.lean + Math.sin(time * pace) * depth,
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
  if (vx === 0) return breathing(BROODING, 2.4, 0.04);
  const phase = time * 11;
  const knuckle = (at: number): Pose['nearHand'] => [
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
