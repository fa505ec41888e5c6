import { atan2, cos, hypot, inArgument, sin } from '../core/index.js';
import { castRay, type Level, type Point } from '../level/index.js';
import { checkedTarget, checkSweep, distanceBetween, middleAs, type Placed, type Target, TURN } from './bearing.js';
import type { Facing } from './capabilities.js';

/** What sees and hears, from its middle. An actor will do, and so will `{ level, x, y }`. */
interface Observer extends Placed {
  readonly level: Level;
  readonly id?: number;
  readonly facing?: Facing;
  readonly gaze?: Point;
}

/** How far and how widely something sees. */
export interface Sight {
  /** In tiles. */
  readonly range: number;
  /** The whole width of its cone, in radians. By default it sees all round. */
  readonly angle?: number;
  /** Where the cone points. The default is the body's `gaze` from above, and its `facing` from the side. */
  readonly direction?: Point;
}

/** A sound that brains can hear. */
export interface Noise extends Point {
  /** The sound's, such as `footsteps`. */
  readonly name: string;
  /** How many tiles away it can be heard. */
  readonly carries: number;
  /** The id of the actor that made it. */
  readonly source: number;
}

/** Where and when something was last sensed. It is plain data, for a brain's memory. */
export interface Sighting extends Point {
  /** On the brain's clock, in seconds. */
  readonly time: number;
}

/** Through a wall, a noise carries this share as far. */
const MUFFLED = 0.5;
/** An outline's rays are at most this many radians apart. */
const RAY_GAP = TURN / 120;
const FARTHEST_OUTLINE = 1e4;

/** Whether a body sees the middle of a target from its own: in range, in its cone if it has one, and behind no wall. */
export function canSee(body: Observer, target: Target, sight: Sight): boolean {
  const eye = eyeOf(body, 'canSee');
  const point = middleAs(body, checkedTarget(target, 'canSee › target'));
  const direction = coneOf(body, sight, 'canSee');
  const { range, angle = TURN } = sight;
  const distance = distanceBetween(eye, point);
  if (distance > range) return false;
  if (direction) {
    const alignment = (point.x - eye.x) * direction.x + (point.y - eye.y) * direction.y;
    if (alignment < distance * hypot(direction.x, direction.y) * cos(angle / 2)) return false;
  }
  return castRay(body.level, eye, point) === 1;
}

/** The edge of what `canSee` covers, cut short by walls, for a gizmo or your own drawing. It ends where it begins. */
export function outlineOfSight(body: Observer, sight: Sight): Point[] {
  const eye = eyeOf(body, 'outlineOfSight');
  const direction = coneOf(body, sight, 'outlineOfSight');
  const range = Math.min(sight.range, FARTHEST_OUTLINE);
  const angle = Math.min(sight.angle ?? TURN, TURN);
  const first = direction ? atan2(direction.y, direction.x) - angle / 2 : 0;
  const gaps = Math.max(Math.ceil(angle / RAY_GAP), 1);
  const rim = Array.from({ length: direction ? gaps + 1 : gaps }, (_, i) => {
    const way = first + (angle * i) / gaps;
    const [x, y] = [cos(way) * range, sin(way) * range];
    const share = castRay(body.level, eye, { x: eye.x + x, y: eye.y + y });
    return { x: eye.x + x * share, y: eye.y + y * share };
  });
  return direction ? [eye, ...rim, eye] : [...rim, rim[0]];
}

/** The noise that comes through to a body most clearly, other than its own. A wall halves how far one carries. */
export function hear(body: Observer, noises: readonly Noise[]): Noise | undefined {
  const ear = eyeOf(body, 'hear');
  inArgument.list(noises, 'hear › noises');
  let clearest: Noise | undefined;
  let toSpare = 0;
  for (const noise of noises) {
    if (body.id !== undefined && noise.source === body.id) continue;
    const spare = noise.carries * (castRay(body.level, ear, noise) === 1 ? 1 : MUFFLED) - distanceBetween(ear, noise);
    if (spare >= toSpare) [clearest, toSpare] = [noise, spare];
  }
  return clearest;
}

/** A new sighting if something is sensed now. Otherwise the last, until `patience` seconds have passed, and then null. */
export function recall(
  last: Sighting | null,
  sensed: Point | undefined,
  time: number,
  patience: number,
): Sighting | null {
  if (sensed) return { x: sensed.x, y: sensed.y, time };
  return last && time - last.time < patience ? last : null;
}

function eyeOf(body: Observer, place: string): Point {
  if (!body?.level?.tiles) inArgument.wrong(body?.level, `${place} › body.level`, 'a level');
  return middleAs(body, body);
}

/** Where a sight's cone points, unless it goes all round. */
function coneOf(body: Observer, sight: Sight, place: string): Point | undefined {
  if (!(sight?.range >= 0)) inArgument.number(sight?.range, `${place} › range`, { min: 0 });
  if (sight.angle === undefined) return undefined;
  checkSweep(sight.angle, place, 'angle');
  if (sight.angle >= TURN) return undefined;
  const { facing, gaze, perspective } = body;
  const own = perspective === 'top-down' || !facing ? gaze : { x: facing, y: 0 };
  return (
    sight.direction ??
    own ??
    inArgument.wrong(undefined, `${place} › direction`, 'a point, as the body has no gaze or facing')
  );
}
