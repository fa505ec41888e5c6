// A simple skeleton for two-legged drawings, with easing between poses and inverse kinematics for the limbs.
import type { ActorView } from 'foekit/world';
import { along, clamp, easing, plus, range, TURN, type Vector } from '../maths.js';
import type { Pen } from '../pen.js';

/**
 * A two-legged body's pose. Lengths are shares of the body's height. Hands are relative to the shoulder, and the other
 * points to the ground.
 */
export interface BipedPose {
  readonly hip: Vector;
  /** Forward from upright, in radians. */
  readonly lean: number;
  readonly nearFoot: Vector;
  readonly farFoot: Vector;
  readonly nearHand: Vector;
  readonly farHand: Vector;
  /** The angle of what the near hand holds. */
  readonly blade: number;
}

type LegPose = Pick<BipedPose, 'hip' | 'nearFoot' | 'farFoot'>;

/** A pose worked out for one body, in tiles. Limbs go from the trunk to their ends. */
export interface Joints {
  readonly hip: Vector;
  readonly shoulder: Vector;
  readonly head: Vector;
  readonly lean: number;
  readonly blade: number;
  readonly nearLeg: readonly Vector[];
  readonly farLeg: readonly Vector[];
  readonly nearArm: readonly Vector[];
  readonly farArm: readonly Vector[];
}

/** Lengths of bones, as shares of the height. */
export interface Proportions {
  readonly leg: number;
  readonly trunk: number;
  readonly arm: number;
  readonly neck: number;
}

/** Eases a body from pose to pose, and tracks the wind that its motion makes. */
export class Rig {
  /** The apparent wind, which blows against the body's motion and makes cloth stream. */
  wind: Vector = [0, 0];
  private pose: BipedPose | undefined;

  constructor(private readonly bones: Proportions) {}

  move(target: BipedPose, { height, vx, vy, facing }: ActorView, dt: number, rate = 24): Joints {
    const gust = this.pose ? easing(9, dt) : 1;
    this.pose = eased(this.pose ?? target, target, easing(rate, dt));
    this.wind = [this.wind[0] + (-vx * facing - this.wind[0]) * gust, this.wind[1] + (-vy - this.wind[1]) * gust];
    return this.solve(this.pose, height);
  }

  /** The angle at which loose cloth hangs. It stays behind the body, so that cloth never flips through the body. */
  get hang(): number {
    const angle = Math.atan2(5 + this.wind[1] * 0.7, Math.min(this.wind[0], 0) - 1.2);
    return angle < 0 ? angle + TURN : angle;
  }

  /** A strand that streams from a point. */
  strand(from: Vector, length: number, time: number, lift = 0): Vector[] {
    const flutter = clamp(Math.hypot(...this.wind) / 25, 0.14, 0.4);
    const points = [from];
    for (const i of range(7))
      points.push(
        along(points[i], this.hang + lift * (1 - i / 7) + flutter * Math.sin(time * 11 - i * 1.1), length / 7),
      );
    return points;
  }

  private solve(pose: BipedPose, height: number): Joints {
    const scaled = ([x, y]: Vector): Vector => [x * height, y * height];
    const { leg, trunk, arm, neck } = this.bones;
    const hip = scaled(pose.hip);
    const shoulder = along(hip, pose.lean - TURN / 4, trunk * height);
    return {
      hip,
      shoulder,
      head: along(shoulder, pose.lean * 0.7 - TURN / 4, neck * height),
      lean: pose.lean,
      blade: pose.blade,
      nearLeg: limb(hip, scaled(pose.nearFoot), leg * height, -1),
      farLeg: limb(hip, scaled(pose.farFoot), leg * height, -1),
      nearArm: limb(shoulder, plus(shoulder, scaled(pose.nearHand)), arm * height, 1),
      farArm: limb(shoulder, plus(shoulder, scaled(pose.farHand)), arm * height, 1),
    };
  }
}

/** Interpolates between two poses of any type. */
export function eased<P extends Record<keyof P, number | Vector>>(from: P, to: P, share: number): P {
  const mix = (a: number, b: number): number => a + (b - a) * share;
  const parts = Object.entries<number | Vector>(to).map(([key, end]) => {
    const start = from[key as keyof P];
    return [key, typeof end === 'number' ? mix(start as number, end) : end.map((b, i) => mix((start as Vector)[i], b))];
  });
  return Object.fromEntries(parts);
}

/**
 * The joints of a limb of two equal bones that reaches for a point. The sign of `bend` chooses the side of the joint.
 */
export function limb(root: Vector, target: Vector, length: number, bend: number): Vector[] {
  const heading = Math.atan2(target[1] - root[1], target[0] - root[0]);
  const reach = Math.min(Math.hypot(target[0] - root[0], target[1] - root[1]), length);
  return [root, along(root, heading + bend * Math.acos(reach / length), length / 2), along(root, heading, reach)];
}

/**
 * Treats a top-down actor's motion as forward motion, so that cloth always blows backward and nothing looks like a
 * fall.
 */
export function seenFromTheSide(actor: ActorView): ActorView {
  return { ...actor, vx: Math.hypot(actor.vx, actor.vy) * actor.facing, vy: 0 };
}

/** The hips and feet of a run, `phase` radians into its cycle. */
export function stride(phase: number, hipHeight: number, reach: number): LegPose {
  const foot = (at: number): Vector => [Math.sin(at) * reach, -Math.max(Math.cos(at), 0) * reach * 0.75];
  return {
    hip: [0, -hipHeight - Math.abs(Math.sin(phase)) * 0.025],
    nearFoot: foot(phase),
    farFoot: foot(phase + Math.PI),
  };
}

/** Scales points by `size`, rotates them by `angle`, and moves their origin to `pivot`. */
export function transform(pivot: Vector, angle: number, size: number, points: readonly Vector[]): Vector[] {
  return points.map(([x, y]) => along(along(pivot, angle, x * size), angle + TURN / 4, y * size));
}

export function drawLeg(
  pen: Pen,
  [hip, knee, foot]: readonly Vector[],
  width: number,
  colour: number,
  boot: number,
): void {
  const ankle = plus(foot, [0, -width / 2]);
  pen.line([hip, knee], width * 1.15, colour).line([knee, ankle, plus(ankle, [width * 0.9, 0])], width, boot);
}

export function drawBlade(pen: Pen, grip: Vector, angle: number, length: number, colour: number, hilt: number): void {
  const part = (points: readonly Vector[]): Vector[] => transform(grip, angle, 1, points);
  pen.shape(
    part([
      [0.1, -0.06],
      [length * 0.82, -0.055],
      [length, 0],
      [length * 0.82, 0.055],
      [0.1, 0.06],
    ]),
    colour,
  );
  pen
    .line(
      part([
        [-0.16, 0],
        [0.1, 0],
      ]),
      0.08,
      hilt,
    )
    .line(
      part([
        [0.11, -0.15],
        [0.11, 0.15],
      ]),
      0.07,
      hilt,
    );
}
