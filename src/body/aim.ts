// Velocities for shots: one that leads a moving target, and fans and rings of shots.

import { cos, inArgument, sin } from '../core/index.js';
import { checkArc, isTopDown, type Placed, TAU, type Target } from './geometry.js';

/** How a shot flies. */
export interface AimOptions {
  /** The shot's speed at launch, in tiles a second. */
  readonly speed: number;
  /** The shot's downward acceleration, in tiles a second squared. Default 0. */
  readonly gravity?: number;
}

/** A shot's velocity, as `fire` takes it. Only a shot that is seen from above has `vz`, which points up. */
type Aim = {
  readonly vx: number;
  readonly vy: number;
  readonly vz?: number;
};

const MAX_FLIGHT_SECONDS = 600;
const BISECTION_STEPS = 60;
/** These match a world's own limits. Far beyond them, the arithmetic below overflows. */
const MAX_SPEED = 1e6;
const POSITION_RANGE = { min: -1e12, max: 1e12 } as const;

/**
 * Returns the velocity at which a shot from a body's middle hits the middle of a target that keeps its velocity. A
 * falling shot has two possible arcs, and this picks the flatter one. It returns undefined if no shot of that speed can
 * hit. Walls and drag are ignored.
 */
export function aimAhead(shooter: Placed, target: Target, options: AimOptions): Aim | undefined {
  inArgument.record(options, 'aimAhead', ['speed', 'gravity']);
  const speed = inArgument.number(options.speed, 'aimAhead › speed', { min: 0, max: MAX_SPEED });
  const gravity = inArgument.number(options.gravity ?? 0, 'aimAhead › gravity', { min: -MAX_SPEED, max: MAX_SPEED });
  checkPosition(shooter, 'aimAhead › shooter');
  checkPosition(target, 'aimAhead › target');
  const { vx = 0, vy = 0 } = target;
  const fromAbove = isTopDown(shooter);
  const middleOffset = ((target.height ?? 0) - (shooter.height ?? 0)) / 2;
  const x = target.x - shooter.x;
  const y = target.y - shooter.y - (fromAbove ? 0 : middleOffset);
  const z = fromAbove ? (target.z ?? 0) - (shooter.z ?? 0) + middleOffset : 0;
  if (!Number.isFinite(x + y + z + vx + vy))
    inArgument.wrong(x + y + z + vx + vy, 'aimAhead', 'finite heights and velocities');

  // In a frame of reference that falls with the shot, the shot flies straight and the target rises by these times t².
  const riseY = fromAbove ? 0 : -gravity / 2;
  const riseZ = fromAbove ? gravity / 2 : 0;
  const squared = x * x + y * y + z * z;
  if (squared === 0) return fromAbove ? { vx: 0, vy: 0, vz: -speed } : { vx: 0, vy: speed };
  // The shot hits when the target's squared distance minus the shot's squared distance is 0. That is a quartic in t.
  const [time] = rootsOf([
    riseY * riseY + riseZ * riseZ,
    2 * vy * riseY,
    vx * vx + vy * vy + 2 * (y * riseY + z * riseZ) - speed * speed,
    2 * (x * vx + y * vy),
    squared,
  ]);
  if (time === undefined) return undefined;
  const flat = { vx: x / time + vx, vy: y / time + vy + riseY * time };
  return fromAbove ? { ...flat, vz: z / time + riseZ * time } : flat;
}

function checkPosition(body: Target, place: string): void {
  inArgument.number(body?.x, `${place}.x`, POSITION_RANGE);
  inArgument.number(body.y, `${place}.y`, POSITION_RANGE);
}

/**
 * Returns the times, up to `MAX_FLIGHT_SECONDS`, at which a polynomial changes sign. Its highest power comes first. The
 * sign can change only once between two turning points, so each of those intervals is bisected.
 */
function rootsOf(coefficients: readonly number[]): number[] {
  const degree = coefficients.length - 1;
  if (degree === 0) return [];
  const isPositive = (time: number): boolean =>
    coefficients.reduce((sum, coefficient) => sum * time + coefficient, 0) > 0;
  const turningPoints = rootsOf(coefficients.slice(0, -1).map((coefficient, i) => coefficient * (degree - i)));
  return [0, ...turningPoints].flatMap((start, i) => {
    let [early, late] = [start, turningPoints[i] ?? MAX_FLIGHT_SECONDS];
    const startsPositive = isPositive(early);
    if (startsPositive === isPositive(late)) return [];
    for (let step = 0; step < BISECTION_STEPS; step++) {
      const middle = (early + late) / 2;
      if (isPositive(middle) === startsPositive) early = middle;
      else late = middle;
    }
    return [late];
  });
}

/** A fan or a ring of shots. Angles are in radians, as `angleTo` gives them. */
export interface SpreadOptions {
  /** How many shots, up to 10,000. */
  readonly count: number;
  /** Each shot's speed, in tiles a second. */
  readonly speed: number;
  /** The direction of the middle of a fan, or of the first shot of a ring. Default 0, which is to the right. */
  readonly angle?: number;
  /** The angle from the first shot to the last. By default, and at a full turn, the shots make an even ring. */
  readonly arc?: number;
}

/**
 * Returns the velocities of a fan or a ring of shots: `for (const shot of spread({ count: 12, speed: 6 }))
 * body.fire('spark', shot)`.
 */
export function spread(options: SpreadOptions): { readonly vx: number; readonly vy: number }[] {
  inArgument.record(options, 'spread');
  const count = inArgument.number(options.count, 'spread › count', { min: 0, max: 10_000, integer: true });
  const speed = inArgument.number(options.speed, 'spread › speed', { min: 0 });
  const angle = inArgument.number(options.angle ?? 0, 'spread › angle');
  const arc = inArgument.number(options.arc ?? TAU, 'spread › arc', { min: 0 });
  checkArc(arc, 'spread', 'arc');
  const isRing = arc >= TAU;
  const gap = isRing ? TAU / count : arc / Math.max(count - 1, 1);
  const first = isRing ? angle : angle - (gap * (count - 1)) / 2;
  return Array.from({ length: count }, (_, i) => ({
    vx: cos(first + i * gap) * speed,
    vy: sin(first + i * gap) * speed,
  }));
}
