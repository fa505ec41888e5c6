// Copies a pool's live bullets into typed arrays, for drawing.
import { toSeconds } from '../../../core/index.js';
import { valueOnCurve } from '../../definitions/bullet-path.js';
import type { BulletStyle, BulletsView } from '../../pattern-types.js';
import type { Rect } from '../../types.js';
import type { BulletPool } from './pool.js';
import { STRIDE, type Volley } from './volley.js';

const NONE = new Float64Array(0);
const NO_BULLETS: BulletsView = Object.freeze({
  ...{ count: 0, x: NONE, y: NONE, vx: NONE, vy: NONE, radius: NONE },
  ...{ style: new Uint16Array(0), styles: Object.freeze([]) },
});

export function viewOfBullets(pool: BulletPool | undefined, area?: Rect): BulletsView {
  // A game may transfer these arrays to a worker, so a world that has patterns never shares them between views.
  if (!pool) return NO_BULLETS;
  const { volleys, clock, size } = pool;
  const { level } = pool.host;
  const [x, y, vx, vy, radius] = Array.from({ length: 5 }, () => new Float64Array(size));
  const style = new Uint16Array(size);
  const styles: BulletStyle[] = [];
  let count = 0;
  for (const volley of volleys) {
    const { bullet, starts } = volley;
    const { path } = bullet;
    const { mirror } = volley.source;
    const age = clock - volley.firedAt;
    const speed = valueOnCurve(path.speed, toSeconds(age));
    path.locate(age);
    path.orient(age);
    const [pathX, pathY] = [path.x, path.y * mirror];
    const [alongX, alongY] = [path.headingX * speed, path.headingY * speed * mirror];
    const first = count;
    for (let i = 0; i < volley.size; i++) {
      x[count] = volley.xOf(i, pathX, pathY);
      y[count] = volley.yOf(i, pathX, pathY);
      if ((area && !touches(area, x[count], y[count], bullet.radius)) || !volley.isFlying(i, age, level)) continue;
      // Adding 0 turns -0 into 0, as a save does.
      vx[count] = starts[i * STRIDE + 2] * alongX - starts[i * STRIDE + 3] * alongY + 0;
      vy[count] = starts[i * STRIDE + 2] * alongY + starts[i * STRIDE + 3] * alongX + 0;
      radius[count++] = bullet.radius;
    }
    if (count > first) style.fill(indexOfStyle(styles, volley), first, count);
  }
  const cut = (numbers: Float64Array): Float64Array => numbers.subarray(0, count);
  const motion = { x: cut(x), y: cut(y), vx: cut(vx), vy: cut(vy) };
  return { count, ...motion, radius: cut(radius), style: style.subarray(0, count), styles };
}

function touches({ left, top, width, height }: Rect, x: number, y: number, radius: number): boolean {
  return x + radius >= left && x - radius <= left + width && y + radius >= top && y - radius <= top + height;
}

/** Adds the volley's style to the list if it is not there yet. */
function indexOfStyle(styles: BulletStyle[], { bullet, source: { team, attack } }: Volley): number {
  const index = styles.findIndex((each) => each.name === bullet.style && each.team === team && each.attack === attack);
  return index >= 0 ? index : styles.push({ name: bullet.style, team, attack }) - 1;
}
