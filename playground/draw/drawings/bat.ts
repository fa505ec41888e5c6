import type { ActorView } from 'foekit/world';
import { along, clamp, easing, outline, plus, range, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { eased } from './rig.js';

const FUR = blend(PALETTE.cloak, PALETTE.bone, 0.3);
const DRAWN_WIDTH = 0.7;
const MIDDLE: Vector = [0, -0.3];

/**
 * `lift` is the wings' angle above level and `roll` is the body's rotation, both in radians. `spread` scales the wings.
 */
interface BatPose {
  readonly lift: number;
  readonly spread: number;
  readonly roll: number;
}

function poseOf({ health, onFloor, telegraph, hitboxes, vx, vy, facing, clips }: ActorView, time: number): BatPose {
  if (health === 0)
    return onFloor
      ? { lift: -1.5, spread: 0.7, roll: Math.PI * 1.5 }
      : { lift: -0.9, spread: 0.6, roll: Math.min((clips[0]?.time ?? 1) * 12, Math.PI * 1.5) };
  if (telegraph) return { lift: 0.6 + Math.sin(time * 50) * 0.12, spread: 1.2, roll: -0.15 };
  // In a swoop the wings are folded over the back, so the bat rolls until they trail behind.
  if (hitboxes.length > 0) return { lift: 1.15, spread: 0.9, roll: Math.atan2(vy, Math.abs(vx)) - Math.PI / 2 };
  return { lift: 0.15 + Math.sin(time * 17) * 1.05, spread: 0.95, roll: clamp(vx * facing * 0.06, -0.3, 0.3) };
}

/** A big-eared bat. It hangs with its wings wide to screech, and folds them to swoop. */
export function batDrawing(): Drawing {
  let pose: BatPose | undefined;
  return {
    hitboxes: ['fangs'],
    draw({ actor, pen, effects, time, dt }: DrawContext): void {
      const wanted = poseOf(actor, time + actor.id * 0.83);
      pose = eased(pose ?? wanted, wanted, easing(30, dt));
      const size = actor.width / DRAWN_WIDTH;
      const isHarmful = actor.hitboxes.length > 0;
      const isDead = actor.health === 0;
      const accent = isHarmful ? PALETTE.harm : actor.telegraph ? PALETTE.warning : undefined;
      const at = (points: readonly Vector[]): Vector[] => points.map((point) => plus(MIDDLE, point));
      const isLying = isDead && actor.onFloor;
      if (isLying) pen.tint(PALETTE.night, 0.45);
      pen.placeAt(0, isLying ? 0.12 : 0);
      pen.spin(MIDDLE, pose.roll);
      for (const { graphics } of [pen, effects]) graphics.scale.set(size);

      for (const side of [-1, 1]) drawWing(pen, pose, side, isHarmful ? PALETTE.harm : PALETTE.cloak, accent ?? FUR);
      pen
        .oval(plus(MIDDLE, [0, 0.06]), 0.17, 0.25, shaded(FUR, 0.2))
        .shape(at(outline(-0.13, -0.12, -0.17, -0.48, 0.03, -0.25, 0.09, -0.25, 0.26, -0.48, 0.24, -0.12)), FUR)
        .oval(plus(MIDDLE, [0.06, -0.11]), 0.2, 0.17, FUR);
      for (const x of [0, 0.16]) {
        pen.oval(plus(MIDDLE, [x, -0.14]), 0.045, isDead ? 0.012 : 0.05, PALETTE.night);
        pen.shape(at(outline(x - 0.03, -0.02, x + 0.03, -0.02, x, accent ? 0.16 : 0.08)), PALETTE.bone);
      }
      if (actor.telegraph) drawScreech(effects, time);
      if (!isHarmful) return;
      const back = Math.atan2(-actor.vy, -actor.vx * actor.facing);
      effects.glow(MIDDLE, 0.75, PALETTE.harm, 0.45);
      effects.ribbon([MIDDLE, along(MIDDLE, back, 1), along(MIDDLE, back, 2.2)], 0.55, PALETTE.harm, 0.35);
    },
  };
}

/** An arm, three fingers, and the skin that sags between them. */
function drawWing(pen: Pen, { lift, spread }: BatPose, side: number, skin: number, bone: number): void {
  const placed = ([x, y]: Vector): Vector => plus(MIDDLE, [x * side, y]);
  const shoulder: Vector = [0.08, -0.04];
  const wrist = along(shoulder, -lift - 0.35, 0.38 * spread);
  const tips = range(3).map((i) => along(wrist, -lift * 1.1 + 0.2 + i * 0.65, (0.58 - i * 0.07) * spread));
  const hem = range(3).flatMap((i) => [tips[i], along(wrist, -lift * 1.1 + 0.52 + i * 0.7, 0.3 * spread)]);
  pen.shape([shoulder, wrist, ...hem, [0.05, 0.2] as const].map(placed), shaded(skin, side < 0 ? 0 : 0.2));
  pen.line([shoulder, wrist, tips[0]].map(placed), 0.05, bone);
  for (const tip of tips.slice(1)) pen.line([wrist, tip].map(placed), 0.025, bone);
}

function drawScreech(effects: Pen, time: number): void {
  for (const ring of range(3)) {
    const life = (time * 3 + ring / 3) % 1;
    const arc = range(7).map((i) => along(MIDDLE, 0.3 + i * 0.17, 0.5 + life * 1.3));
    effects.line(arc, 0.06, PALETTE.warning, 1 - life);
  }
}
