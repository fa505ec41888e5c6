// Sight, hearing and the memory of them, followed by the side view's probes for walls, ground, ladders and other bodies.

import { atan2, cos, hypot, immediateResult, inArgument, sin } from '../core/index.js';
import { type Box, castRay, type Level, type Point } from '../level/index.js';
import {
  blocksNear,
  bottomBetween,
  canClimbAt,
  codeAt,
  fixedObstaclesIn,
  floorBelow,
  followFloor,
  hasBlocks,
  hasHazards,
  hasSlopes,
  hazardTouching,
  isGround,
  isInWall,
  MAX_STEP_HEIGHT,
  type ObstructedLevel,
  overlaps,
  SKIN,
  shapeOfBox,
  terrainAt,
  topBetween,
  uprightShape,
  walkBox,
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
 * The body's whole height is tested. A slope that the body can walk up is not a wall.
 */
export function wallAhead({ level, x, y, width, height, facing }: Prober, reach: number): boolean {
  const probe = { x: x + (facing * reach) / 2, y, width: reach, height };
  const isWalled = hasBlocks(level)
    ? walkBox(level, { x, y, width, height }, facing * Math.max(reach - width / 2 - SKIN, 0)) !== 0
    : isInWall(level, probe);
  if (isWalled) return true;
  const obstacles = fixedObstaclesIn(level);
  if (obstacles.length === 0) return false;
  const raised = shapeOfBox({ ...probe, y: y - MAX_BUMP_HEIGHT, height: Math.max(height - 2 * MAX_BUMP_HEIGHT, 0) });
  return obstacles.some(({ shape }) => overlaps(raised, shape, 0));
}

/**
 * In a side view: whether there is ground `reach` ahead of a body's middle, at most `depth` below its feet. On a slope, the
 * depth is measured from where the slope leads. Ground that a hazard covers does not count, unless the body is in a hazard.
 */
export function groundAhead(body: Prober, reach: number, depth: number): boolean {
  const { level, x, facing } = body;
  const ahead = x + facing * reach;
  const y = hasSlopes(level) ? heightOfFloorAhead(body, reach) : body.y;
  const ground = firstGround(level, ahead, y, depth);
  if (ground !== undefined)
    return !(hasHazards(level) && isCoveredByHazard(level, ahead, ground) && !hazardTouching(level, body));
  const { obstacles } = level as ObstructedLevel;
  if (!obstacles) return false;
  const probe = uprightShape(x + facing * reach, y + depth / 2, 0, depth);
  return obstacles.some(({ shape }) => overlaps(probe, shape, 0));
}

/** In tiles. It is the size of the box that stands for a point on the floor. */
const PROBE_SIZE = 1e-3;

/** Follows the floor from under a body's middle, and returns its y at `reach`, or where it ends or meets a wall. */
function heightOfFloorAhead({ level, x, y, width, facing }: Prober, reach: number): number {
  // On a slope a body rests on a corner, and the floor under its middle is lower by up to half of its width.
  const under = floorBelow(level, x, y - SKIN);
  const probe = { x, y: under <= y + width / 2 + SKIN ? under : y, width: PROBE_SIZE, height: PROBE_SIZE };
  followFloor(level, probe, facing * reach);
  return probe.y;
}

/** Returns the y of the first ground at an x, from about `y` down to `depth` below that. */
function firstGround(level: Level, x: number, y: number, depth: number): number | undefined {
  const highest = y - MAX_STEP_HEIGHT;
  for (const block of blocksNear(level, x, highest, x, y + depth + SKIN)) {
    const top = topBetween(block, x, x);
    if (block.left <= x && x < block.right && bottomBetween(block, x, x) > highest && top <= y + depth + SKIN)
      return top;
  }
  for (let row = Math.round(y); row <= y + depth && row < level.height; row++)
    if (isGround(codeAt(level, Math.floor(x), row))) return row;
  return undefined;
}

function isCoveredByHazard(level: Level, x: number, floor: number): boolean {
  return Boolean(terrainAt(level, Math.floor(x), Math.ceil(floor - SKIN) - 1)?.damage);
}

/** In a side view: whether a body is at a ladder that leads on in a direction, which is -1 for up and 1 for down. */
export function canClimb(body: Readonly<Box> & { readonly level: Level }, direction: number): boolean {
  return canClimbAt(body.level, body, direction);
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
