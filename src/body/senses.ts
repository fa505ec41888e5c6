// Sight, hearing and the memory of them, followed by the side view's probes for walls, ground and other bodies.

import { atan2, cos, hypot, immediateResult, inArgument, sin } from '../core/index.js';
import { type Box, castRay, type Level, type Point } from '../level/index.js';
import {
  blocksOf,
  codeAt,
  fixedObstaclesIn,
  isGround,
  isInWall,
  type ObstructedLevel,
  overlaps,
  SKIN,
  shapeOfBox,
  stepHeightIn,
  uprightShape,
} from '../level/internal.js';
import type { Facing, Watching } from './capabilities.js';
import { checkArc, checkedPosition, distanceBetween, middleSeenBy, type Placed, TAU, type Target } from './geometry.js';
import { noisesNear } from './noise-index.js';

/** A body that sees and hears from its middle. An actor will do, and so will `{ level, x, y }`. */
interface Observer extends Placed {
  /** The level whose walls block sight and muffle noises. */
  readonly level: Level;
  /** `hear` ignores noises whose `source` is this id. */
  readonly id?: number;
  /** In a side view, the default direction of the cone of sight. */
  readonly facing?: Facing;
  /** In a top-down view, the default direction of the cone of sight. */
  readonly gaze?: Point;
}

/** How far and how widely something sees. */
export interface Sight {
  /** How far the body sees, in tiles. */
  readonly range: number;
  /** The whole angle of the cone of sight, in radians. By default the body sees all round. */
  readonly angle?: number;
  /** Where the cone points. The default is the body's `gaze` from above, and its `facing` from the side. */
  readonly direction?: Point;
}

/** A sound that brains can hear. */
export interface Noise extends Point {
  /** The name of the sound, such as `footsteps`. */
  readonly name: string;
  /** How many tiles away the noise can be heard. */
  readonly carries: number;
  /** The id of the actor that made the noise. */
  readonly source: number;
}

/** Where and when something was last sensed. It is plain data, for a brain's memory. */
export interface Sighting extends Point {
  /** When it was sensed, in seconds on the brain's clock. */
  readonly time: number;
}

/** Through a wall, a noise carries this fraction of its usual distance. */
const THROUGH_WALL_FACTOR = 0.5;
/** An outline's rays are at most this many radians apart. */
const MAX_RAY_GAP = TAU / 120;
const MAX_OUTLINE_RANGE = 1e4;

/**
 * Whether a body can see a target's middle from its own middle. The target must be in range, inside the cone if there
 * is one, and not behind a wall.
 */
export function canSee(body: Observer, target: Target, sight: Sight): boolean {
  const eye = eyeOf(body, 'canSee');
  const point = middleSeenBy(body, checkedPosition(target, 'canSee › target'));
  const direction = coneDirection(body, sight, 'canSee');
  const { range, angle = TAU } = sight;
  const distance = distanceBetween(eye, point);
  if (distance > range) return false;
  if (direction) {
    const alignment = (point.x - eye.x) * direction.x + (point.y - eye.y) * direction.y;
    if (alignment < distance * hypot(direction.x, direction.y) * cos(angle / 2)) return false;
  }
  return castRay(body.level, eye, point) === 1;
}

/**
 * Returns the outline of the area that `canSee` covers, cut short by walls, for a gizmo or your own drawing. The last
 * point repeats the first.
 */
export function outlineOfSight(body: Observer, sight: Sight): Point[] {
  const eye = eyeOf(body, 'outlineOfSight');
  const direction = coneDirection(body, sight, 'outlineOfSight');
  const range = Math.min(sight.range, MAX_OUTLINE_RANGE);
  const angle = Math.min(sight.angle ?? TAU, TAU);
  const first = direction ? atan2(direction.y, direction.x) - angle / 2 : 0;
  const gaps = Math.max(Math.ceil(angle / MAX_RAY_GAP), 1);
  const rim = Array.from({ length: direction ? gaps + 1 : gaps }, (_, i) => {
    const rayAngle = first + (angle * i) / gaps;
    const [x, y] = [cos(rayAngle) * range, sin(rayAngle) * range];
    const fraction = castRay(body.level, eye, { x: eye.x + x, y: eye.y + y });
    return { x: eye.x + x * fraction, y: eye.y + y * fraction };
  });
  return direction ? [eye, ...rim, eye] : [...rim, rim[0]];
}

/**
 * Returns the noise that a body hears most clearly, other than its own. A wall halves how far a noise carries.
 *
 * @param accept Says which noises count. In a crowd this is much quicker than filtering `world.noises`, because it is
 * asked only about noises that are near.
 */
export function hear(body: Observer, noises: readonly Noise[], accept?: (noise: Noise) => boolean): Noise | undefined {
  const ear = eyeOf(body, 'hear');
  inArgument.list(noises, 'hear › noises');
  if (accept !== undefined) inArgument.function(accept, 'hear › accept');
  const near = noisesNear(noises, ear);
  let clearest = -1;
  let bestMargin = 0;
  for (let i = 0; i < (near ?? noises).length; i++) {
    const index = near ? near[i] : i;
    const noise = noises[index];
    const distance = distanceBetween(ear, noise);
    // A ray is cast only for a noise that would be the clearest so far if no wall were in the way.
    if (noise.carries - distance < bestMargin || (body.id !== undefined && noise.source === body.id)) continue;
    if (accept && !immediateResult(accept(noise), 'hear › accept')) continue;
    const margin = noise.carries * (castRay(body.level, ear, noise) === 1 ? 1 : THROUGH_WALL_FACTOR) - distance;
    // Of two noises that are equally clear, the later one is heard.
    if (margin > bestMargin || (margin === bestMargin && index > clearest)) [clearest, bestMargin] = [index, margin];
  }
  return clearest < 0 ? undefined : noises[clearest];
}

/**
 * Keeps a sighting up to date. If something is `sensed`, this returns a new sighting of it. Otherwise it returns the
 * last sighting until `patience` seconds have passed, and then null.
 */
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
  return middleSeenBy(body, body);
}

/** Checks a `Sight` and returns the direction of its cone, or undefined if it sees all round. */
function coneDirection(body: Observer, sight: Sight, place: string): Point | undefined {
  if (!(sight?.range >= 0)) inArgument.number(sight?.range, `${place} › range`, { min: 0 });
  if (sight.angle === undefined) return undefined;
  checkArc(sight.angle, place, 'angle');
  if (sight.angle >= TAU) return undefined;
  const { facing, gaze, perspective } = body;
  const own = perspective === 'top-down' || !facing ? gaze : { x: facing, y: 0 };
  return (
    sight.direction ??
    own ??
    inArgument.wrong(undefined, `${place} › direction`, 'a point, as the body has no gaze or facing')
  );
}

/** A body that probes straight ahead in a side view. It does not need to know where the hero is. */
type Prober = Omit<Watching, 'hero'>;

/** Props do not lie quite flat, so a prop that juts up by less than this counts as ground rather than wall. */
const MAX_BUMP_HEIGHT = 0.1;

/**
 * In a side view: whether there is a wall, or a prop that cannot be pushed, within `reach` ahead of a body's middle.
 * The body's whole height is tested.
 */
export function wallAhead({ level, x, y, height, facing }: Prober, reach: number): boolean {
  const probe = { x: x + (facing * reach) / 2, y, width: reach, height };
  const step = Math.min(stepHeightIn(level), height / 2);
  if (isInWall(level, step === 0 ? probe : { ...probe, y: y - step, height: height - step })) return true;
  const obstacles = fixedObstaclesIn(level);
  if (obstacles.length === 0) return false;
  const raised = shapeOfBox({ ...probe, y: y - MAX_BUMP_HEIGHT, height: Math.max(height - 2 * MAX_BUMP_HEIGHT, 0) });
  return obstacles.some(({ shape }) => overlaps(raised, shape, 0));
}

/** In a side view: whether there is ground `reach` ahead of a body's middle, at most `depth` below its feet. */
export function groundAhead({ level, x, y, facing }: Prober, reach: number, depth: number): boolean {
  const ahead = x + facing * reach;
  const column = Math.floor(ahead);
  for (let row = Math.round(y); row <= y + depth && row < level.height; row++)
    if (isGround(codeAt(level, column, row))) return true;
  const blocks = blocksOf(level);
  const highest = y - stepHeightIn(level);
  if (blocks)
    for (const { left, top, right, bottom } of blocks.near(ahead, highest, ahead, y + depth + SKIN))
      if (left <= ahead && ahead < right && bottom > highest && top <= y + depth + SKIN) return true;
  const { obstacles } = level as ObstructedLevel;
  if (!obstacles) return false;
  const probe = uprightShape(x + facing * reach, y + depth / 2, 0, depth);
  return obstacles.some(({ shape }) => overlaps(probe, shape, 0));
}

/** In a side view: returns where a horizontal ray from a body's middle ends, either `range` ahead or at a wall. */
export function endOfSight({ level, x, y, height, facing }: Prober, range: number): Point {
  const eye = { x, y: y - height / 2 };
  return { x: x + facing * range * castRay(level, eye, { x: x + facing * range, y: eye.y }), y: eye.y };
}

/** In a side view: whether a horizontal ray from a body's middle meets another body within `range`, before any wall. */
export function seesAhead(body: Prober, other: Box, range: number): boolean {
  const eyeLevel = body.y - body.height / 2;
  const ahead = (other.x - body.x) * body.facing;
  if (eyeLevel > other.y || eyeLevel < other.y - other.height || ahead < -other.width / 2) return false;
  return ahead - other.width / 2 <= Math.abs(endOfSight(body, range).x - body.x);
}
