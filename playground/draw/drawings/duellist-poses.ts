// The duellist's pose in each state. Each wind-up holds the sword in a different place.
import type { ClipView } from 'foekit/world';
import { along, clamp, plus, type Vector } from '../maths.js';
import { type BipedPose, stride } from './rig.js';
import { sweptShare } from './swing.js';

const STANDING = { hip: [-0.01, -0.43], nearFoot: [-0.17, 0], farFoot: [0.16, 0] } as const;
const WEIGHT_BACK = { hip: [-0.09, -0.39], nearFoot: [-0.24, 0], farFoot: [0.22, 0] } as const;
const WEIGHT_FORWARD = { hip: [0.06, -0.34], nearFoot: [-0.29, 0], farFoot: [0.26, 0] } as const;
const LOW = { hip: [-0.1, -0.25], nearFoot: [-0.4, 0], farFoot: [0.16, 0] } as const;
const KNEELING = { hip: [-0.06, -0.22], nearFoot: [-0.34, 0], farFoot: [0.17, 0] } as const;

/** Both hands hold the sword, with the far hand nearer the pommel. */
function twoHanded(hand: Vector, blade: number): Pick<BipedPose, 'nearHand' | 'farHand' | 'blade'> {
  return { nearHand: hand, farHand: along(hand, blade, -0.07), blade };
}

const READY: BipedPose = { ...STANDING, lean: 0.08, ...twoHanded([0.17, 0.19], -0.6) };

const STILL_POSES = new Map<string, BipedPose>([
  [
    'backstep',
    { hip: [-0.04, -0.43], nearFoot: [-0.2, -0.04], farFoot: [0.2, -0.1], lean: 0.3, ...twoHanded([0.17, 0.17], -0.3) },
  ],
  ['raise', { ...WEIGHT_BACK, lean: -0.2, ...twoHanded([-0.14, -0.1], -2.6) }],
  ['raiseAgain', { ...WEIGHT_BACK, hip: [-0.04, -0.33], lean: 0.45, ...twoHanded([-0.2, 0.2], 2.9) }],
  ['drop', { ...WEIGHT_BACK, hip: [-0.1, -0.33], lean: -0.42, ...twoHanded([-0.15, -0.26], -3.5) }],
  ['crouch', { ...LOW, lean: 0.6, nearHand: [-0.24, 0.04], farHand: [0.3, 0.06], blade: 0 }],
  [
    'lunge',
    {
      hip: [0, -0.3],
      nearFoot: [-0.46, -0.02],
      farFoot: [0.24, 0],
      lean: 0.75,
      nearHand: [0.3, 0.02],
      farHand: [-0.3, 0],
      blade: 0,
    },
  ],
  ['reach', { ...WEIGHT_BACK, lean: -0.15, nearHand: [-0.14, 0.27], farHand: [0.2, -0.2], blade: 2.55 }],
  ['grab', { ...WEIGHT_FORWARD, lean: 0.6, nearHand: [-0.28, 0.1], farHand: [0.34, 0.04], blade: 2.9 }],
  [
    'choke',
    { ...STANDING, hip: [0.02, -0.45], lean: 0.05, nearHand: [-0.22, 0.14], farHand: [0.32, -0.12], blade: -0.25 },
  ],
  ['guard', { ...WEIGHT_BACK, lean: 0.1, nearHand: [0.22, -0.17], farHand: [0.26, 0.1], blade: 1.3 }],
  [
    'deflected',
    { ...WEIGHT_BACK, farFoot: [0.22, -0.08], lean: -0.55, nearHand: [-0.2, -0.2], farHand: [0.27, 0.04], blade: -2.9 },
  ],
  ['recover', { ...STANDING, hip: [0.02, -0.39], lean: 0.4, ...twoHanded([0.1, 0.27], 0.45) }],
  ['kneel', { ...KNEELING, lean: 0.6, nearHand: [0.14, 0.24], farHand: [0.02, 0.3], blade: 0.4 }],
  [
    'dead',
    {
      hip: [-0.15, -0.08],
      nearFoot: [-0.66, 0],
      farFoot: [-0.64, -0.04],
      lean: 1.5,
      nearHand: [0.2, 0.07],
      farHand: [-0.15, 0.07],
      blade: 0,
    },
  ],
]);

/** The blade's angle at the start and at the end of each cut. */
const SWINGS = new Map<string, readonly [number, number]>([
  ['cut', [-1.9, 0.5]],
  ['returnCut', [1.5, -1]],
  ['finisher', [-1.7, 0.3]],
]);

export function duellistPose({ name, time: t }: ClipView, time: number): BipedPose {
  const swing = SWINGS.get(name);
  if (swing) {
    const blade = swing[0] + (swing[1] - swing[0]) * sweptShare(t);
    const body =
      name === 'finisher'
        ? { ...WEIGHT_FORWARD, hip: [0.08, -0.27] as const, lean: 0.75 }
        : { ...WEIGHT_FORWARD, lean: name === 'cut' ? 0.45 : 0.1 };
    return { ...body, ...twoHanded(along([0, 0.04], blade, 0.29), blade) };
  }
  if (name === 'hold') {
    // The sword tips further back and trembles more, the longer it is held.
    const strain = clamp(t, 0, 1);
    const hand = plus([0.03, -0.31], [Math.sin(time * 55) * 0.012 * strain, 0]);
    return { ...STANDING, hip: [0, -0.46], lean: -0.1 - 0.12 * strain, ...twoHanded(hand, -1.5 - 0.45 * strain) };
  }
  if (name === 'approach') return { ...READY, ...stride(t * 11, 0.42, 0.17), lean: 0.2 };
  const pose = STILL_POSES.get(name) ?? READY;
  const breath = name === 'kneel' ? Math.sin(time * 7) * 0.05 : name === 'dead' ? 0 : Math.sin(time * 2.6) * 0.02;
  return { ...pose, lean: pose.lean + breath };
}
