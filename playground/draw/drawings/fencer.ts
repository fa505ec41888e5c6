import type { ClipView } from 'foekit/world';
import { along, clamp, range, TURN, type Vector } from '../maths.js';
import { PALETTE } from '../palette.js';
import type { DrawContext, Drawing } from './drawing.js';
import { drawKnight, drawRoll, KNIGHT_BONES, knightPose } from './hero.js';
import { type BipedPose, Rig } from './rig.js';
import { drawSwing, inDrawing, sweptShare } from './swing.js';

const BLADE_LENGTH = 1.3;

const ON_GUARD: BipedPose = {
  hip: [-0.02, -0.36],
  lean: 0.1,
  nearFoot: [-0.16, 0],
  farFoot: [0.16, 0],
  nearHand: [0.15, 0.17],
  farHand: [-0.14, 0.12],
  blade: -0.45,
};
const BRACED = { hip: [-0.07, -0.31], nearFoot: [-0.27, 0], farFoot: [0.16, 0] } as const;
const LUNGING = { hip: [0.05, -0.3], nearFoot: [-0.27, 0], farFoot: [0.25, 0] } as const;

const POSES = new Map<string, BipedPose>([
  ['windUp', { ...ON_GUARD, lean: -0.2, nearHand: [-0.14, -0.14], farHand: [0.2, 0.08], blade: -2.5 }],
  ['recover', { ...LUNGING, lean: 0.35, nearHand: [0.15, 0.2], farHand: [-0.22, 0.06], blade: 0.55 }],
  ['parry', { ...BRACED, lean: 0.12, nearHand: [0.26, 0.02], farHand: [-0.22, -0.02], blade: -1.2 }],
  ['block', { ...BRACED, lean: 0.22, nearHand: [0.19, 0.14], farHand: [0.2, -0.08], blade: -1.55 }],
  [
    'reel',
    { ...BRACED, lean: -0.55, farFoot: [0.2, -0.08], nearHand: [-0.24, 0.02], farHand: [0.14, -0.2], blade: 2.6 },
  ],
]);

function fencerPose({ actor, time }: DrawContext, clip: ClipView): BipedPose {
  if (actor.heldBy !== null) {
    const kick = Math.sin(time * 15) * 0.12;
    const legs = { hip: [0, -0.4], nearFoot: [kick, -0.04], farFoot: [0.05 - kick, -0.08] } as const;
    return { ...legs, lean: -0.25, nearHand: [-0.08, 0.25], farHand: [0.16, -0.04], blade: 1.8 + kick };
  }
  if (clip.name === 'slash') {
    const blade = -1.6 + 2.1 * sweptShare(clip.time);
    return { ...LUNGING, lean: 0.4, nearHand: along([0, 0], blade, 0.27), farHand: [-0.24, 0.02], blade };
  }
  if (clip.name === 'stand') return { ...ON_GUARD, hip: [-0.02, -0.36 + Math.sin(time * 4) * 0.008] };
  return POSES.get(clip.name) ?? knightPose(clip, time);
}

/** The knight, with a longer blade and the stances of a fencer. */
export function fencerDrawing(): Drawing {
  const rig = new Rig(KNIGHT_BONES);
  return {
    hitboxes: ['blade'],
    showsDefences: true,
    draw(context: DrawContext): void {
      const { actor, colour, pen, effects, time, dt } = context;
      const [clip = { name: 'stand', time: 0, frame: 0 }] = actor.clips;
      const isQuick = ['slash', 'parry', 'roll'].includes(clip.name);
      if (clip.name === 'roll') drawRoll(context, clip.time);
      const joints = rig.move(fencerPose(context, clip), actor, dt, isQuick ? 60 : 28);
      drawKnight(pen, rig, joints, actor.height / 1.9, time, colour, BLADE_LENGTH);
      for (const box of actor.hitboxes)
        if (box.name === 'blade') drawSwing(effects, inDrawing(box, actor), clip.time, 1, colour);
      if (actor.heldBy === null && (clip.name === 'parry' || clip.name === 'block')) drawGuardArc(context, clip);
    },
  };
}

/** The arc is bright for as long as a hit would be parried, and faint while it would only be blocked. */
function drawGuardArc({ actor, colour, effects }: DrawContext, { name, time }: ClipView): void {
  const isParry = name === 'parry';
  const radius = actor.height * (isParry ? 0.52 + 0.1 * clamp(time / 0.06, 0, 1) : 0.56);
  const arc = (bulge: number): Vector[] =>
    range(15).map((i) => {
      const [x, y] = along([0, 0], ((i / 14 - 0.5) * TURN) / 2.9, radius);
      return [x - 0.15 - bulge * Math.sin((i / 14) * Math.PI), y - actor.height * 0.55];
    });
  effects.shape([...arc(0), ...arc(0.4).reverse()], colour, isParry ? 0.5 : 0.16);
  effects.shape(
    [...arc(0), ...arc(isParry ? 0.14 : 0.06).reverse()],
    isParry ? PALETTE.white : colour,
    isParry ? 1 : 0.7,
  );
}
