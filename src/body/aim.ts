import { inArgument } from '../core/index.js';
import { isTopDown, type Placed, type Target } from './bearing.js';

/** How a shot flies. */
export interface AimOptions {
  /** At launch, in tiles a second. */
  readonly speed: number;
  /** How fast it falls, in tiles a second, each second. Default 0. */
  readonly gravity?: number;
}

/** A shot's velocity, as `fire` takes it. Only a shot that is seen from above has `vz`, which points up. */
type Aim = {
  readonly vx: number;
  readonly vy: number;
  readonly vz?: number;
};

const LONGEST_FLIGHT = 600;
const HALVINGS = 60;
/** A world's own limits. Far past them, the sums below overflow. */
const FASTEST = 1e6;
const POSITIONS = { min: -1e12, max: 1e12 } as const;

/**
 * The velocity at which a shot from a body's middle meets the middle of a target that keeps its own velocity.
 * Of a falling shot's two arcs it takes the flatter. It is undefined if no shot of that speed can. Walls and drag are not reckoned with.
 */
export function aimAhead(shooter: Placed, target: Target, options: AimOptions): Aim | undefined {
  inArgument.record(options, 'aimAhead', ['speed', 'gravity']);
  const speed = inArgument.number(options.speed, 'aimAhead › speed', { min: 0, max: FASTEST });
  const gravity = inArgument.number(options.gravity ?? 0, 'aimAhead › gravity', { min: -FASTEST, max: FASTEST });
  checkPosition(shooter, 'aimAhead › shooter');
  checkPosition(target, 'aimAhead › target');
  const { vx = 0, vy = 0 } = target;
  const above = isTopDown(shooter);
  const taller = ((target.height ?? 0) - (shooter.height ?? 0)) / 2;
  const x = target.x - shooter.x;
  const y = target.y - shooter.y - (above ? 0 : taller);
  const z = above ? (target.z ?? 0) - (shooter.z ?? 0) + taller : 0;
  if (!Number.isFinite(x + y + z + vx + vy))
    inArgument.wrong(x + y + z + vx + vy, 'aimAhead', 'finite heights and velocities');

  // To one who falls with the shot, it flies straight and the target rises by these times t².
  const riseY = above ? 0 : -gravity / 2;
  const riseZ = above ? gravity / 2 : 0;
  const squared = x * x + y * y + z * z;
  if (squared === 0) return above ? { vx: 0, vy: 0, vz: -speed } : { vx: 0, vy: speed };
  // They meet when the square of the target's distance, less that of the shot's, is 0.
  const [time] = rootsOf([
    riseY * riseY + riseZ * riseZ,
    2 * vy * riseY,
    vx * vx + vy * vy + 2 * (y * riseY + z * riseZ) - speed * speed,
    2 * (x * vx + y * vy),
    squared,
  ]);
  if (time === undefined) return undefined;
  const flat = { vx: x / time + vx, vy: y / time + vy + riseY * time };
  return above ? { ...flat, vz: z / time + riseZ * time } : flat;
}

function checkPosition(body: Target, place: string): void {
  inArgument.number(body?.x, `${place}.x`, POSITIONS);
  inArgument.number(body.y, `${place}.y`, POSITIONS);
}

/** When within the longest flight a polynomial, highest power first, changes sign. It can do so once between turns. */
function rootsOf(factors: readonly number[]): number[] {
  const degree = factors.length - 1;
  if (degree === 0) return [];
  const isAbove = (time: number): boolean => factors.reduce((sum, factor) => sum * time + factor, 0) > 0;
  const turns = rootsOf(factors.slice(0, -1).map((factor, i) => factor * (degree - i)));
  return [0, ...turns].flatMap((start, i) => {
    let [early, late] = [start, turns[i] ?? LONGEST_FLIGHT];
    const startsAbove = isAbove(early);
    if (startsAbove === isAbove(late)) return [];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (early + late) / 2;
      if (isAbove(middle) === startsAbove) early = middle;
      else late = middle;
    }
    return [late];
  });
}
