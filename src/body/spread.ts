import { cos, inArgument, sin } from '../core/index.js';
import { checkSweep, TURN } from './bearing.js';

/** A fan or a ring of shots. Angles are in radians, as `angleTo` gives them. */
export interface SpreadOptions {
  /** How many shots, up to 10,000. */
  readonly count: number;
  /** In tiles a second. */
  readonly speed: number;
  /** Where the middle of a fan goes, or the first shot of a ring. Default 0, which is right. */
  readonly angle?: number;
  /** From the first shot to the last. By default, and at a full turn, they make an even ring. */
  readonly arc?: number;
}

/** The velocities of a fan or a ring: `for (const shot of spread({ count: 12, speed: 6 })) body.fire('spark', shot)`. */
export function spread(options: SpreadOptions): { readonly vx: number; readonly vy: number }[] {
  inArgument.record(options, 'spread');
  const count = inArgument.number(options.count, 'spread › count', { min: 0, max: 10_000, integer: true });
  const speed = inArgument.number(options.speed, 'spread › speed', { min: 0 });
  const angle = inArgument.number(options.angle ?? 0, 'spread › angle');
  const arc = inArgument.number(options.arc ?? TURN, 'spread › arc', { min: 0 });
  checkSweep(arc, 'spread', 'arc');
  const isRing = arc >= TURN;
  const gap = isRing ? TURN / count : arc / Math.max(count - 1, 1);
  const first = isRing ? angle : angle - (gap * (count - 1)) / 2;
  return Array.from({ length: count }, (_, i) => ({
    vx: cos(first + i * gap) * speed,
    vy: sin(first + i * gap) * speed,
  }));
}
