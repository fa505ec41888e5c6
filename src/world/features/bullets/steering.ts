// The two things that depend on where each bullet of a volley is: homing and splitting.
import { cos, hypot, sin, toSeconds } from '../../../core/index.js';
import type { Level } from '../../../level/index.js';
import { valueOnCurve } from '../../definitions/bullet-path.js';
import type { Aiming } from './emitter.js';
import { STRIDE, type Volley } from './volley.js';

/**
 * Turns each bullet toward its target, by as much as it may in the coming `flicks`. The bullet's whole path is turned about
 * the place where it is at `age`, so that it is an ordinary bullet again once its homing ends.
 */
export function steered(
  volley: Volley,
  age: number,
  flicks: number,
  level: Level | undefined,
  aiming: Aiming,
): Volley | undefined {
  const { bullet, source } = volley;
  const { path } = bullet;
  const seconds = toSeconds(Math.min(flicks, bullet.homingFor - age));
  const most = Math.min(valueOnCurve(bullet.homing, toSeconds(age) + seconds / 2) * seconds, Math.PI);
  if (most === 0) return volley;
  const [mostX, mostY] = [cos(most), sin(most)];
  const starts = volley.flyingStarts(age, level).slice();
  path.locate(age);
  path.orient(age);
  const [pathX, pathY] = [path.x, path.y * source.mirror];
  const [alongX, alongY] = [path.headingX, path.headingY * source.mirror];

  for (let at = 0; at < starts.length; at += STRIDE) {
    const dx = starts[at + 2];
    const dy = starts[at + 3];
    const x = starts[at] + dx * pathX - dy * pathY;
    const y = starts[at + 1] + dx * pathY + dy * pathX;
    const target = aiming.targetOf(source, volley.x + x, volley.y + y);
    if (!target) continue;
    const towardX = target.x - volley.x - x;
    const towardY = target.y - volley.y - y;
    const headingX = dx * alongX - dy * alongY;
    const headingY = dx * alongY + dy * alongX;
    const ahead = headingX * towardX + headingY * towardY;
    const aside = headingX * towardY - headingY * towardX;
    const length = hypot(ahead, aside);
    if (length < 1e-9) continue;
    const reaches = ahead / length >= mostX;
    const turnX = reaches ? ahead / length : mostX;
    const turnY = reaches ? aside / length : aside < 0 ? -mostY : mostY;
    starts[at + 2] = dx * turnX - dy * turnY;
    starts[at + 3] = dx * turnY + dy * turnX;
    starts[at] = x - (starts[at + 2] * pathX - starts[at + 3] * pathY);
    starts[at + 1] = y - (starts[at + 2] * pathY + starts[at + 3] * pathX);
  }
  return volley.withStarts(starts, level, age);
}

/** The place and the heading of each bullet that reaches the end of its lifetime, as the starts of its split. */
export function startsOfSplit(volley: Volley, level: Level | undefined): Float64Array {
  const { path, lifetime } = volley.bullet;
  const { mirror } = volley.source;
  const starts = volley.flyingStarts(lifetime - 1, level).slice();
  path.locate(lifetime);
  path.orient(lifetime);
  for (let at = 0; at < starts.length; at += STRIDE) {
    const dx = starts[at + 2];
    const dy = starts[at + 3];
    const scale = hypot(dx, dy);
    starts[at] += dx * path.x - dy * path.y * mirror;
    starts[at + 1] += dx * path.y * mirror + dy * path.x;
    starts[at + 2] = (dx * path.headingX - dy * path.headingY * mirror) / scale;
    starts[at + 3] = (dx * path.headingY * mirror + dy * path.headingX) / scale;
  }
  return starts;
}
